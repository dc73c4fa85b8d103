from django.urls import path

from retainers.views import loyalty as views

urlpatterns = [
    path("retainers/<uuid:retainer_id>/check/", views.check_one, name="check"),
    path("retainers/<uuid:retainer_id>/shift/", views.shift, name="shift"),
    path("employers/<uuid:employer_id>/check/", views.check_present, name="check_retinue"),
    path("check/", views.check_present, name="check_everyone"),
]
