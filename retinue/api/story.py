"""The API's routes for entries, lives, deaths, epitaphs and arms."""

from typing import Any
from uuid import UUID

from django.shortcuts import get_object_or_404
from ninja import Query
from pydantic import Field, StrictBool, StrictInt

from campaigns.web.access import find
from retainers.actions import departures, epitaphs
from retainers.actions import written_entries as writing
from retainers.actions.arms import redraw_arms
from retainers.display import memorial, written_entries
from retainers.display.life import life, with_entries
from retainers.display.written_entries import ShownEntry
from retainers.forms.service import DeathForm
from retainers.forms.story import EditEntryForm, EntryForm, EpitaphForm
from retainers.models import Employer, Expedition, Retainer
from retainers.permissions import to_write
from retainers.views.lookups import Person, claim_right, find_service, own_entry, own_person
from retinue.api.access import ApiRequest, Key, carry_out, send_form, typed_in
from retinue.api.bodies import Body
from retinue.api.reading import IdPaging, NumberPaging, page_of
from retinue.api.replies import ActResult, Arms, Named, Page
from retinue.api.routing import get, post
from rules import limits
from rules.frozen_model import FrozenModel


class EntryChanges(Body):
    text: str | None = Field(None, description=f"Markdown, of up to {limits.ENTRY:,} characters.")
    title: str | None = None
    about: list[UUID] | None = Field(None, description="Retainers and characters.")
    secret: StrictBool | None = Field(None, description="For the GM and its author alone.")


class NewEntry(EntryChanges):
    text: str = Field(description=f"Markdown, of up to {limits.ENTRY:,} characters.")
    expedition: UUID | None = Field(None, description="The one that it is a report of.")


class EpitaphBody(Body):
    how: str | None = Field(None, description="How they died.")
    epitaph: str | None = None


class DeathBody(Body):
    note: str | None = Field(None, description="How they died.")
    day: StrictInt | None = None


class EntryInfo(FrozenModel):
    id: UUID
    day: int
    author: str
    title: str
    text: str = Field(description="Markdown, as it was typed. Escape it before showing it.")
    about: list[Named]
    expedition: UUID | None
    secret: bool


class LifeEventInfo(FrozenModel):
    day: int
    kind: str = Field(description="hired, transferred, expedition, level, deed, ruling or ended.")
    text: str
    detail: str
    expedition: UUID | None
    entry: EntryInfo | None


class FallenInfo(FrozenModel):
    id: UUID
    name: str
    arms: Arms
    is_character: bool
    served: str
    expeditions: tuple[str, ...]
    day: int
    how: str
    epitaph: str


class EntrySearch(IdPaging):
    about: UUID | None = None
    expedition: UUID | None = None


def _entry(entry: ShownEntry) -> EntryInfo:
    return EntryInfo(
        **{name: getattr(entry, name) for name in ("id", "day", "author", "title", "text")},
        about=[Named(id=each.id, name=each.name) for each in entry.about],
        expedition=entry.expedition_id,
        secret=bool(entry.secret),
    )


def _span(paging: NumberPaging) -> tuple[int, int]:
    start = paging.cursor or 0
    return start, start + paging.limit


@get("/entries", Page[EntryInfo])
def entries(request: ApiRequest, search: Query[EntrySearch]) -> Page[EntryInfo]:
    """Written entries and reports, the latest first. A player gets the public and their own."""
    found = written_entries.readable(request.member).reverse()
    if search.cursor:
        found = found.filter(rank__lt=get_object_or_404(found, pk=search.cursor).rank)
    if search.about:
        found = found.about(search.about)
    if search.expedition:
        found = found.filter(expedition=search.expedition)
    shown = written_entries.shown(request.member, found[: search.limit + 1])
    return Page[EntryInfo](**page_of([_entry(each) for each in shown], search))


@get("/retainers/{uuid:retainer_id}/life", Page[LifeEventInfo])
def life_story(
    request: ApiRequest, retainer_id: UUID, paging: Query[NumberPaging]
) -> Page[LifeEventInfo]:
    """The oldest first. A player gets the public part, of anyone who has served."""
    hired = Retainer.of(request.campaign).ever_hired().public()
    events = life(request.member, get_object_or_404(hired, pk=retainer_id))
    start, stop = _span(paging)
    items = [
        LifeEventInfo(
            day=each.day,
            kind=each.kind.name.lower(),
            text=each.text,
            detail=each.detail,
            expedition=each.expedition_id,
            entry=_entry(each.entry) if each.entry else None,
        )
        for each in with_entries(request.member, events[start:stop])
    ]
    return Page[LifeEventInfo](items=items, next=str(stop) if len(events) > stop else None)


@get("/fallen", Page[FallenInfo])
def fallen(request: ApiRequest, paging: Query[NumberPaging]) -> Page[FallenInfo]:
    """Dead retainers and characters, the latest first."""
    start, stop = _span(paging)
    found = memorial.fallen(request.campaign, start, stop + 1)
    items = [
        FallenInfo(**{name: getattr(each, name) for name in FallenInfo.model_fields})
        for each in found[: paging.limit]
    ]
    return Page[FallenInfo](items=items, next=str(stop) if len(found) > paging.limit else None)


def _typed(body: EntryChanges, about: list[str]) -> dict[str, Any]:
    ticked = about if body.about is None else [each.hex for each in body.about]
    return typed_in(body, "expedition") | {"about": tuple(ticked)}


@post("/entries")
def write_entry(request: ApiRequest, body: NewEntry, key: Key = None) -> ActResult:
    """Any member can. The answer’s `entries` has its id."""

    def do() -> None:
        claim_right(request, to_write, request.campaign.id)
        expedition = find(request, Expedition, body.expedition) if body.expedition else None
        send_form(request, EntryForm, writing.write, expedition, typed=_typed(body, []))

    return carry_out(request, key, do, gm_only=False)


@post("/entries/{uuid:entry_id}")
def edit_entry(
    request: ApiRequest, entry_id: UUID, body: EntryChanges, key: Key = None
) -> ActResult:
    """For its author or a GM. What is left out stays as it is."""

    def do() -> None:
        entry = own_entry(request, entry_id)
        send_form(request, EditEntryForm, writing.edit, entry, typed=_typed(body, entry.about))

    return carry_out(request, key, do, gm_only=False)


@post("/entries/{uuid:entry_id}/remove")
def remove_entry(request: ApiRequest, entry_id: UUID, key: Key = None) -> ActResult:
    """For its author or a GM."""

    def do() -> None:
        writing.remove(request.act, own_entry(request, entry_id))

    return carry_out(request, key, do, gm_only=False)


@post("/retainers/{uuid:retainer_id}/dead")
def mark_dead(
    request: ApiRequest, retainer_id: UUID, body: DeathBody = DeathBody(), key: Key = None
) -> ActResult:
    def do() -> None:
        engagement = find_service(request, retainer_id)
        send_form(request, DeathForm, departures.die, engagement, typed=typed_in(body))

    return carry_out(request, key, do, overrule=body.overrule)


def _remember(
    request: ApiRequest, model: type[Person], pk: UUID, body: EpitaphBody, key: str | None
) -> ActResult:
    def do() -> None:
        person = own_person(request, pk, model)
        send_form(request, EpitaphForm, epitaphs.write_epitaph, person, typed=typed_in(body))

    return carry_out(request, key, do, gm_only=False)


@post("/retainers/{uuid:retainer_id}/epitaph")
def remember_retainer(
    request: ApiRequest, retainer_id: UUID, body: EpitaphBody, key: Key = None
) -> ActResult:
    """For a GM, or the player whom they served. What is left out stays as it is."""
    return _remember(request, Retainer, retainer_id, body, key)


@post("/employers/{uuid:employer_id}/epitaph")
def remember_employer(
    request: ApiRequest, employer_id: UUID, body: EpitaphBody, key: Key = None
) -> ActResult:
    """For a GM, or the character’s player. What is left out stays as it is."""
    return _remember(request, Employer, employer_id, body, key)


def _redraw(request: ApiRequest, model: type[Person], pk: UUID, key: str | None) -> ActResult:
    def do() -> None:
        redraw_arms(request.act, own_person(request, pk, model))

    return carry_out(request, key, do, gm_only=False)


@post("/retainers/{uuid:retainer_id}/arms")
def redraw_retainer_arms(request: ApiRequest, retainer_id: UUID, key: Key = None) -> ActResult:
    """For a GM, or the player whom they serve."""
    return _redraw(request, Retainer, retainer_id, key)


@post("/employers/{uuid:employer_id}/arms")
def redraw_employer_arms(request: ApiRequest, employer_id: UUID, key: Key = None) -> ActResult:
    """For a GM, or the character’s player."""
    return _redraw(request, Employer, employer_id, key)
