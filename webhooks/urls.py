from django.urls import path

from webhooks import views

urlpatterns = [
    path("discord/", views.webhooks, name="webhooks"),
    path("discord/new/", views.add_webhook, name="add_webhook"),
    path("discord/<uuid:webhook_id>/", views.change_webhook, name="change_webhook"),
    path("discord/<uuid:webhook_id>/test/", views.send_test, name="test_webhook"),
    path("discord/<uuid:webhook_id>/remove/", views.remove_webhook, name="remove_webhook"),
]
