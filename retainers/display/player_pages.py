"""What a player sees. Every query of game state here ends in `public()`."""

from collections import Counter, defaultdict
from collections.abc import Callable
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import QuerySet

from campaigns.journal import news
from campaigns.models import Campaign, Clock, GameRow, Membership, Place
from campaigns.prepared import among, prepared
from campaigns.web.paging import neighbours, page_number
from campaigns.web.rendering import Context
from campaigns.web.request import TableRequest
from retainers.display import accounts, boards, statement
from retainers.display import candidates as cards
from retainers.display.former import departed
from retainers.display.roster import summary
from retainers.display.tags import tags
from retainers.loading import public_employers, public_retainers
from retainers.models import Engagement, Entry, Retainer, Seat
from retainers.models.engagements import ON_THE_BOOKS
from rules.shares import show_share
from rules.systems.base import Profile, System
from rules.terms import show_wage
from rules.wording import listed

CANDIDATES_LISTED = 20
FALLEN_LISTED = 50


class RetainerCard(NamedTuple):
    retainer: Any
    profile: Profile
    tags: list[str]
    wage: str
    upkeep: str
    share: str
    owed: str
    ahead: bool
    engagement: Any


def played_by(member: Membership) -> list[UUID]:
    if member.looking_at:
        return [*member.looked_at_before, member.looking_at]
    return _seats(member.id)


@prepared
def _seats(member: UUID) -> QuerySet[Seat, UUID]:
    return Seat.objects.filter(member=member).values_list("employer", flat=True)


def home(request: TableRequest) -> tuple[str, Callable[[], Context]]:
    """A player's first page: its template, and what builds its context."""
    name, build = (
        ("companies", companies) if request.campaign.system.companies else ("retinue", retinue)
    )
    return f"players/{name}.html", lambda: build(request) | news.unread(request.member)


def retinue(request: TableRequest) -> Context:
    campaign, mine = request.campaign, played_by(request.member)
    served = _cards(campaign, mine)
    books = accounts.of(campaign, mine)
    names = listed([account.employer.name for account in books])
    return {
        "title": f"{names}’s retinue" if books else campaign.name,
        "accounts": books,
        "manages": campaign.players_manage and not request.member.looking_at,
        "retinues": [(account.employer, served[account.employer.id]) for account in books],
    }


def companies(request: TableRequest) -> Context:
    mine = played_by(request.member)
    led = [
        each for each in public_employers(request.campaign.id) if each.id in mine and not each.fate
    ]
    return {
        "title": f"{listed([each.name for each in led])}’s Company"
        if led
        else request.campaign.name,
        "boards": [boards.board(request.member, each) for each in led],
    }


def pay(request: TableRequest) -> Context:
    campaign, mine, page = request.campaign, played_by(request.member), page_number(request)
    lines, has_older = statement.lines(campaign, Entry.of(campaign), mine, page)
    return {
        "title": "Pay",
        "accounts": accounts.of(campaign, mine),
        "lines": lines,
        **neighbours(request, page, has_older),
    }


@prepared
def _serving(campaign: UUID) -> QuerySet[Engagement, Any]:
    return (
        Engagement.of(campaign).filter(ended=None).public("employer_id", "leader_id", "retainer_id")
    )


@prepared
def _in_service(campaign: UUID) -> QuerySet[Retainer, Any]:
    in_service = Retainer.of(campaign).filter(status__in=Retainer.IN_SERVICE)
    return in_service.public("id", "name", "kind", "sheet", "heads", "fills_slot")


@prepared
def _looking(campaign: UUID) -> QuerySet[Retainer, Any]:
    candidates = Retainer.of(campaign).filter(status=Retainer.Status.CANDIDATE)
    return candidates.reverse().public()[:CANDIDATES_LISTED]


@prepared
def _public(campaign: UUID, *, model: type[GameRow]) -> QuerySet[GameRow, Any]:
    return model.of(campaign).public()


def party(request: TableRequest) -> Context:
    campaign, system = request.campaign, request.campaign.system
    serving, retainers = _serving(campaign.id), {each.id: each for each in _in_service(campaign.id)}
    served, filled = defaultdict(list), Counter[UUID]()
    for engagement in serving:
        if retainer := retainers.get(engagement.retainer_id):
            title = system.retainer_profile(retainer.sheet, retainer.kind).title
            served[engagement.employer_id].append((retainer.name, title))
            filled[engagement.leader_id] += retainer.fills_slot
    employers = [each for each in public_employers(campaign.id) if not each.fate]
    places = {place.id: place.name for place in _public(campaign.id, model=Place)}
    return {
        "title": "The party",
        "clocks": _public(campaign.id, model=Clock),
        "fallen": departed(campaign, True, 0, FALLEN_LISTED),
        "retinues": [(e, summary(system, e, filled[e.id]), served[e.id]) for e in employers],
        "candidates": [
            (cards.card(campaign, each), places[each.place_id]) for each in _looking(campaign.id)
        ],
    }


@prepared
def _on_the_books(campaign: UUID, *employers: UUID) -> QuerySet[Engagement, Any]:
    return Engagement.of(campaign).filter(ON_THE_BOOKS, employer__in=employers).public()


def _cards(campaign: Campaign, employers: list[UUID]) -> dict[UUID, list[RetainerCard]]:
    system, engagements = campaign.system, among(_on_the_books, campaign.id, employers)
    retainers = public_retainers(campaign, (each.retainer_id for each in engagements))
    by_employer = defaultdict(list)
    for engagement in engagements:
        made = card(system, retainers[engagement.retainer_id], engagement)
        by_employer[engagement.employer_id].append(made)
    return by_employer


def card(system: System, retainer: Any, engagement: Any) -> RetainerCard:
    profile, show = system.retainer_profile(retainer.sheet, retainer.kind), system.coinage.show
    state = tags(retainer.status, retainer.absence, retainer.hp, profile.hp_max, engagement.late)
    return RetainerCard(
        retainer=retainer,
        profile=profile,
        tags=[engagement.ending] if engagement.ending else state,
        wage=show_wage(engagement.wage, engagement.per, system.coinage, engagement.pay_percent),
        upkeep=show(engagement.upkeep) if engagement.upkeep else "",
        share=show_share(engagement.share) if engagement.share else "",
        owed=show(abs(engagement.owed)),
        engagement=engagement,
        ahead=engagement.owed < 0,
    )
