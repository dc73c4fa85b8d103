"""The roster: each employer, with the rows of their retinue."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, TypeVar
from uuid import UUID

from campaigns.models import Campaign
from campaigns.web.filters import ListFilter
from retainers.display import roster_rows
from retainers.display.roster_filter import EmployerRows, RosterFilter
from retainers.display.roster_rows import Follower
from retainers.models import Employer
from rules.checks import Check
from rules.system import System

Row = TypeVar("Row", bound=Follower)

LONG = 100
"""With more rows than this, columns have fixed widths, so a browser lays out only those in view."""


class GroupButtons(NamedTuple):
    """What can be done to several at once: the checks that they make, and paying what is owed."""

    checks: list[Check]
    owed: int


class Retinue(NamedTuple):
    """An employer, and those of their rows that are on this page."""

    employer: Any
    summary: str
    buttons: GroupButtons
    rows: Sequence[Follower]


def summary(system: System, employer: Any, filled: int) -> str:
    """An employer in one line: "Fighter 4 · CHA +3 · 4 of 5 retainers"."""
    if employer.is_party and not system.pay:
        return ""
    if employer.is_party:
        return (
            "paid for evenly"
            if employer.pays_evenly
            else f"fund {system.coinage.show(employer.purse)}"
        )
    profile, capacity = (
        system.sheets.employer_profile(employer.sheet),
        system.leadership.capacity(employer.sheet),
    )
    slots = "" if capacity is None else f"{filled} of {capacity} retainers"
    return " · ".join(filter(None, [profile.title, profile.line, slots]))


def roster(campaign: Campaign, asked: ListFilter, page: int) -> dict[str, Any]:
    """A button for a retinue, or for everyone, is left out while a search hides any of them."""
    system, employers = campaign.system, list(Employer.of(campaign).party_last().public())
    everyone = roster_rows.rows(campaign)
    served, filled = by_employer(everyone), slots_filled(everyone)
    listed = [each for each in employers if served[each.id] or _is_listed_alone(campaign, each)]
    shown = RosterFilter(campaign, asked).apply([(each, served[each.id]) for each in listed])
    found = sum(len(theirs) for _, theirs in shown)
    whole = {each.id: theirs for each, theirs in shown if len(theirs) == len(served[each.id])}
    retinues = [
        Retinue(
            employer=employer,
            summary=summary(system, employer, filled[employer.id]),
            buttons=group_buttons(system, whole.get(employer.id, [])),
            rows=part,
        )
        for employer, part in _page_of(shown, page)
    ]
    away = {each.id for each in employers if each.away}
    present = [] if asked.narrows else [row for row in everyone if row.employer_id not in away]
    return {
        "list_filter": asked,
        "has_employers": bool(listed),
        "retinues": retinues,
        "found": f"{found:,} of {len(everyone):,}" if asked.narrows else "",
        "has_more": found > page * roster_rows.PAGE,
        "everyone": group_buttons(system, everyone),
        "present": group_buttons(system, present),
        "anyone_present": bool(present),
        "has_upkeep": any(row.upkeep for row in everyone),
        "has_shares": any(row.share for row in everyone),
        "is_long": found > LONG,
        "nobody_serves": not everyone,
    }


def by_employer(rows: Iterable[Row]) -> defaultdict[UUID, list[Row]]:
    served = defaultdict(list)
    for row in rows:
        served[row.employer_id].append(row)
    return served


def slots_filled(rows: Iterable[Follower]) -> Counter[UUID]:
    """For each leader."""
    return Counter(row.leader_id for row in rows if row.fills_slot and not row.ending)


def is_listed_by_purse(employer: Any) -> bool:
    """With no retinue, the party and the fallen have a row only while their purse is not empty."""
    return bool(employer.is_party or employer.fate)


def _is_listed_alone(campaign: Campaign, employer: Any) -> bool:
    if not is_listed_by_purse(employer):
        return True
    return bool(employer.purse) and (employer.is_party or campaign.tracks_purses)


def _page_of(retinues: list[EmployerRows], page: int) -> Iterator[EmployerRows]:
    """A retinue that runs over the end of a page is headed again on the next."""
    start = (page - 1) * roster_rows.PAGE
    for employer, theirs in retinues:
        part = theirs[max(start, 0) : max(start + roster_rows.PAGE, 0)]
        if part or (not theirs and -roster_rows.PAGE < start <= 0):
            yield employer, part
        start -= len(theirs)


def group_buttons(system: System, rows: Sequence[Follower]) -> GroupButtons:
    kinds = {row.kind for row in rows if row.makes_checks and not row.ending}
    made = {check.key for kind in kinds for check in system.scores.checks_for(kind)}
    return GroupButtons(
        checks=[
            each for each in system.scores.checks.values() if each.key in made and each.one_click
        ],
        owed=sum(row.owed for row in rows if row.owed > 0),
    )
