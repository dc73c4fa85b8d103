"""What a player sees. Every query of game state here ends in `public()`."""

from collections import Counter, defaultdict
from collections.abc import Callable
from typing import Any, NamedTuple
from uuid import UUID

from campaigns.models import Campaign, Clock, Membership, Place
from campaigns.web.paging import neighbours, page_number
from campaigns.web.rendering import Context
from campaigns.web.request import MemberRequest
from retainers.display import accounts, boards, news, statement, whereabouts
from retainers.display.candidates import candidate_cards
from retainers.display.former import former_retainers
from retainers.display.items import gear_text, held_by
from retainers.display.person_cards import PersonCard, person_cards
from retainers.display.requests import news_by_retainer, own_requests
from retainers.display.roster import summary
from retainers.display.tags import tags
from retainers.models import Employer, Engagement, Entry, Retainer, Seat
from retainers.models.engagements import in_retinue_of
from retainers.models.retainers import spells_of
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


class Heir(NamedTuple):
    """A character who stepped up, with the sheet that they had as a retainer."""

    character: Any
    retainer: Any
    profile: Profile
    spells: list[str]
    gear: str


class Debt(NamedTuple):
    name: str
    owed: str
    is_the_partys: bool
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
    return f"players/{name}.html", lambda: build(request) | {"unread": news.count(request.member)}


def retinue(request: MemberRequest) -> Context:
    campaign, mine = request.campaign, played_by(request.member)
    served = _cards(request.member, mine)
    books = sorted(accounts.of(campaign, mine), key=lambda account: bool(account.employer.fate))
    in_play = [account for account in books if not account.employer.fate]
    names = join_names([account.employer.name for account in in_play or books])
    people = [person.retainer.id for cards in served.values() for person, _ in cards]
    listed = [each for each in books if each in in_play or served[each.employer.id]] or books
    owed = sum(account.owed_amount for account in books)
    return {
        "title": f"{names}’s retinue" if books else campaign.name,
        "out": whereabouts.of(campaign, [*mine, *people]),
        "owes": campaign.system.coinage.show(owed) if owed else "",
        "manages": _manages(request.member),
        "heirs": _heirs(campaign, mine),
        "requests": news_by_retainer(request.member),
        "retinues": [(account.employer, served[account.employer.id]) for account in listed],
    }


def companies(request: MemberRequest) -> Context:
    mine = played_by(request.member)
    led = Employer.of(request.campaign).in_play().filter(id__in=mine).public()
    return {
        "title": f"{join_names([each.name for each in led])}’s Company"
        if led
        else request.campaign.name,
        "boards": [boards.board(request.member, each) for each in led],
        "heirs": _heirs(request.campaign, mine),
    }


def pay(request: MemberRequest) -> Context:
    campaign, mine, page = request.campaign, played_by(request.member), page_number(request)
    lines, has_older = statement.statement_page(campaign, Entry.of(campaign), mine, page)
    return {
        "title": "Pay",
        "accounts": accounts.of(campaign, mine),
        "debts": _debts(campaign, mine),
        "manages": _manages(request.member),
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
    served, filled = defaultdict(list), Counter[UUID]()
    for engagement in serving:
        if retainer := retainers.get(engagement.retainer_id):
            title = system.sheets.retainer_profile(retainer.sheet, retainer.kind).title
            served[engagement.employer_id].append((retainer, title))
            filled[engagement.leader_id] += retainer.fills_slot
    employers = Employer.of(campaign).in_play().public()
    return {
        "title": "The party",
        "played": [] if request.member.looking_at else played_by(request.member),
        "clocks": list(Clock.of(campaign).public()),
        "fallen": former_retainers(campaign, True, 0, FALLEN_LISTED),
        "retinues": [(e, summary(system, e, filled[e.id]), served[e.id]) for e in employers],
    }


def hiring(request: MemberRequest) -> Context:
    campaign = request.campaign
    looking = Retainer.of(campaign).candidates().reverse().public()[:CANDIDATES_LISTED]
    places = {place.id: place.name for place in Place.of(campaign).public()}
    mine = [] if request.member.looking_at else played_by(request.member)
    return {
        "title": "Looking for work",
        "may_ask": Employer.of(campaign).in_play().filter(id__in=mine).public().exists(),
        "requests": own_requests(request.member),
        "followers": _company_members(campaign, mine),
        "candidates": [
            (each, places[each.candidate.place_id])
            for each in candidate_cards(campaign, looking, for_gm=False)
        ],
    }


def _company_members(campaign: Campaign, played: list[UUID]) -> list[Any]:
    if not campaign.system.companies:
        return []
    serving = Retainer.of(campaign).in_service().filter(in_retinue_of(played, "engagement__"))
    return list(serving.public("id", "name", "kind"))


def _manages(member: Membership) -> bool:
    return member.campaign.players_manage and not member.looking_at


def _heirs(campaign: Campaign, played: list[UUID]) -> list[Heir]:
    stepped_up = Employer.of(campaign).in_play().filter(id__in=played, was__isnull=False)
    if not (characters := list(stepped_up.public())):
        return []
    retainers = Retainer.of(campaign).public_by_id(each.was_id for each in characters)
    held, system, heirs = held_by(campaign, characters, for_gm=False), campaign.system, []
    for each in characters:
        was = retainers[each.was_id]
        profile = system.sheets.retainer_profile(was.sheet, was.kind)
        spells = [spell.name for spell in spells_of(system, was) if spell.name]
        heirs.append(Heir(each, was, profile, spells, gear_text(held[each.id], 1)))
    return heirs


def _debts(campaign: Campaign, played: list[UUID]) -> list[Debt]:
    unpaid = Engagement.of(campaign).unpaid().filter(in_retinue_of(played))
    debts = list(unpaid.public("id", "owed", "employer_id", "retainer_id"))
    retainers = Retainer.of(campaign).public_by_id(each.retainer_id for each in debts)
    show = campaign.system.coinage.show
    return [
        Debt(retainers[e.retainer_id].name, show(e.owed), e.employer_id not in played, e)
        for e in debts
        if e.retainer_id in retainers
    ]


def _cards(
    member: Membership, employers: list[UUID]
) -> dict[UUID, list[tuple[PersonCard, RetainerCard]]]:
    campaign, by_employer = member.campaign, defaultdict(list)
    engagements = Engagement.of(campaign).on_the_books().filter(in_retinue_of(employers)).public()
    people = person_cards(member, list(engagements)).values()
    for person in sorted(people, key=lambda each: not each.is_serving):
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
