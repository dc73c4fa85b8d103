from django.urls import path

from expeditions import views

urlpatterns = [
    path("expeditions/", views.expeditions, name="expeditions"),
    path("expeditions/set-out/", views.set_out, name="set_out"),
    path("expeditions/end/", views.end_expedition, name="end_expedition"),
    path("expeditions/settle/", views.settle, name="settle_afterwards"),
    path("expeditions/<uuid:expedition_id>/", views.expedition, name="expedition"),
    path("expeditions/<uuid:expedition_id>/settle/", views.settle, name="settle"),
    path("expeditions/<uuid:expedition_id>/check/", views.check, name="check_expedition"),
]
