"""Finding the rows that a request names, within its campaign.

A `find_` function is for a GM's views. An `own_` function also admits the row's own player.
"""

from typing import TypeVar
from uuid import UUID

from django.http import Http404
from django.shortcuts import get_object_or_404

from campaigns.acts.rights import Right
from campaigns.memberships import must_be_gm
from campaigns.web.access import find
from campaigns.web.request import MemberRequest
from retainers.actions.preconditions import require_running
from retainers.models import Employer, Engagement, Item, Retainer, Watch, WrittenEntry
from retainers.models.items import HOLDER_FIELDS, Holder, find_holders, holder_id_of
from retainers.permissions import right_over, to_describe, to_manage, to_pay, to_rewrite, to_settle
from rules.refusal import Refusal

Person = TypeVar("Person", Retainer, Employer)


def find_retainer(request: MemberRequest, pk: UUID) -> Retainer:
    retainer = find(request, Retainer, pk, "engagement__employer", "engagement__leader")
    if retainer.engagement:
        retainer.engagement.retainer = retainer
    return retainer


def find_service(request: MemberRequest, retainer_id: UUID) -> Engagement:
    """A retainer's latest engagement."""
    return _latest_service(find_retainer(request, retainer_id))


def _latest_service(retainer: Retainer) -> Engagement:
    if not retainer.engagement:
        raise Refusal(f"{retainer} has never served. Make an offer on the Hiring page.")
    return retainer.engagement


def find_employer(request: MemberRequest, pk: UUID) -> Employer:
    return find(request, Employer, pk)


def find_characters(request: MemberRequest, ids: set[str]) -> list[Employer]:
    """Those who have died or retired too."""
    found = [each for each in Employer.of(request.campaign).characters() if str(each.id) in ids]
    if len(found) != len(ids):
        raise Http404
    return found


def find_engagement(request: MemberRequest, pk: UUID) -> Engagement:
    return find(request, Engagement, pk, "retainer", "employer", "leader")


def find_watch(request: MemberRequest, member_id: UUID) -> Watch:
    watches = Watch.objects.select_related("member__campaign")
    return get_object_or_404(watches, pk=member_id, member__campaign=request.campaign)


def find_debts(request: MemberRequest, employer_id: UUID | None) -> list[Engagement]:
    """All that one employer owes, or all that is owed by those who are not away."""
    unpaid = Engagement.of(request.campaign).unpaid()
    if employer_id:
        return unpaid.filter(employer=find_employer(request, employer_id)).with_people()
    return unpaid.filter(employer__away=False).with_people()


def claim_right(request: MemberRequest, needed: Right, over: UUID) -> None:
    """403 without the right. Otherwise any act of this request is done by it."""
    needed.require(request.member, over)
    if request.act:
        request.act.record_right(needed, over)


def own_engagement(request: MemberRequest, pk: UUID) -> Engagement:
    must_be_allowed(request)
    return _claim_engagement(request, find_engagement(request, pk))


def _claim_engagement(request: MemberRequest, engagement: Engagement) -> Engagement:
    claim_right(request, to_pay, engagement.employer_id)
    if engagement.ended is None:
        claim_right(request, to_manage, engagement.retainer_id)
    return engagement


def own_debt(request: MemberRequest, pk: UUID) -> Engagement:
    """As `own_engagement`, or one with the party, whose leader's player may pay what it owes."""
    must_be_allowed(request)
    engagement = find_engagement(request, pk)
    if not engagement.employer.is_party:
        return _claim_engagement(request, engagement)
    claim_right(request, to_settle, engagement.id)
    return engagement


def own_retainer(request: MemberRequest, pk: UUID) -> Retainer:
    must_be_allowed(request)
    retainer = find_retainer(request, pk)
    if not request.member.is_gm and not retainer.revealed:
        raise Http404
    claim_right(request, to_manage, retainer.id)
    return retainer


def own_service(request: MemberRequest, retainer_id: UUID) -> Engagement:
    return _latest_service(own_retainer(request, retainer_id))


def known_holder(request: MemberRequest, pk: UUID) -> Holder:
    """A retainer, an employer or a place, unless it is a secret from this member."""
    holder = find_holders(request.campaign, {pk}).get(pk)
    if not holder or not (request.member.is_gm or holder.is_public()):
        raise Http404
    return holder


def own_holder(request: MemberRequest, pk: UUID) -> Holder:
    must_be_allowed(request)
    holder = known_holder(request, pk)
    claim_right(request, right_over(holder), pk)
    return holder


def own_item(request: MemberRequest, pk: UUID) -> Item:
    """It may have moved since the page was drawn, so the right is over whoever holds it now."""
    must_be_allowed(request)
    item = find(request, Item, pk)
    holder = own_holder(request, holder_id_of(item))
    setattr(item, HOLDER_FIELDS[type(holder)], holder)
    if not item.count:
        raise Refusal(f"{holder} has no {item.name} any more.")
    return item


def own_serving(request: MemberRequest, retainer_id: UUID) -> Retainer:
    return require_running(own_service(request, retainer_id)).retainer


def own_entry(request: MemberRequest, pk: UUID) -> WrittenEntry:
    readable = WrittenEntry.of(request.campaign).readable_by(request.member)
    entry = get_object_or_404(readable, pk=pk)
    claim_right(request, to_rewrite, entry.id)
    return entry


def own_person(request: MemberRequest, pk: UUID, model: type[Person]) -> Person:
    """A retainer or an employer, for one who may describe them."""
    person = find(request, model, pk)
    if not request.member.is_gm and not person.is_public():
        raise Http404
    claim_right(request, to_describe, person.id)
    return person


def must_be_allowed(request: MemberRequest) -> None:
    """403 for a player, unless the campaign lets players manage their retinues."""
    if not request.campaign.players_manage:
        must_be_gm(request.member)
