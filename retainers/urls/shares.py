from django.urls import path

from retainers.views import shares

urlpatterns = [path("shares/", shares.shares, name="shares")]
