from django.urls import path

from exchange.campaign_file import views

urlpatterns = [
    path("import/", views.import_campaign, name="import_campaign"),
]
