from django.urls import include, path

from retainers.views import pay

one_engagement = [
    path("pay/", pay.pay, name="pay"),
    path("bonus/", pay.bonus, name="bonus"),
    path("gear/", pay.gear, name="gear"),
    path("fee/", pay.fee, name="fee"),
    path("forgive/", pay.forgive, name="forgive"),
    path("pay-back/", pay.pay_back, name="pay_back"),
]

urlpatterns = [
    path("engagements/<uuid:engagement_id>/", include(one_engagement)),
    path("advance/", pay.advance, name="advance"),
    path("ledger/", pay.ledger, name="ledger"),
    path("pay/", pay.pay_all, name="pay_everyone"),
    path("employers/<uuid:employer_id>/pay/", pay.pay_all, name="pay_retinue"),
    path("employers/<uuid:employer_id>/purse/", pay.purse, name="purse"),
]
