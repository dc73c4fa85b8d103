"""What a player sees. Every query of game state here ends in `public()`."""

from collections import Counter, defaultdict
from collections.abc import Callable
from typing import Any, NamedTuple
from uuid import UUID

from campaigns.journal import news
from campaigns.models import Clock, Membership, Place
from campaigns.web.paging import neighbours, page_number
from campaigns.web.rendering import Context
from campaigns.web.request import MemberRequest
from retainers.display import accounts, boards, statement
from retainers.display.candidates import candidate_cards
from retainers.display.former import former_retainers
from retainers.display.person_cards import PersonCard, person_cards
from retainers.display.roster import summary
from retainers.display.tags import tags
from retainers.models import Employer, Engagement, Entry, Retainer, Seat
from retainers.models.engagements import in_retinue_of
from rules.capabilities.sheets import Profile
from rules.shares import show_share
from rules.system import System
from rules.terms import show_wage
from rules.wording import join_names

CANDIDATES_LISTED = 20
FALLEN_LISTED = 50


class RetainerCard(NamedTuple):
    """One retainer, as a player sees them."""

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
    return list(Seat.objects.filter(member=member.id).values_list("employer", flat=True))


def home(request: MemberRequest) -> tuple[str, Callable[[], Context]]:
    """A player's first page: its template, and what builds its context."""
    name, build = (
        ("companies", companies) if request.campaign.system.companies else ("retinue", retinue)
    )
    return f"players/{name}.html", lambda: build(request) | news.unread(request.member)


def retinue(request: MemberRequest) -> Context:
    campaign, mine = request.campaign, played_by(request.member)
    served = _cards(request.member, mine)
    books = accounts.of(campaign, mine)
    names = join_names([account.employer.name for account in books])
    return {
        "title": f"{names}’s retinue" if books else campaign.name,
        "accounts": books,
        "manages": campaign.players_manage and not request.member.looking_at,
        "retinues": [(account.employer, served[account.employer.id]) for account in books],
    }


def companies(request: MemberRequest) -> Context:
    mine = played_by(request.member)
    led = Employer.of(request.campaign).in_play().filter(id__in=mine).public()
    return {
        "title": f"{join_names([each.name for each in led])}’s Company"
        if led
        else request.campaign.name,
        "boards": [boards.board(request.member, each) for each in led],
    }


def pay(request: MemberRequest) -> Context:
    campaign, mine, page = request.campaign, played_by(request.member), page_number(request)
    lines, has_older = statement.statement_page(campaign, Entry.of(campaign), mine, page)
    return {
        "title": "Pay",
        "accounts": accounts.of(campaign, mine),
        "lines": lines,
        **neighbours(request, page, has_older),
    }


def party(request: MemberRequest) -> Context:
    campaign, system = request.campaign, request.campaign.system
    serving = Engagement.of(campaign).running().public("employer_id", "leader_id", "retainer_id")
    in_service = Retainer.of(campaign).in_service()
    retainers = {
        each.id: each
        for each in in_service.public("id", "name", "kind", "sheet", "fills_slot", "arms")
    }
    looking = Retainer.of(campaign).candidates().reverse().public()[:CANDIDATES_LISTED]
    served, filled = defaultdict(list), Counter[UUID]()
    for engagement in serving:
        if retainer := retainers.get(engagement.retainer_id):
            title = system.sheets.retainer_profile(retainer.sheet, retainer.kind).title
            served[engagement.employer_id].append((retainer, title))
            filled[engagement.leader_id] += retainer.fills_slot
    employers = Employer.of(campaign).in_play().public()
    places = {place.id: place.name for place in Place.of(campaign).public()}
    return {
        "title": "The party",
        "played": [] if request.member.looking_at else played_by(request.member),
        "clocks": list(Clock.of(campaign).public()),
        "fallen": former_retainers(campaign, True, 0, FALLEN_LISTED),
        "retinues": [(e, summary(system, e, filled[e.id]), served[e.id]) for e in employers],
        "candidates": [
            (each, places[each.candidate.place_id])
            for each in candidate_cards(campaign, looking, for_gm=False)
        ],
    }


def _cards(
    member: Membership, employers: list[UUID]
) -> dict[UUID, list[tuple[PersonCard, RetainerCard]]]:
    campaign, by_employer = member.campaign, defaultdict(list)
    engagements = Engagement.of(campaign).on_the_books().filter(in_retinue_of(employers)).public()
    for person in person_cards(member, list(engagements)).values():
        terms = card(campaign.system, person.retainer, person.engagement)
        served = person.engagement
        master = served.employer_id if served.employer_id in employers else served.leader_id
        by_employer[master].append((person, terms))
    return by_employer


def card(system: System, retainer: Any, engagement: Any) -> RetainerCard:
    profile, show = (
        system.sheets.retainer_profile(retainer.sheet, retainer.kind),
        system.coinage.show,
    )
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
