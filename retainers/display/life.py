"""A retainer's life, from the rows that record it. A player's has public fields and their own."""

from collections.abc import Iterator, Sequence
from enum import IntEnum, auto
from typing import Any, NamedTuple
from uuid import UUID

from campaigns.models import Campaign, Membership
from retainers.actions.corrections import TRANSFERRED
from retainers.actions.requests import WITHDRAWN
from retainers.display import written_entries
from retainers.display.former import names_mid_sentence
from retainers.display.requests import asked_by, own_request
from retainers.display.written_entries import ShownEntry
from retainers.models import Engagement, Expedition, Participant, Ruling
from retainers.models.rulings import LAPSED
from rules.wording import pluralize


class EventKind(IntEnum):
    """In the order in which the events of one day are told."""

    HIRED = auto()
    TRANSFERRED = auto()
    EXPEDITION = auto()
    LEVEL = auto()
    DEED = auto()
    RULING = auto()
    ENDED = auto()


class LifeEvent(NamedTuple):
    day: int
    kind: EventKind
    text: str
    detail: str = ""
    expedition_id: UUID | None = None
    entry_id: UUID | None = None
    entry: ShownEntry | None = None
    secret: bool = False


def life(member: Membership, retainer: Any) -> list[LifeEvent]:
    """The oldest first. `retainer` is a row or its public fields. See `with_entries`."""
    campaign = member.campaign
    spells = list(Engagement.of(campaign).filter(retainer=retainer.id).public())
    deeds = written_entries.readable(member).about(retainer.id).values_list("id", "act__day")
    events = [
        *_expeditions_and_levels(campaign, retainer),
        *(LifeEvent(day, EventKind.DEED, "", entry_id=pk) for pk, day in deeds),
        *(_rulings(campaign, retainer.id) if member.is_gm else _requests(member, retainer.id)),
    ]
    service = list(_service(campaign, spells))
    # The end of one spell comes before the start of the next, even on the same day.
    places = [
        (each.day, EventKind.HIRED if each is not service[-1] else each.kind) for each in service
    ]
    places += [(each.day, each.kind) for each in events]
    placed = sorted(zip(places, [*service, *events], strict=True), key=lambda pair: pair[0])
    return [event for _, event in placed]


def with_entries(member: Membership, events: Sequence[LifeEvent]) -> list[LifeEvent]:
    """These events, with what was written of each deed. Only those on show need it."""
    ids = [each.entry_id for each in events if each.entry_id]
    found = written_entries.shown(member, written_entries.readable(member).filter(id__in=ids))
    entries: dict[UUID | None, ShownEntry] = {each.id: each for each in found}
    return [each._replace(entry=entries.get(each.entry_id)) for each in events]


def _service(campaign: Campaign, spells: Sequence[Any]) -> Iterator[LifeEvent]:
    names = names_mid_sentence(campaign)
    for before, spell in zip([None, *spells], spells, strict=False):
        employer = names[spell.employer_id]
        if before and before.ending == TRANSFERRED:
            passed = f"Passed from {names[before.employer_id]} to {employer}"
            yield LifeEvent(spell.began, EventKind.TRANSFERRED, passed)
        else:
            verb = "Returned to" if before else "Entered"
            yield LifeEvent(spell.began, EventKind.HIRED, f"{verb} the service of {employer}")
        if spell.ending and spell.ending != TRANSFERRED:
            ending = spell.ending[0].upper() + spell.ending[1:]
            how = f"{ending}: {spell.ending_note}" if spell.ending_note else ending
            yield LifeEvent(
                spell.ended, EventKind.ENDED, how, spell.epitaph and f"“{spell.epitaph}”"
            )


def _expeditions_and_levels(campaign: Campaign, retainer: Any) -> Iterator[LifeEvent]:
    """A level that an expedition brought is dated by its end, whenever it was settled."""
    went = Participant.of(campaign).filter(retainer=retainer.id, went=True)
    gains = {each.expedition_id: each for each in went.public("expedition_id", "xp", "level")}
    trips = Expedition.of(campaign).filter(id__in=went.values("expedition"))
    levels = dict(retainer.level_days)
    for trip in trips.public("id", "name", "began", "ended"):
        gained, detail = gains[trip.id], "Still out"
        if trip.ended is not None:
            detail = pluralize(trip.ended - trip.began, "day")
            detail += f", {gained.xp:,} XP" if gained.xp else ""
            levels |= {gained.level: trip.ended} if gained.level else {}
        yield LifeEvent(trip.began, EventKind.EXPEDITION, trip.name, detail, expedition_id=trip.id)
    for level, day in sorted(levels.items()):
        yield LifeEvent(day, EventKind.LEVEL, f"Reached level {level}")


def _rulings(campaign: Campaign, retainer: UUID) -> Iterator[LifeEvent]:
    rulings = Ruling.of(campaign).filter(retainer=retainer).exclude(LAPSED, open=True)
    columns = ("day", "text", "open", "answer", "retainer__name", "employer__name")
    for each in rulings.values_list(*columns, named=True):
        answer = "Needs a ruling" if each.open else each.answer and f"Answer: {each.answer}"
        text = f"{each.employer__name or each.retainer__name} {each.text}"
        yield LifeEvent(each.day, EventKind.RULING, text, answer, secret=True)


def _requests(member: Membership, retainer: UUID) -> Iterator[LifeEvent]:
    """The only rulings that a player may know of are those that they asked for."""
    answered = asked_by(member).filter(retainer=retainer, open=False)
    for each in map(own_request, answered.exclude(answer__in=("", WITHDRAWN))):
        yield LifeEvent(each.day, EventKind.RULING, each.text, f"Answer: {each.answer}")
