"""Finding the people and the loot that a request names, on one expedition."""

from uuid import UUID

from django.http import Http404

from campaigns.web.access import find
from campaigns.web.request import MemberRequest
from expeditions.actions.party import Person
from retainers.actions import presence
from retainers.models import Employer, Engagement, Expedition, Item, Participant
from retainers.permissions import to_manage, to_pay
from retainers.views.lookups import claim_right, must_be_allowed
from rules.refusal import Refusal


def find_under_way(request: MemberRequest, pk: UUID) -> Expedition:
    expedition = find(request, Expedition, pk)
    if expedition.ended is not None:
        raise Refusal(f"{expedition} is home already.")
    return expedition


def named_id(request: MemberRequest, name: str) -> UUID:
    """An id in the form, or in the link that opens it."""
    try:
        return UUID(request.POST.get(name) or request.GET.get(name, ""))
    except ValueError:
        raise Refusal("Choose it on the expedition’s page.", name) from None


def own_person(request: MemberRequest, expedition: Expedition, pk: UUID) -> Person:
    """Someone who went. A player may name their own character, and those in their retinue."""
    went = Participant.objects.filter(expedition=expedition.id, went=True)
    found = (went.filter(employer=pk) | went.filter(retainer=pk)).select_related(
        "employer", "retainer"
    )
    if not (row := found.first()) or not (person := row.employer or row.retainer):
        raise Refusal(f"They are not on {expedition}.", "who")
    claim_right(request, to_pay if row.employer else to_manage, pk)
    return person


def own_character(request: MemberRequest, pk: UUID) -> Employer:
    must_be_allowed(request)
    character = find(request, Employer, pk)
    claim_right(request, to_pay, pk)
    if character.is_party:
        raise Refusal("The party moves at the pace of its slowest.")
    return character


def find_loot(request: MemberRequest, expedition: Expedition, pk: UUID) -> Item:
    item = find(request, Item, pk, "retainer", "employer", "place")
    if item.found_on_id != expedition.id:
        raise Http404
    return item


def fit_to_check(expedition: Expedition) -> list[Engagement]:
    return [each for each in presence.retainers_on(expedition) if each.is_fit_to_check]
