from django.urls import path

from retainers.views import bulk

urlpatterns = [
    path("several/check/", bulk.check, name="bulk_check"),
    path("several/save/", bulk.save, name="bulk_save"),
    path("several/damage/", bulk.damage, name="bulk_damage"),
    path("several/condition/", bulk.condition, name="bulk_condition"),
    path("several/pay/", bulk.pay, name="bulk_pay"),
    path("several/shift/", bulk.shift, name="bulk_shift"),
    path("several/factors/", bulk.factors, name="bulk_factors"),
    path("several/transfer/", bulk.transfer, name="bulk_transfer"),
    path("several/dismiss/", bulk.dismiss, name="bulk_dismiss"),
    path("several/absence/", bulk.absence, name="bulk_absence"),
]
