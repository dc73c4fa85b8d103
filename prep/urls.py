from django.urls import path

from prep import views

urlpatterns = [
    path("prep/", views.prep, name="prep"),
    path("prep/note/", views.prepare, name="prepare"),
    path("prep/between-sessions/", views.between_sessions, name="between_sessions"),
    path("prep/opposed/", views.opposed, name="opposed"),
    path("clocks/new/", views.add_clock, name="add_clock"),
    path("clocks/<uuid:clock_id>/edit/", views.edit_clock, name="edit_clock"),
    path("clocks/<uuid:clock_id>/tick/", views.tick, name="tick"),
    path("clocks/<uuid:clock_id>/touch/", views.touch, name="touch"),
    path("clocks/<uuid:clock_id>/retire/", views.retire_clock, name="retire_clock"),
]
