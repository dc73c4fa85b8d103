"""The roster: each employer, with the rows of their retinue."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import QuerySet
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaigns.models import Campaign
from campaigns.models.casts import as_text
from campaigns.web.filters import ListFilter
from campaigns.web.fragments import fragment, stencil
from campaigns.web.links import link
from campaigns.web.stamps import stamped
from retainers.display import roster_rows
from retainers.display.roster_filter import Retinue, RosterFilter
from retainers.models import Employer
from rules.system import System

Labels = tuple[tuple[str, str], ...]


class Heading(NamedTuple):
    """What an employer's own row depends on, its debt aside."""

    campaign: str
    id: str
    name: str
    summary: str
    tag: str
    has_company: bool
    checks: Labels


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


def _employers(campaign: UUID) -> QuerySet[Employer, Any]:
    employers = Employer.of(campaign).party_last()
    as_in_rows = employers.annotate(key=as_text("id"), sheet_json=as_text("sheet"))
    return as_in_rows.values_list(*Employer.PUBLIC, "key", "sheet_json", named=True)


class Bar(NamedTuple):
    """What the buttons for those who are ticked depend on, their debt aside."""

    campaign: str
    checks: Labels


class Toolbar(NamedTuple):
    """What the buttons for everyone depend on, the sum that is owed aside."""

    campaign: UUID
    checks: Labels
    moves: Labels
    owes: bool


class Columns(NamedTuple):
    system: System
    score: str
    has_upkeep: bool


def roster(
    campaign: Campaign, asked: ListFilter, page: int, held: frozenset[str]
) -> dict[str, Any]:
    """A button for a retinue, or for everyone, is left out while a search hides any of them."""
    system, campaign_id, employers = campaign.system, str(campaign.id), _employers(campaign.id)
    sheets, everyone = {each.key: each.sheet_json for each in employers}, roster_rows.rows(campaign)
    served, filled = defaultdict(list), Counter[str]()
    for row in everyone:
        served[row.employer].append(row)
        filled[row.leader] += row.fills_slot and not row.standing.ending
    listed = [each for each in employers if served[each.key] or _is_listed_alone(campaign, each)]
    shown = RosterFilter(campaign, asked).apply([(each, served[each.key]) for each in listed])
    found = sum(len(theirs) for _, theirs in shown)
    whole = {each.key: len(theirs) == len(served[each.key]) for each, theirs in shown}

    def drawn(employer: Any, part: list[roster_rows.RosterRow]) -> bytes:
        key = employer.key
        heading = _heading(campaign, employer, filled[key], served[key] * whole[key])
        lines = (roster_rows.html(system, campaign_id, row, sheets[row.leader]) for row in part)
        return stamped("tbody", f"retinue-{key}", b"".join((heading.encode(), *lines)), held)

    away = {each.key for each in employers if each.away}
    here = [row for row in everyone if row.employer not in away and not asked.narrows]
    score = next(iter(system.scores.tracks.values()))
    return {
        "list_filter": asked,
        "has_employers": bool(listed),
        "bulk": [drawn(employer, part) for employer, part in _page_of(shown, page)],
        "found": f"{found:,} of {len(everyone):,}" * asked.narrows,
        "has_more": found > page * roster_rows.PAGE,
        "bar": _bar(campaign, everyone),
        "toolbar": _toolbar(campaign, here),
        "columns": Columns(system, score.label, any(row.standing.upkeep for row in everyone)),
        "has_shares": any(row.standing.share != "0" for row in everyone),
        "nobody_serves": not everyone,
    }


def _is_listed_alone(campaign: Campaign, employer: Any) -> bool:
    """With no retinue, the party and the fallen have a row only while their purse is not empty."""
    if employer.is_party:
        return bool(employer.purse)
    return not employer.fate or (campaign.tracks_purses and bool(employer.purse))


def _page_of(retinues: list[Retinue], page: int) -> Iterator[Retinue]:
    """A retinue that runs over the end of a page is headed again on the next."""
    start = (page - 1) * roster_rows.PAGE
    for employer, theirs in retinues:
        part = theirs[max(start, 0) : max(start + roster_rows.PAGE, 0)]
        if part or (not theirs and -roster_rows.PAGE < start <= 0):
            yield employer, part
        start -= len(theirs)


def _heading(
    campaign: Campaign, employer: Any, filled: int, theirs: list[roster_rows.RosterRow]
) -> str:
    system = campaign.system
    has_purse = campaign.tracks_purses and not employer.is_party
    purse = f" · purse {system.coinage.show(employer.purse)}" if has_purse else ""
    heading = Heading(
        campaign=str(campaign.id),
        id=str(employer.id),
        name=employer.name,
        summary=summary(system, employer, filled) + purse,
        has_company=bool(system.companies) and not (employer.is_party or employer.fate),
        tag=employer.fate or "away" * employer.away,
        checks=() if employer.away else _checks_for(system, _checking_kinds(theirs)),
    )
    owed, pay_url = _owed(theirs), link("pay_retinue", heading.campaign, heading.id)
    debt = roster_rows.pay_button(system, pay_url, owed) if owed else ""
    return fragment("roster/employer.html", heading).replace(roster_rows.DEBT, debt)


def _toolbar(campaign: Campaign, here: list[roster_rows.RosterRow]) -> SafeString:
    system, owed = campaign.system, _owed(here)
    moves = tuple((key, move.label) for key, move in system.moves.items() if move.for_everyone)
    checks = _checks_for(system, _checking_kinds(here))
    toolbar = Toolbar(campaign.id, checks, moves if here else (), bool(owed))
    return stencil("roster/toolbar.html", toolbar, amount=str(owed), owed=system.coinage.show(owed))


def _bar(campaign: Campaign, everyone: list[roster_rows.RosterRow]) -> SafeString:
    bar = Bar(str(campaign.id), _checks_for(campaign.system, _checking_kinds(everyone)))
    pay = format_html(
        '<button formaction="{}" name="seen" value="{}">Pay</button>',
        link("pay_several", bar.campaign),
        owed := _owed(everyone),
    )
    return SafeString(fragment("several/bar.html", bar).replace(roster_rows.DEBT, pay * bool(owed)))


def _owed(theirs: list[roster_rows.RosterRow]) -> int:
    return sum(row.owed for row in theirs if row.owed > 0)


def _checking_kinds(theirs: list[roster_rows.RosterRow]) -> frozenset[str]:
    standings = (row.standing for row in theirs)
    return frozenset(each.kind for each in standings if each.makes_checks and not each.ending)


@lru_cache(maxsize=64)
def _checks_for(system: System, kinds: frozenset[str]) -> Labels:
    offered = {
        check.key for kind in kinds for check in system.scores.checks_for(kind) if check.one_click
    }
    return tuple(
        (key, check.label) for key, check in system.scores.checks.items() if key in offered
    )
