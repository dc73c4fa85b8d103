from django.urls import path

from retainers.views import bulk as views

urlpatterns = [
    path("several/check/", views.check, name="check_several"),
    path("several/pay/", views.pay, name="pay_several"),
    path("several/shift/", views.shift, name="shift_several"),
    path("several/transfer/", views.transfer, name="transfer_several"),
    path("several/dismiss/", views.dismiss, name="dismiss_several"),
    path("several/absence/", views.absence, name="absence_of_several"),
]
