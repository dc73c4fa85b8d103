from django.urls import path

from retainers.views import bulk

urlpatterns = [
    path("several/check/", bulk.check, name="check_several"),
    path("several/pay/", bulk.pay, name="pay_several"),
    path("several/shift/", bulk.shift, name="shift_several"),
    path("several/transfer/", bulk.transfer, name="transfer_several"),
    path("several/dismiss/", bulk.dismiss, name="dismiss_several"),
    path("several/absence/", bulk.absence, name="absence_of_several"),
]
