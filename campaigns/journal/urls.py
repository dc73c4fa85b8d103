from django.urls import path

from campaigns.journal import views

urlpatterns = [
    path("journal/<uuid:act_id>/undo/", views.undo, name="undo"),
    path("rolls/<uuid:roll_id>/reveal/", views.reveal_roll, name="reveal_roll"),
]
