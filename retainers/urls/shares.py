from django.urls import path

from retainers.views import shares as views

urlpatterns = [path("shares/", views.shares, name="shares")]
