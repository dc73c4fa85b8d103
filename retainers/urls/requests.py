from django.urls import path

from retainers.views import requests

urlpatterns = [
    path("ask/search/", requests.ask_search, name="ask_search"),
    path("ask/to-go/", requests.ask_to_go, name="ask_to_go"),
    path("candidates/<uuid:retainer_id>/ask/", requests.ask_offer, name="ask_offer"),
    path("retainers/<uuid:retainer_id>/ask/order/", requests.ask_order, name="ask_order"),
    path("retainers/<uuid:retainer_id>/ask/bonus/", requests.ask_bonus, name="ask_bonus"),
    path("retainers/<uuid:retainer_id>/ask/raise/", requests.ask_raise, name="ask_raise"),
    path(
        "retainers/<uuid:retainer_id>/ask/dismissal/", requests.ask_dismissal, name="ask_dismissal"
    ),
    path("requests/<uuid:request_id>/withdraw/", requests.withdraw, name="withdraw_request"),
    path("requests/<uuid:request_id>/roll/", requests.roll, name="roll_for_request"),
    path("requests/<uuid:request_id>/grant/", requests.grant, name="grant_request"),
]
