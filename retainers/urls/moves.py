from django.urls import path

from retainers.views import moves

urlpatterns = [
    path("retainers/<uuid:retainer_id>/move/", moves.move, name="move"),
    path("move/", moves.move_for_all, name="move_for_all"),
]
