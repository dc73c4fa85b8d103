from django.urls import path

from retainers.views import companies as views

urlpatterns = [
    path("employers/<uuid:employer_id>/company/", views.company, name="company"),
    path("employers/<uuid:employer_id>/company/order/", views.order, name="order"),
]
