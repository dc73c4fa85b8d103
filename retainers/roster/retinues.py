"""The roster: each employer, with the rows of their retinue."""

import json
from collections import Counter, defaultdict
from functools import lru_cache
from typing import Any, NamedTuple
from uuid import UUID

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from campaigns.models import Campaign
from campaigns.web.links import link
from retainers.models import Employer
from retainers.roster import rows
from rules.systems.base import System


class Heading(NamedTuple):
    """What an employer's own row depends on."""

    id: UUID
    name: str
    summary: str
    tag: str
    checks: tuple[tuple[str, str], ...]
    owed: str
    owed_amount: str


def summary(system: System, employer: Any, filled: int) -> str:
    """An employer in one line: "Fighter 4 · CHA +3 · 4 of 5 retainers"."""
    if employer.is_party:
        return (
            "paid for evenly"
            if employer.pays_evenly
            else f"fund {system.coinage.show(employer.purse)}"
        )
    profile, capacity = system.employer_profile(employer.sheet), system.capacity(employer.sheet)
    slots = "" if capacity is None else f"{filled} of {capacity} retainers"
    return " · ".join(filter(None, [profile.title, profile.line, slots]))


def roster(campaign: Campaign) -> dict[str, Any]:
    system, show = campaign.system, campaign.system.coinage.show
    employers = list(Employer.of(campaign).order_by("is_party", "rank").public())
    sheets = {employer.id: json.dumps(employer.sheet) for employer in employers}
    served, filled = defaultdict(list), Counter[object]()
    for row in rows.rows(campaign):
        served[row.employer].append(row)
        filled[row.leader] += row.fills_slot and not row.standing.ending
    retinues, total, all_kinds = [], 0, set()
    for employer in employers:
        theirs = served[employer.id]
        if not theirs and (employer.fate or (employer.is_party and not employer.purse)):
            continue
        owed = sum(row.owed for row in theirs if row.owed > 0)
        kinds = {row.standing.kind for row in theirs if _checks(row) and not employer.away}
        total, all_kinds = total + owed * (not employer.away), all_kinds | kinds
        purse = f" · purse {show(employer.purse)}" if campaign.tracks_purses else ""
        heading = Heading(
            id=employer.id,
            name=employer.name,
            summary=summary(system, employer, filled[employer.id])
            + purse * (not employer.is_party),
            tag=employer.fate or "away" * employer.away,
            checks=_checks_for(system, kinds),
            owed=show(owed) if owed else "",
            owed_amount=str(owed),
        )
        body = "".join(rows.html(campaign, row, sheets[row.leader]) for row in theirs)
        opening = f'<tbody id="retinue-{employer.id.hex}">{_heading(campaign.id, heading)}'
        retinues.append(SafeString(f"{opening}{body}</tbody>"))
    return {
        "retinues": retinues,
        "nobody_serves": not any(served.values()),
        "checks": _checks_for(system, all_kinds),
        "owed": show(total) if total else "",
        "owed_amount": str(total),
        "score_label": next(iter(system.tracks.values())).label,
    }


@lru_cache(maxsize=512)
def _heading(campaign: UUID, heading: Heading) -> str:
    urls = {
        "url": link("employer_menu", campaign, heading.id),
        "check_url": link("check_retinue", campaign, heading.id),
        "pay_url": link("pay_retinue", campaign, heading.id),
    }
    return render_to_string("roster/employer.html", heading._asdict() | urls)


def _checks(row: rows.Row) -> bool:
    return row.standing.makes_checks and not row.standing.ending


def _checks_for(system: System, kinds: set[str]) -> tuple[tuple[str, str], ...]:
    offered = {check.key for kind in kinds for check in system.checks_for(kind)}
    return tuple((key, check.label) for key, check in system.checks.items() if key in offered)
