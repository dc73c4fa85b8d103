"""The API's GET routes for accounts, places, clocks, companies and dated terms."""

from collections import defaultdict
from typing import Any
from uuid import UUID

from django.http import Http404
from pydantic import Field

from campaigns.memberships import must_be_gm
from campaigns.models import Clock, Mark, Place, Preparation
from retainers.actions import dated_terms
from retainers.display import accounts, boards, player_pages
from retainers.models import Employer, Engagement, Retainer
from retainers.models.engagements import in_retinue_of
from retainers.views.lookups import find_employer, find_retainer
from retinue.api.access import ApiRequest
from retinue.api.replies import Money, Named, Page
from retinue.api.routing import get
from rules.frozen_model import FrozenModel
from rules.history import History


class Account(FrozenModel):
    employer: Named
    owed: Money
    daily_cost: str
    payday: str
    lasts: str = Field(description="How long the purse will last, if purses are tracked.")


class ServiceRow(FrozenModel):
    id: UUID
    retainer: UUID
    employer: UUID
    began: int
    ended: int | None
    owed: Money = Field(description="Below zero for what was paid ahead.")


class Accounts(FrozenModel):
    accounts: list[Account]
    services: list[ServiceRow] = Field(description="Those that are running, or not yet square.")


class Follower(Named):
    title: str


class Retinue(FrozenModel):
    employer: Named
    retainers: list[Follower]


class MarkInfo(FrozenModel):
    id: UUID
    cause: str
    about: str
    day: int


class Waiting(Named):
    revealed: bool
    stance: str


class PlaceInfo(Named):
    size: str
    is_here: bool
    marks: list[MarkInfo] = Field(description="What it holds against the party.")
    candidates: list[Waiting]


class ClockSecrets(FrozenModel):
    public: bool
    front: bool
    touched: bool
    outcome: str


class ClockInfo(Named):
    segments: int
    filled: int
    secrets: ClockSecrets | None = Field(description="Null for a player.")


class Prep(FrozenModel):
    front: str
    thread: str
    locations: str
    complication: str


class Company(FrozenModel):
    summary: str
    status: str
    caveat: str
    commands: list[dict[str, Any]] = Field(description="Each with its `order` and `about`.")
    other_commands: list[dict[str, Any]]
    groups: list[dict[str, Any]] = Field(description="With their `dice`, `cards` and `commands`.")


class DatedTerm(FrozenModel):
    key: str = Field(description="The `fact` by which to correct it.")
    what: str
    when: str


class ServiceRecord(FrozenModel):
    services: list[ServiceRow]
    terms: list[DatedTerm] = Field(description="The latest first.")


def _services(request: ApiRequest, found: Any) -> list[ServiceRow]:
    return [
        ServiceRow(
            id=row.id,
            retainer=row.retainer_id,
            employer=row.employer_id,
            began=row.began,
            ended=row.ended,
            owed=Money.of(request.campaign.system.coinage, row.owed),
        )
        for row in found.public("id", "retainer_id", "employer_id", "began", "ended", "owed")
    ]


@get("/accounts", Accounts)
def employer_accounts(request: ApiRequest) -> Accounts:
    """What each employer owes, and to whom. A player gets their own."""
    campaign, on_the_books = request.campaign, Engagement.of(request.campaign).on_the_books()
    whose = None if request.member.is_gm else player_pages.played_by(request.member)
    if whose is not None:
        on_the_books = on_the_books.filter(in_retinue_of(whose))
    listed = [
        Account(
            employer=Named(id=each.employer.id, name=each.employer.name),
            owed=Money.of(campaign.system.coinage, each.owed_amount),
            daily_cost=each.daily_cost,
            payday=each.payday,
            lasts=each.lasts,
        )
        for each in accounts.of(campaign, whose)
    ]
    return Accounts(accounts=listed, services=_services(request, on_the_books))


@get("/party", Page[Retinue])
def party(request: ApiRequest) -> Page[Retinue]:
    """Who serves whom, as every player sees it."""
    items = [
        Retinue(
            employer=Named(id=employer.id, name=employer.name),
            retainers=[Follower(id=each.id, name=each.name, title=title) for each, title in served],
        )
        for employer, _, served in player_pages.party(request)["retinues"]
    ]
    return Page[Retinue](items=items, next=None)


@get("/places", Page[PlaceInfo])
def places(request: ApiRequest) -> Page[PlaceInfo]:
    """For a GM."""
    must_be_gm(request.member)
    campaign, marks, waiting = request.campaign, defaultdict(list), defaultdict(list)
    for mark in Mark.of(campaign).filter(mended=False).values("place", *MarkInfo.model_fields):
        marks[mark.pop("place")].append(MarkInfo(**mark))
    for each in Retainer.of(campaign).candidates().values("place", *Waiting.model_fields):
        waiting[each.pop("place")].append(Waiting(**each))
    items = [
        PlaceInfo(
            id=place.id,
            name=place.name,
            size=campaign.system.recruiting.size_of(place.size, place.large),
            is_here=place.id == campaign.place_id,
            marks=marks[place.id],
            candidates=waiting[place.id],
        )
        for place in Place.of(campaign)
    ]
    return Page[PlaceInfo](items=items, next=None)


@get("/clocks", Page[ClockInfo])
def clocks(request: ApiRequest) -> Page[ClockInfo]:
    """Progress clocks. A player gets those that are public."""
    campaign, is_gm = request.campaign, request.member.is_gm
    found = Clock.of(campaign).filter(retired=False) if is_gm else Clock.of(campaign).public()
    items = [
        ClockInfo(
            **{name: getattr(each, name) for name in Clock.PUBLIC},
            secrets=ClockSecrets.model_validate(each, from_attributes=True) if is_gm else None,
        )
        for each in found
    ]
    return Page[ClockInfo](items=items, next=None)


@get("/prep", Prep)
def prep(request: ApiRequest) -> Prep:
    """The note for the next game session. For a GM."""
    must_be_gm(request.member)
    note = Preparation.of(request.campaign).first() or Preparation()
    return Prep.model_validate(note, from_attributes=True)


@get("/employers/{uuid:employer_id}/company", Company)
def company(request: ApiRequest, employer_id: UUID) -> Company:
    """In a game of companies: its board, with the orders that you may give."""
    employer = Employer.of(request.campaign).filter(pk=employer_id).public().first()
    if not employer or not request.campaign.system.companies:
        raise Http404
    board = boards.board(request.member, employer)
    return Company(**{name: _plain(board[name]) for name in Company.model_fields})


def _plain(value: Any) -> Any:
    """Named tuples as objects, which JSON would otherwise make lists of."""
    if hasattr(value, "_asdict"):
        return {name: _plain(each) for name, each in value._asdict().items()}
    return [_plain(each) for each in value] if isinstance(value, tuple | list) else value


def _terms(request: ApiRequest, facts: History) -> list[DatedTerm]:
    listed = dated_terms.listed_terms(request.campaign.system, facts)
    return [DatedTerm(**each._asdict()) for each in listed]


@get("/retainers/{uuid:retainer_id}/service", ServiceRecord)
def service_record(request: ApiRequest, retainer_id: UUID) -> ServiceRecord:
    """Each spell of their service, and their dated terms. For a GM."""
    must_be_gm(request.member)
    retainer = find_retainer(request, retainer_id)
    services = _services(request, Engagement.of(request.campaign).filter(retainer=retainer))
    return ServiceRecord(services=services, terms=_terms(request, retainer.facts))


@get("/employers/{uuid:employer_id}/absences", Page[DatedTerm])
def absences(request: ApiRequest, employer_id: UUID) -> Page[DatedTerm]:
    """The latest first. For a GM."""
    must_be_gm(request.member)
    items = _terms(request, find_employer(request, employer_id).facts)
    return Page[DatedTerm](items=items, next=None)
