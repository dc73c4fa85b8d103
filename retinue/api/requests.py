"""The API's routes for what players ask of the GM."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from pydantic import Field, StrictBool, StrictInt

from retainers.actions import granting, requests
from retainers.display.requests import own_requests
from retainers.forms import requests as forms
from retainers.views.requests import (
    find_request,
    for_a_candidate,
    for_a_character,
    for_a_follower,
    own_request,
)
from retinue.api.access import ApiRequest, Key, carry_out, send_form, typed_in
from retinue.api.bodies import Amount, Body, Share
from retinue.api.replies import ActResult, Page
from retinue.api.routing import get, post
from rules import limits
from rules.frozen_model import FrozenModel


class RequestBody(Body):
    words: str | None = Field(None, description=f"For the GM: up to {limits.REQUEST} characters.")


class CharactersRequest(RequestBody):
    character: UUID | None = Field(None, description="Who asks. Left out, the player’s first.")


class RaiseRequest(RequestBody):
    wage: Amount | None = None
    per: str | None = None
    share: Share | None = None


class OfferRequest(CharactersRequest, RaiseRequest):
    heads: StrictInt | None = Field(None, description="How many of a group. Left out, all.")
    for_party: StrictBool | None = Field(None, description="Whether the party employs them.")


class SearchRequest(CharactersRequest):
    source: str
    job: str = ""


class OrderRequest(Body):
    words: str = Field(description=f"What they are to do: up to {limits.REQUEST} characters.")


class BonusRequest(RequestBody):
    amount: Amount


class GrantBody(Body):
    roll: str = Field("", description="One of the ruling’s `rolls`. Left out, it is granted.")


class RequestInfo(FrozenModel):
    id: UUID
    kind: str = Field(description="offer, search, order, bonus, raise, dismissal or sign_up.")
    day: int
    text: str
    answer: str = Field(description="Empty while it waits.")
    can_withdraw: bool


@get("/requests", Page[RequestInfo])
def own(request: ApiRequest) -> Page[RequestInfo]:
    """Your requests that stand, then the latest answered. A GM has all under `/rulings`."""
    items = [
        RequestInfo(**{name: getattr(each, name) for name in RequestInfo.model_fields})
        for each in own_requests(request.member)
    ]
    return Page[RequestInfo](items=items, next=None)


def _ask(
    request: ApiRequest,
    key: str | None,
    form: type[forms.RequestForm],
    typed: dict[str, Any],
    rows: Callable[..., tuple[Any, ...]],
    *ids: UUID,
) -> ActResult:
    def do() -> None:
        send_form(request, form, requests.ask, *rows(request, *ids), typed=typed)

    return carry_out(request, key, do, gm_only=False)


@post("/ask-search")
def ask_search(request: ApiRequest, body: SearchRequest, key: Key = None) -> ActResult:
    """Ask for a search of the place where the party is."""
    typed = typed_in(body, "source", "job") | {"search": f"{body.source}:{body.job}"}
    return _ask(request, key, forms.SearchRequestForm, typed, for_a_character)


@post("/ask-to-go")
def ask_to_go(
    request: ApiRequest, body: CharactersRequest = CharactersRequest(), key: Key = None
) -> ActResult:
    """Sign up for the next expedition."""
    return _ask(request, key, forms.SignUpForm, typed_in(body), for_a_character)


@post("/retainers/{uuid:retainer_id}/ask-offer")
def ask_offer(
    request: ApiRequest, retainer_id: UUID, body: OfferRequest = OfferRequest(), key: Key = None
) -> ActResult:
    """An offer to a revealed candidate. What is left out is as they ask."""
    return _ask(request, key, forms.OfferRequestForm, typed_in(body), for_a_candidate, retainer_id)


@post("/retainers/{uuid:retainer_id}/ask-order")
def ask_order(
    request: ApiRequest, retainer_id: UUID, body: OrderRequest, key: Key = None
) -> ActResult:
    return _ask(request, key, forms.OrderRequestForm, typed_in(body), for_a_follower, retainer_id)


@post("/retainers/{uuid:retainer_id}/ask-bonus")
def ask_bonus(
    request: ApiRequest, retainer_id: UUID, body: BonusRequest, key: Key = None
) -> ActResult:
    return _ask(request, key, forms.BonusRequestForm, typed_in(body), for_a_follower, retainer_id)


@post("/retainers/{uuid:retainer_id}/ask-raise")
def ask_raise(
    request: ApiRequest, retainer_id: UUID, body: RaiseRequest, key: Key = None
) -> ActResult:
    return _ask(request, key, forms.RaiseRequestForm, typed_in(body), for_a_follower, retainer_id)


@post("/retainers/{uuid:retainer_id}/ask-dismissal")
def ask_dismissal(
    request: ApiRequest, retainer_id: UUID, body: RequestBody = RequestBody(), key: Key = None
) -> ActResult:
    form = forms.DismissalRequestForm
    return _ask(request, key, form, typed_in(body), for_a_follower, retainer_id)


@post("/requests/{uuid:request_id}/withdraw")
def withdraw_request(request: ApiRequest, request_id: UUID, key: Key = None) -> ActResult:
    def do() -> None:
        requests.withdraw(request.act, own_request(request, request_id))

    return carry_out(request, key, do, gm_only=False)


@post("/requests/{uuid:request_id}/grant")
def grant_request(
    request: ApiRequest, request_id: UUID, body: GrantBody = GrantBody(), key: Key = None
) -> ActResult:
    """For a GM: as it was asked, or by a roll. `/rulings/{id}/answer` says no."""

    def do() -> None:
        granting.grant_as_asked(request.act, find_request(request, request_id), body.roll)

    return carry_out(request, key, do, overrule=body.overrule)
