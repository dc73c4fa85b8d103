from django.urls import path

from retainers.views import search as views

urlpatterns = [
    path("jump/", views.jump, name="jump"),
    path("shortcuts/", views.shortcuts, name="shortcuts"),
]
