from django.urls import path

from retainers.views import companies

urlpatterns = [
    path("employers/<uuid:employer_id>/company/", companies.company, name="company"),
    path("employers/<uuid:employer_id>/company/order/", companies.order, name="order"),
]
