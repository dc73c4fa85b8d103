"""The roster: each employer, with the rows of their retinue."""

from collections import Counter, defaultdict
from functools import lru_cache
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import QuerySet
from django.utils.safestring import SafeString

from campaigns.models import Campaign
from campaigns.prepared import as_text, prepared
from campaigns.web.fragments import fragment
from campaigns.web.links import link
from retainers.models import Employer
from retainers.roster import rows
from rules.systems.base import System


class Heading(NamedTuple):
    """What an employer's own row depends on, its debt aside."""

    campaign: str
    id: str
    name: str
    summary: str
    tag: str
    has_company: bool
    checks: tuple[tuple[str, str], ...]


def summary(system: System, employer: Any, filled: int) -> str:
    """An employer in one line: "Fighter 4 · CHA +3 · 4 of 5 retainers"."""
    if employer.is_party and not system.pays_wages:
        return ""
    if employer.is_party:
        return (
            "paid for evenly"
            if employer.pays_evenly
            else f"fund {system.coinage.show(employer.purse)}"
        )
    profile, capacity = system.employer_profile(employer.sheet), system.capacity(employer.sheet)
    slots = "" if capacity is None else f"{filled} of {capacity} retainers"
    return " · ".join(filter(None, [profile.title, profile.line, slots]))


@prepared
def _employers(campaign: UUID) -> QuerySet[Employer, Any]:
    employers = Employer.of(campaign).order_by("is_party", "rank")
    as_in_rows = employers.annotate(key=as_text("id"), sheet_json=as_text("sheet"))
    return as_in_rows.values_list(*Employer.PUBLIC, "key", "sheet_json", named=True)


def roster(campaign: Campaign) -> dict[str, Any]:
    system, show, campaign_id = campaign.system, campaign.system.coinage.show, str(campaign.id)
    employers = _employers(campaign.id)
    sheets = {employer.key: employer.sheet_json for employer in employers}
    served, filled = defaultdict(list), Counter[str]()
    for row in rows.rows(campaign):
        served[row.employer].append(row)
        filled[row.leader] += row.fills_slot and not row.standing.ending
    retinues, total, all_kinds = [], 0, set[str]()
    for employer in employers:
        theirs = served[employer.key]
        if not theirs and (employer.fate or (employer.is_party and not employer.purse)):
            continue
        owed = sum(row.owed for row in theirs if row.owed > 0)
        kinds = {row.standing.kind for row in theirs if _checks(row) and not employer.away}
        total, all_kinds = total + owed * (not employer.away), all_kinds | kinds
        purse = f" · purse {show(employer.purse)}" if campaign.tracks_purses else ""
        heading = Heading(
            campaign=campaign_id,
            id=str(employer.id),
            name=employer.name,
            summary=summary(system, employer, filled[employer.key])
            + purse * (not employer.is_party),
            has_company=bool(system.companies) and not (employer.is_party or employer.fate),
            tag=employer.fate or "away" * employer.away,
            checks=_checks_for(system, frozenset(kinds)),
        )
        body = "".join(rows.html(system, campaign_id, row, sheets[row.leader]) for row in theirs)
        debt = (
            rows.pay_button(system, link("pay_retinue", campaign_id, heading.id), owed)
            if owed
            else ""
        )
        opening = fragment("roster/employer.html", heading).replace(rows.DEBT, debt)
        retinues.append(SafeString(f'<tbody id="retinue-{employer.key}">{opening}{body}</tbody>'))
    return {
        "retinues": retinues,
        "has_upkeep": any(row.standing.upkeep for theirs in served.values() for row in theirs),
        "has_shares": any(
            row.standing.share != "0" for theirs in served.values() for row in theirs
        ),
        "nobody_serves": not any(served.values()),
        "checks": _checks_for(system, frozenset(all_kinds)),
        "owed": show(total) if total else "",
        "owed_amount": str(total),
        "score_label": next(iter(system.tracks.values())).label,
    }


def _checks(row: rows.Row) -> bool:
    return row.standing.makes_checks and not row.standing.ending


@lru_cache(maxsize=64)
def _checks_for(system: System, kinds: frozenset[str]) -> tuple[tuple[str, str], ...]:
    offered = {check.key for kind in kinds for check in system.checks_for(kind) if check.one_click}
    return tuple((key, check.label) for key, check in system.checks.items() if key in offered)
