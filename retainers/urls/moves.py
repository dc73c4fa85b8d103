from django.urls import path

from retainers.views import moves as views

urlpatterns = [
    path("retainers/<uuid:retainer_id>/move/", views.move, name="move"),
    path("move/", views.move_for_all, name="move_for_all"),
]
