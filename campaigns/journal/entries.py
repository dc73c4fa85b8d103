"""Acts and rolls, made ready for a page."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import QuerySet

from campaigns.models import Act, Campaign, Roll
from campaigns.web.links import link
from rules.wording import percent


class Band(NamedTuple):
    """An outcome's part of the odds bar. `start` and `width` are percentages."""

    label: str
    tone: str
    chance: str
    exact: str
    start: str
    width: str


class ShownRoll(NamedTuple):
    title: str
    working: Mapping[str, Any]
    bands: list[Band]
    by_hand: bool
    reveal_url: str


class Entry(NamedTuple):
    id: str
    date: str
    actor: str
    title: str
    lines: list[str]
    undone: bool
    secret: bool = False
    undo_url: str = ""
    rolls: list[ShownRoll] = []
    more_rolls: int = 0
    url: str = ""


def bands(working: Mapping[str, Any]) -> list[Band]:
    found, start = [], 0.0
    for _, label, tone, exact in working["chances"]:
        odds = Fraction(exact)
        width = float(odds) * 100
        found.append(Band(label, tone, percent(odds), exact, f"{start:.1f}", f"{width:.1f}"))
        start += width
    return found


def dated(campaign: Campaign, day: int) -> str:
    return f"{campaign.calendar.date(day)} · day {day}"


def for_gm(campaign: Campaign, acts: QuerySet[Act], most_rolls: int) -> list[Entry]:
    rows = list(
        acts.values_list("id", "day", "actor", "story", "undone", "public", "undoable", "rolled")
    )
    rolls = _rolls(campaign, [row[0] for row in rows if row[-1]], most_rolls)
    return [
        Entry(
            id=pk.hex,
            date=dated(campaign, day),
            actor=actor,
            title=story[0],
            lines=story[1:],
            undone=undone,
            secret=not public,
            undo_url=link("undo", campaign, pk) if undoable and not undone else "",
            rolls=rolls[pk],
            more_rolls=rolled - len(rolls[pk]),
            url=link("act", campaign, pk),
        )
        for pk, day, actor, story, undone, public, undoable, rolled in rows
    ]


def _rolls(campaign: Campaign, acts: list[UUID], most: int) -> dict[UUID, list[ShownRoll]]:
    by_act: dict[UUID, list[ShownRoll]] = defaultdict(list)
    rolls = Roll.with_voided.filter(act__in=acts, position__lt=most).order_by("rank")
    for act, pk, title, working, by_hand, revealed, voided in rolls.values_list(
        "act", "id", "title", "working", "by_hand", "revealed", "voided"
    ):
        reveal = "" if revealed or voided else link("reveal_roll", campaign, pk)
        by_act[act].append(ShownRoll(title, working, bands(working), by_hand, reveal))
    return by_act


def for_player(
    campaign: Campaign, public_acts: QuerySet[Act, Any], own_last: object
) -> list[Entry]:
    return [
        Entry(
            id=act.id.hex,
            date=dated(campaign, act.day),
            actor=act.actor,
            title=act.public_story[0],
            lines=act.public_story[1:],
            undone=act.undone,
            undo_url=link("undo", campaign, act.id) if act.id == own_last else "",
        )
        for act in public_acts
    ]
