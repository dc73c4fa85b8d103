"""A player's requests, and the GM's ways to grant one besides a plain yes."""

from collections.abc import Callable
from functools import partial
from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.web.access import button_view, form_view
from campaigns.web.dispatch import View
from campaigns.web.form_views import handle_form
from campaigns.web.request import ActRequest, MemberRequest
from retainers.actions import granting, requests
from retainers.actions.preconditions import require_running
from retainers.forms import requests as forms
from retainers.forms.granting import full_form
from retainers.models import Employer, Engagement, Retainer, Ruling
from retainers.permissions import to_ask, to_withdraw
from retainers.views.lookups import claim_right, find_retainer
from rules.refusal import Refusal


def _denial(request: MemberRequest, message: str) -> Exception:
    """A GM lacks no right, so for them it is only impossible."""
    return Refusal(message) if request.member.is_gm else PermissionDenied(message)


def _characters(request: MemberRequest) -> list[Employer]:
    """Those in whose name a member can ask. A GM can ask for a player who is not at a screen."""
    in_play = Employer.of(request.campaign).in_play().characters()
    found = list(in_play if request.member.is_gm else in_play.filter(seat__member=request.member))
    if not found:
        raise _denial(request, "It takes a character in play to ask that.")
    return found


def _known_retainer(request: MemberRequest, pk: UUID) -> Retainer:
    retainer = find_retainer(request, pk)
    if not (request.member.is_gm or retainer.revealed):
        raise Http404
    return retainer


def for_a_character(request: MemberRequest) -> tuple[list[Employer]]:
    characters = _characters(request)
    for each in characters:
        claim_right(request, to_ask, each.id)
    return (characters,)


def for_a_candidate(request: MemberRequest, retainer_id: UUID) -> tuple[list[Employer], Retainer]:
    candidate = _known_retainer(request, retainer_id)
    return *for_a_character(request), candidate


def for_a_follower(request: MemberRequest, retainer_id: UUID) -> tuple[Employer, Engagement]:
    served = _known_retainer(request, retainer_id).engagement
    if not served or served.leader not in _characters(request):
        raise _denial(request, "Only the character who leads them can ask that.")
    claim_right(request, to_ask, served.leader_id)
    return served.leader, require_running(served)


def find_request(request: MemberRequest, pk: UUID) -> Ruling:
    """A player finds only their own."""
    found = Ruling.of(request.campaign).requests().with_subjects()
    return get_object_or_404(
        found if request.member.is_gm else found.filter(asker=request.member), pk=pk
    )


def own_request(request: MemberRequest, pk: UUID) -> Ruling:
    found = find_request(request, pk)
    claim_right(request, to_withdraw, found.id)
    return found


def _request_view(rows: Callable[..., tuple[Any, ...]], form: type[forms.RequestForm]) -> View:
    def view(request: MemberRequest, **ids: UUID) -> HttpResponse | None:
        return handle_form(request, form, requests.ask, *rows(request, **ids))

    return form_view(players=True)(view)


ask_offer = _request_view(for_a_candidate, forms.OfferRequestForm)
ask_search = _request_view(for_a_character, forms.SearchRequestForm)
ask_to_go = _request_view(for_a_character, forms.SignUpForm)
ask_order = _request_view(for_a_follower, forms.OrderRequestForm)
ask_bonus = _request_view(for_a_follower, forms.BonusRequestForm)
ask_raise = _request_view(for_a_follower, forms.RaiseRequestForm)
ask_dismissal = _request_view(for_a_follower, forms.DismissalRequestForm)


@button_view(players=True)
def withdraw(request: ActRequest, request_id: UUID) -> None:
    requests.withdraw(request.act, own_request(request, request_id))


@button_view()
def roll(request: ActRequest, request_id: UUID) -> None:
    """With no roll named, it is granted without one."""
    asked = find_request(request, request_id)
    granting.grant_as_asked(request.act, asked, request.POST.get("roll", ""))


@form_view()
def grant(request: MemberRequest, request_id: UUID) -> HttpResponse | None:
    asked = find_request(request, request_id)
    form, about, initial = full_form(request.campaign, asked)
    action = partial(granting.grant, request=asked)
    return handle_form(request, form, action, about, initial=initial)
