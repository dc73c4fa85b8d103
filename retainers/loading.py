"""Reading retainers together with the rows that actions need beside them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any
from uuid import UUID

from django.db.models import Q, QuerySet

from campaigns.models import Campaign
from campaigns.prepared import among, prepared
from campaigns.web.access import find
from campaigns.web.request import TableRequest
from retainers.models import Employer, Engagement, Retainer
from rules import limits
from rules.refusal import Refusal

RUNNING = Q(ended=None)
_UNREAD = ("gear", "character", "notes", "gm_notes", "goal", "fear", "tie", "asks", "last_offer")
"""A retainer's prose and their time as a candidate, which no act on many of them reads."""


def find_retainer(request: TableRequest, pk: UUID) -> Retainer:
    retainer = find(request, Retainer, pk, "engagement__employer", "engagement__leader")
    if retainer.engagement:
        retainer.engagement.retainer = retainer
    return retainer


def find_service(request: TableRequest, retainer_id: UUID) -> Engagement:
    """A retainer's latest engagement."""
    retainer = find_retainer(request, retainer_id)
    if not retainer.engagement:
        raise Refusal(f"{retainer} has never served. Make an offer on the Hiring page.")
    return retainer.engagement


def find_employer(request: TableRequest, pk: UUID) -> Employer:
    return find(request, Employer, pk)


def find_engagement(request: TableRequest, pk: UUID) -> Engagement:
    return find(request, Engagement, pk, "retainer", "employer", "leader")


def _with_retainers(campaign: UUID, which: Q) -> QuerySet[Engagement]:
    found = Engagement.of(campaign).filter(which).select_related("retainer")
    return found.defer(*(f"retainer__{name}" for name in _UNREAD))


@prepared
def _unended_before(campaign: UUID, day: int) -> QuerySet[Engagement]:
    return _with_retainers(campaign, RUNNING | Q(ended__gte=day))


@prepared
def _running_with(campaign: UUID, pk: UUID, *, as_: str) -> QuerySet[Engagement]:
    return _with_retainers(campaign, RUNNING & Q(**{as_: pk}))


@prepared
def _with_ids(campaign: UUID, *ids: UUID) -> QuerySet[Engagement]:
    return _with_retainers(campaign, Q(id__in=ids)).order_by()


@prepared
def _owed(campaign: UUID, *employer: UUID) -> QuerySet[Engagement]:
    whose = Q(employer=employer[0]) if employer else Q(employer__away=False)
    return _with_retainers(campaign, Q(owed__gt=0) & whose)


def engagements(campaign: Campaign, which: Q = RUNNING) -> list[Engagement]:
    """In roster order, in two queries, with one copy of each retainer and employer among them."""
    if which is RUNNING:
        return lately_serving(campaign, limits.LAST_DAY + 1)
    return _joined(campaign, list(_with_retainers(campaign.id, which)))


def retinue(campaign: Campaign, of: Employer, as_: str = "employer") -> list[Engagement]:
    """The running engagements that have them as their `employer`, or as their `leader`."""
    return _joined(campaign, _running_with(campaign.id, of.id, as_=as_))


def by_id(campaign: Campaign, ids: Iterable[UUID]) -> list[Engagement]:
    found = among(_with_ids, campaign.id, ids)
    return _joined(campaign, sorted(found, key=lambda each: each.rank))


def debts(request: TableRequest, employer: UUID | None) -> list[Engagement]:
    """All that one employer owes, or all that is owed by those who are not away."""
    whose = [find_employer(request, employer).id] if employer else []
    return _joined(request.campaign, _owed(request.campaign.id, *whose))


def lately_serving(campaign: Campaign, since: int) -> list[Engagement]:
    """As `engagements`: those that are running, and those that ended on this day or after."""
    return _joined(campaign, _unended_before(campaign.id, since))


def _joined(campaign: Campaign, found: list[Engagement]) -> list[Engagement]:
    employers = {employer.id.int: employer for employer in _employers(campaign.id)}
    retainers: dict[int, Retainer] = {}
    for each in found:
        # Assigning each link would check it and set its id again, which is slow.
        each._state.fields_cache.update(
            retainer=retainers.setdefault(each.retainer_id.int, each.retainer),
            employer=employers[each.employer_id.int],
            leader=employers[each.leader_id.int],
        )
    place = {employer: n for n, employer in enumerate(employers)}
    return sorted(found, key=lambda each: place[each.employer_id.int])


def running(engagement: Engagement) -> Engagement:
    if engagement.ended is not None:
        raise Refusal(f"{engagement.retainer} is no longer in that service.")
    return engagement


def is_fit_to_check(engagement: Engagement) -> bool:
    """Present, and fit to make a check. A group's hit points are those of only one of them."""
    return is_present(engagement) and (engagement.retainer.hp > 0 or engagement.retainer.heads > 1)


def is_present(engagement: Engagement) -> bool:
    return not whereabouts(engagement)


@prepared
def _employers(campaign: UUID) -> QuerySet[Employer]:
    return Employer.of(campaign).order_by("is_party", "rank")


def employers(campaign: Campaign) -> list[Employer]:
    """The characters in play, and then the party."""
    return [employer for employer in _employers(campaign.id) if not employer.fate]


def party(campaign: Campaign) -> Employer:
    return _employers(campaign.id)[-1]


@prepared
def public_employers(campaign: UUID) -> QuerySet[Employer, Any]:
    return Employer.of(campaign).order_by("is_party", "rank").public()


@prepared
def _public_retainers(campaign: UUID, *ids: UUID) -> QuerySet[Retainer, Any]:
    return Retainer.of(campaign).filter(id__in=ids).order_by().public()


def public_retainers(campaign: Campaign, ids: Iterable[UUID]) -> dict[UUID, Any]:
    return {each.id: each for each in among(_public_retainers, campaign.id, ids)}


def every_employer(campaign: Campaign) -> list[Employer]:
    """Those who have died or retired too."""
    return _employers(campaign.id)


def in_retinues(
    employers: Iterable[Employer], engagements: Iterable[Engagement]
) -> Iterator[Employer | Engagement]:
    """Each character followed by their retinue, then the retinues of everyone else."""
    retinues = defaultdict(list)
    for engagement in engagements:
        retinues[engagement.employer_id].append(engagement)
    for employer in employers:
        if not employer.is_party:
            yield employer
            yield from retinues.pop(employer.id, ())
    yield from chain.from_iterable(retinues.values())


def whereabouts(account: Employer | Engagement) -> str:
    """Why someone is not with the party, or nothing if they are."""
    if isinstance(account, Employer):
        return account.fate or "away" * account.away
    on_leave = "on leave" * (account.retainer.status == Retainer.Status.ON_LEAVE)
    return account.ending or on_leave or account.retainer.absence or "away" * account.employer.away


def day_of_death(account: Employer | Engagement) -> int | None:
    if isinstance(account, Employer):
        return account.fate_day if account.fate == "died" else None
    retainer = account.retainer
    ended_in_death = (
        retainer.status == Retainer.Status.DEAD and retainer.engagement_id == account.id
    )
    return account.ended if ended_in_death else None
