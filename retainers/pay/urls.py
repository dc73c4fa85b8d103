from django.urls import path

from retainers.pay import views

urlpatterns = [
    path("advance/", views.advance, name="advance"),
    path("ledger/", views.ledger, name="ledger"),
    path("pay/", views.pay_all, name="pay_everyone"),
    path("employers/<uuid:employer_id>/pay/", views.pay_all, name="pay_retinue"),
    path("engagements/<uuid:engagement_id>/pay/", views.pay, name="pay"),
    path("engagements/<uuid:engagement_id>/bonus/", views.bonus, name="bonus"),
]
