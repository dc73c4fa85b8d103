from django.urls import path

from retainers.shares import views

urlpatterns = [path("shares/", views.shares, name="shares")]
