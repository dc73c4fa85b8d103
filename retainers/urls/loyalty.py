from django.urls import path

from retainers.views import loyalty

urlpatterns = [
    path("retainers/<uuid:retainer_id>/check/", loyalty.check_one, name="check"),
    path("retainers/<uuid:retainer_id>/shift/", loyalty.shift, name="shift"),
    path("retainers/<uuid:retainer_id>/factors/", loyalty.pick_factors, name="factors"),
    path("employers/<uuid:employer_id>/check/", loyalty.check_present, name="check_retinue"),
    path("check/", loyalty.check_present, name="check_everyone"),
]
