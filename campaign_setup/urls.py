from django.urls import path

from campaign_setup import views

urlpatterns = [
    path("", views.home, name="home"),
    path("sample/", views.sample, name="sample"),
    path("c/<uuid:campaign_id>/settings/", views.settings, name="settings"),
    path("c/<uuid:campaign_id>/calendar/", views.calendar, name="calendar"),
    path("c/<uuid:campaign_id>/archive/", views.archive, name="archive"),
    path("c/<uuid:campaign_id>/delete/", views.delete_campaign, name="delete_campaign"),
]
