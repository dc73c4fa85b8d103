"""Acts and rolls, made ready for a page."""

import json
from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from typing import Any, NamedTuple
from uuid import UUID

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from campaigns.acts.draft import RANKS_PER_ACT
from campaigns.models import Act, Campaign, Membership, Roll
from campaigns.prepared import as_text, prepared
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
    working_json: str
    by_hand: bool
    reveal_url: str

    @property
    def working(self) -> dict[str, Any]:
        return dict(json.loads(self.working_json))


class Entry(NamedTuple):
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


def bands(working: Mapping[str, Any]) -> tuple[Band, ...]:
    found, start = [], 0.0
    for _, label, tone, exact in working["chances"]:
        odds = Fraction(exact)
        width = float(odds) * 100
        found.append(Band(label, tone, percent(odds), exact, f"{start:.1f}", f"{width:.1f}"))
        start += width
    return tuple(found)


def dated(campaign: Campaign, day: int) -> str:
    return f"{campaign.calendar.date(day)} · day {day}"


@prepared
def _acts(campaign: UUID, latest: int, *, count: int) -> QuerySet[Act, Any]:
    acts = Act.of(campaign).filter(number__lte=latest)[:count]
    columns = ("id", "number", "day", "actor", "story", "undone", "public", "undoable", "rolled")
    return acts.values_list(*columns, named=True)


@prepared
def _rolls(campaign: UUID, first: int, last: int, *, each: int) -> QuerySet[Roll, Any]:
    rolls = Roll.with_voided.filter(campaign=campaign, rank__range=(first, last), position__lt=each)
    columns = ("act", "id", "revealed", "voided", "title", as_text("working"), "by_hand")
    return rolls.order_by("rank").values_list(*columns)


def for_gm(campaign: Campaign, latest: int, count: int, most_rolls: int) -> list[Entry]:
    """Up to `count` acts, going back from the one numbered `latest`."""
    acts = _acts(campaign.id, latest, count=count)
    rolls = defaultdict(list)
    if rolling := [act.number for act in acts if act.rolled]:
        ranks = (rolling[-1] * RANKS_PER_ACT, (rolling[0] + 1) * RANKS_PER_ACT - 1)
        for act_id, pk, revealed, voided, *roll in _rolls(campaign.id, *ranks, each=most_rolls):
            reveal = "" if revealed or voided else link("reveal_roll", campaign, pk)
            rolls[act_id].append(ShownRoll._make([*roll, reveal]))
    return [
        Entry(
            id=act.id.hex,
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


@prepared
def _public_acts(campaign: UUID, latest: int, *, count: int) -> QuerySet[Act, Any]:
    return Act.of(campaign).filter(number__lte=latest).public()[:count]


def for_player(campaign: Campaign, latest: int, count: int, own_last: UUID | None) -> list[Entry]:
    return [
        Entry(
            id=act.id.hex,
            date=dated(campaign, act.day),
            actor=act.actor,
            title=act.public_story[0],
            lines=tuple(act.public_story[1:]),
            undone=act.undone,
            undo_url=link("undo", campaign, act.id) if act.id == own_last else "",
        )
        for act in _public_acts(campaign.id, latest, count=count)
    ]


def find_act(member: Membership, pk: UUID | str) -> Act:
    """An act that the member may know of, or 404."""
    acts = Act.of(member.campaign_id).defer("footprint")
    try:
        return get_object_or_404(acts if member.is_gm else acts.filter(public=True), pk=pk)
    except ValidationError:
        raise Http404 from None
