from django.urls import path

from retainers.jumping import views

urlpatterns = [
    path("jump/", views.jump, name="jump"),
    path("shortcuts/", views.shortcuts, name="shortcuts"),
]
