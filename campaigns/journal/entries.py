"""Acts and rolls, made ready for a page."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from campaigns.acts.draft import RANKS_PER_ACT
from campaigns.models import Act, Campaign, Membership, Roll
from campaigns.web.links import link
from rules.wording import percent


class OddsBand(NamedTuple):
    """An outcome's part of the odds bar. `start` and `width` are percentages."""

    label: str
    tone: str
    chance: str
    exact: str
    start: str
    width: str


class ShownRoll(NamedTuple):
    title: str
    working: dict[str, Any]
    by_hand: bool
    reveal_url: str


class JournalEntry(NamedTuple):
    id: str
    date: str
    actor: str
    title: str
    lines: tuple[str, ...]
    undone: bool
    secret: bool = False
    undo_url: str = ""
    rolls: tuple[ShownRoll, ...] = ()
    url_of_all_rolls: str = ""

    @property
    def roller(self) -> str:
        """Who made every roll, if the title names them, so that the rolls need not."""
        names = {roll.title.rpartition(" · ")[0] for roll in self.rolls}
        name = names.pop() if len(names) == 1 else ""
        return name if name in self.title else ""


def bands(working: Mapping[str, Any]) -> tuple[OddsBand, ...]:
    found, start = [], 0.0
    for _, label, tone, exact in working["chances"]:
        odds = Fraction(exact)
        width = float(odds) * 100
        found.append(OddsBand(label, tone, percent(odds), exact, f"{start:.1f}", f"{width:.1f}"))
        start += width
    return tuple(found)


def dated(campaign: Campaign, day: int) -> str:
    return f"{campaign.calendar.date(day)} · day {day}"


COLUMNS = ("id", "number", "day", "actor", "story", "undone", "public", "undoable", "rolled")
"""What a GM's entries are made from."""


def recent(campaign: Campaign, count: int, most_rolls: int) -> list[JournalEntry]:
    latest = Act.of(campaign).in_effect().values_list(*COLUMNS, named=True)[:count]
    return for_gm(campaign, list(latest), most_rolls)


def _rolls(campaign: UUID, first: int, last: int, *, each: int) -> QuerySet[Roll, Any]:
    rolls = Roll.with_voided.filter(campaign=campaign, rank__range=(first, last), position__lt=each)
    columns = ("act", "id", "revealed", "voided", "title", "working", "by_hand")
    return rolls.order_by("rank").values_list(*columns)


def _runs(acts: Sequence[Any]) -> Iterator[tuple[int, int]]:
    """The ranks within which these acts' rolls lie: one range, unless a search has left gaps."""
    numbers = sorted(act.number for act in acts if act.rolled)
    is_close = numbers and numbers[-1] - numbers[0] < 4 * len(acts)
    for first, last in (
        [(numbers[0], numbers[-1])] if is_close else zip(numbers, numbers, strict=True)
    ):
        yield first * RANKS_PER_ACT, (last + 1) * RANKS_PER_ACT - 1


def for_gm(campaign: Campaign, acts: Sequence[Any], most_rolls: int) -> list[JournalEntry]:
    """`acts` have the `COLUMNS`."""
    rolls = defaultdict(list)
    for ranks in _runs(acts):
        for act_id, pk, revealed, voided, *roll in _rolls(campaign.id, *ranks, each=most_rolls):
            reveal = "" if revealed or voided else link("reveal_roll", campaign, pk)
            rolls[act_id].append(ShownRoll._make([*roll, reveal]))
    return [
        JournalEntry(
            id=str(act.id),
            date=dated(campaign, act.day),
            actor=act.actor,
            title=act.story[0],
            lines=tuple(act.story[1:]),
            undone=act.undone,
            secret=not act.public,
            undo_url=link("undo", campaign, act.id) if act.undoable and not act.undone else "",
            rolls=tuple(rolls[act.id]),
            url_of_all_rolls=link("act", campaign, act.id) if act.rolled > most_rolls else "",
        )
        for act in acts
    ]


def for_player(campaign: Campaign, acts: Sequence[Any], to_undo: UUID | None) -> list[JournalEntry]:
    """`acts` have their public fields. A secret one that wrote an entry has no lines."""
    return [
        JournalEntry(
            id=str(act.id),
            date=dated(campaign, act.day),
            actor=act.actor,
            title=act.public_story[0] if act.public_story else "",
            lines=tuple(act.public_story[1:]),
            undone=act.undone,
            undo_url=link("undo", campaign, act.id) if act.id == to_undo else "",
        )
        for act in acts
    ]


def find_act(member: Membership, pk: UUID | str, *, to_undo: bool = False) -> Act:
    """An act that the member may know of, or 404."""
    acts = Act.of(member.campaign_id)
    if not member.is_gm:
        acts = acts.filter(Q(public=True) | Q(kind__in=Act.OWN_SECRETS, member=member.id))
    return get_act(acts if to_undo else acts.defer("footprint"), pk)


def get_act(acts: QuerySet[Act], pk: UUID | str) -> Act:
    try:
        return get_object_or_404(acts, pk=UUID(str(pk)))
    except ValueError:
        raise Http404 from None
