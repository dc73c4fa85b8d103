"""Which kinds of news an act is, going only by the public fields of public rows."""

from collections.abc import Iterator
from typing import Any

from campaigns.acts import Draft
from campaigns.models import Campaign, GameRow
from retainers.models import Employer, Entry, Expedition, Retainer
from webhooks.models import Kind


def kinds_of(act: Draft) -> set[Kind]:
    """An act may be of several, as when a settlement brings a death and a level."""
    kinds = {*_comings_and_goings(act), *_headcounts(act), *_levels(act)}
    for expedition in _shown(act, Expedition, "ended"):
        if expedition.ended is None:
            kinds.add(Kind.SETTING_OUT)
    if settled_by(act):
        kinds.add(Kind.RECAPS)
    if act.changed(Campaign, "today", "place"):
        kinds.add(Kind.TIME)
    if any(entry.is_public() for entry in act.added(Entry)):
        kinds.add(Kind.MONEY)
    return kinds or {Kind.OTHER}


def settled_by(act: Draft) -> list[Expedition]:
    """Those that it settles for the first time."""
    ended = (each for each in _shown(act, Expedition, "ended") if each.ended is not None)
    return [each for each in ended if act.public_before(each, "ended") is None]


def _shown(act: Draft, model: type[GameRow], *fields: str) -> list[Any]:
    """The public rows that the act adds, or changes in these fields."""
    return [row for row in (*act.added(model), *act.changed(model, *fields)) if row.is_public()]


def _comings_and_goings(act: Draft) -> Iterator[Kind]:
    for retainer in _shown(act, Retainer, "status", "revealed", "absence"):
        was = act.public_before(retainer, "status")
        if was in Retainer.IN_SERVICE:
            if retainer.status == Retainer.Status.DEAD:
                yield Kind.DEATHS
            elif not retainer.in_service or _has_run_off(act, retainer):
                yield Kind.DEPARTURES
        elif retainer.status == Retainer.Status.CANDIDATE and was is None:
            yield Kind.CANDIDATES
    for employer in _shown(act, Employer, "fate"):
        if employer.fate and act.public_before(employer, "fate") == "":
            yield Kind.DEATHS if employer.fate == "died" else Kind.DEPARTURES


def _has_run_off(act: Draft, retainer: Retainer) -> bool:
    return retainer.absence == "fled" and act.public_before(retainer, "absence") != "fled"


def _headcounts(act: Draft) -> Iterator[Kind]:
    """Counted by heads, since one who steps out of a group is neither a hire nor a casualty."""
    gained = 0
    for retainer in _shown(act, Retainer, "status", "heads"):
        if retainer.in_service:
            served = act.public_before(retainer, "status") in Retainer.IN_SERVICE
            gained += retainer.heads - (act.public_before(retainer, "heads") if served else 0)
    if gained:
        yield Kind.HIRES if gained > 0 else Kind.DEATHS


def _levels(act: Draft) -> Iterator[Kind]:
    level = act.system.sheets.level
    serving = [each for each in _shown(act, Retainer, "sheet") if each.in_service]
    for person in (*serving, *_shown(act, Employer, "sheet")):
        before = act.public_before(person, "sheet")
        if before is not None and level(person.sheet) > level(before):
            yield Kind.LEVELS
