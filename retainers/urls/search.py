from django.urls import path

from retainers.views import search

urlpatterns = [
    path("jump/", search.jump, name="jump"),
    path("shortcuts/", search.shortcuts, name="shortcuts"),
]
