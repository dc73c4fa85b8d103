from django.urls import include, path

from retainers.views import pay as views

one_engagement = [
    path("pay/", views.pay, name="pay"),
    path("bonus/", views.bonus, name="bonus"),
    path("gear/", views.gear, name="gear"),
    path("fee/", views.fee, name="fee"),
    path("forgive/", views.forgive, name="forgive"),
    path("pay-back/", views.pay_back, name="pay_back"),
]

urlpatterns = [
    path("engagements/<uuid:engagement_id>/", include(one_engagement)),
    path("advance/", views.advance, name="advance"),
    path("ledger/", views.ledger, name="ledger"),
    path("pay/", views.pay_all, name="pay_everyone"),
    path("employers/<uuid:employer_id>/pay/", views.pay_all, name="pay_retinue"),
    path("employers/<uuid:employer_id>/purse/", views.purse, name="purse"),
]
