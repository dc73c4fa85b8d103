"""The rows of the roster.

A row's HTML depends only on its own values and on the rules, so it is kept by those values:
after an act, only the rows that the act changed are drawn again.
"""

from fractions import Fraction
from functools import lru_cache
from html import escape
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import QuerySet
from django.utils.safestring import SafeString
from pydantic_core import from_json

from campaigns.models import Campaign
from campaigns.models.casts import as_text
from campaigns.web.fragments import stencil
from campaigns.web.links import link
from retainers.actions import trials
from retainers.display.score_history import sparkline
from retainers.display.tags import tags
from retainers.models import Engagement
from rules.capabilities.sheets import Profile
from rules.checks import Check, Situation
from rules.shares import show_share
from rules.system import System
from rules.terms import show_wage
from rules.wording import percent

PAGE = 600
ROWS_KEPT = PAGE + 200
DEBT = "<!--debt-->"
ROW = "roster/row.html"


class Standing(NamedTuple):
    """What the cells of a row depend on, its debt aside. JSON and ids are left as text."""

    retainer: str
    name: str
    kind: str
    status: str
    absence: str
    heads: int
    hp: int
    makes_checks: bool
    sheet: str
    scores: str
    trail: str
    wage: int
    per: str
    upkeep: int
    share: str
    late: bool
    ending: str
    pay_percent: int
    circumstances: trials.Circumstances


class RosterRow(NamedTuple):
    id: str
    employer: str
    leader: str
    fills_slot: bool
    owed: int
    standing: Standing


class Shape(NamedTuple):
    """Which parts a row has. `scores` and `checks` are counts."""

    former: bool
    tags: tuple[str, ...]
    pays_wages: bool
    has_upkeep: bool
    scores: int
    checks: int


def _rows(campaign: UUID) -> QuerySet[Engagement, Any]:
    own = ("name", "kind", "status", "absence", "heads", "hp", "makes_checks")
    on_the_books = Engagement.of(campaign).on_the_books()
    return on_the_books.values_list(
        *map(as_text, ("id", "employer", "leader")),
        *("retainer__fills_slot", "owed", as_text("retainer")),
        *(f"retainer__{name}" for name in own),
        *(as_text(f"retainer__{name}") for name in ("sheet", "scores", "trail")),
        *("wage", "per", "upkeep", as_text("share"), "late", "ending", "pay_percent"),
        *("generous", "retainer__fight"),
    )


def rows(campaign: Campaign) -> list[RosterRow]:
    """Everyone who serves, or is not yet square."""
    moods = trials.stored_moods(campaign)
    found = []
    for *row, generous, fight in _rows(campaign.id):
        theirs = moods.get(UUID(row[5]), ()) if moods else ()
        circumstances = trials.circumstances(campaign.today, generous, fight, theirs)
        found.append(RosterRow._make((*row[:5], Standing._make((*row[5:], circumstances)))))
    return found


def html(system: System, campaign: str, row: RosterRow, leader_sheet: str) -> bytes:
    before, after, pay_url = _cells(system, campaign, row.id, row.standing, leader_sheet)
    if not system.pay:
        return before
    if row.owed > 0:
        debt = pay_button(system, pay_url, row.owed, row.standing.late)
    else:
        debt = f"{_shown(system, -row.owed)} ahead" if row.owed else "—"
    return before + debt.encode() + after


@lru_cache(maxsize=256)
def _shown(system: System, amount: int) -> str:
    return escape(system.coinage.show(amount))


def tags_of(row: Standing, profile: Profile) -> list[str]:
    if row.ending:
        return [row.ending]
    return tags(row.status, row.absence, row.hp, profile.hp_max, row.late, row.heads)


def pay_button(system: System, url: str, owed: int, late: bool = False) -> str:
    """Kept out of the templates, because it is the one thing that each day changes in every row."""
    sends = f'form="quick" formaction="{url}" name="seen" value="{owed}"' + ' class="late"' * late
    return f"<button {sends}>Pay {_shown(system, owed)}</button>"


@lru_cache(maxsize=ROWS_KEPT)
def _cells(
    system: System, campaign: str, engagement: str, row: Standing, leader_sheet: str
) -> tuple[bytes, bytes, str]:
    """A row's HTML before its debt and after it, and the URL that pays the debt."""
    profile = system.sheets.retainer_profile(from_json(row.sheet), row.kind)
    scores, retainer, share = from_json(row.scores), str(UUID(row.retainer)), Fraction(row.share)
    (key, track), *others = system.scores.tracks_for(row.kind).items()
    is_scored = row.makes_checks and not row.ending and key in scores
    check_url = link("check", campaign, retainer)
    buttons = [
        stencil(f"{ROW}#check", None, url=check_url, key=check.key, label=check.label, chance=odds)
        for check, odds in (_odds(system, row, leader_sheet) if is_scored else ())
    ]
    other_scores = (
        stencil(f"{ROW}#other_score", each.label, score=each.show(scores[name]))
        for name, each in others * is_scored
    )
    shape = Shape(
        former=bool(row.ending),
        tags=tuple(tags_of(row, profile)),
        pays_wages=bool(system.pay),
        has_upkeep=bool(row.upkeep),
        scores=(1 + len(others)) * is_scored,
        checks=len(buttons),
    )
    before, _, after = stencil(
        ROW,
        shape,
        id=engagement,
        url=link("retainer", campaign, retainer),
        name=row.name,
        title=profile.title + (f" × {row.heads:,}" if row.heads > 1 else ""),
        line=profile.line,
        hp=str(row.hp),
        hp_max=str(profile.hp_max),
        hp_label=system.sheets.hp_label,
        hp_url=link("hit_points", campaign, retainer),
        score=track.show(scores[key]) if is_scored else "",
        score_label=track.label,
        other_scores=SafeString("".join(other_scores)),
        spark=sparkline(track, from_json(row.trail)) if is_scored else "",
        wage=show_wage(row.wage, row.per, system.coinage, row.pay_percent),
        upkeep=system.coinage.show(row.upkeep),
        share=show_share(share) if share else "—",
        checks=SafeString("".join(buttons)),
        menu_url=(
            link("debt_menu", campaign, UUID(engagement))
            if row.ending
            else link("retainer_menu", campaign, retainer)
        ),
    ).partition(DEBT)
    return before.encode(), after.encode(), link("pay", campaign, UUID(engagement))


def _odds(system: System, row: Standing, leader: str) -> list[tuple[Check, str]]:
    employer, sheet, scores = map(from_json, (leader, row.sheet, row.scores))
    situation = Situation(employer, sheet, scores)
    return [
        (check, percent(row.circumstances.prepare(system, check, situation).chance_of_passing()))
        for check in system.scores.checks_for(row.kind)
        if check.one_click
    ]
