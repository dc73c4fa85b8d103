from django.urls import path

from campaigns.journal import views

urlpatterns = [
    path("journal/<uuid:act_id>/undo/", views.undo, name="undo"),
    path("journal/<uuid:act_id>/read/", views.mark_read, name="mark_read"),
    path("news/", views.unread, name="news"),
    path("rolls/<uuid:roll_id>/reveal/", views.reveal_roll, name="reveal_roll"),
]
