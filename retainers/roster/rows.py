"""The rows of the roster.

A row's HTML depends only on its own values and on the rules, so it is kept by those values:
after an act, only the rows that the act changed are drawn again.
"""

import json
from fractions import Fraction
from functools import lru_cache
from html import escape
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import QuerySet
from django.template.loader import render_to_string

from campaigns.models import Campaign
from campaigns.prepared import as_text, prepared
from campaigns.web.links import link
from retainers.loyalty.history import sparkline
from retainers.models import Engagement
from retainers.models.engagements import ON_THE_BOOKS
from retainers.roster.tags import tags
from rules.checks import Situation
from rules.shares import show_share
from rules.systems.base import System
from rules.terms import show_wage
from rules.wording import folded, percent

ROWS_KEPT = 1_000
DEBT = "<!--debt-->"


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
    generous: bool


class Row(NamedTuple):
    id: str
    employer: str
    leader: str
    fills_slot: bool
    owed: int
    standing: Standing


class Drawn(NamedTuple):
    """A row's HTML before its debt and after it, and what a search or an order goes by."""

    before: str
    after: str
    pay_url: str
    words: str
    score: int | None
    health: float


@prepared
def _rows(campaign: UUID) -> QuerySet[Engagement, Any]:
    own = ("name", "kind", "status", "absence", "heads", "hp", "makes_checks")
    on_the_books = Engagement.of(campaign).filter(ON_THE_BOOKS)
    return on_the_books.values_list(
        *map(as_text, ("id", "employer", "leader")),
        *("retainer__fills_slot", "owed", as_text("retainer")),
        *(f"retainer__{name}" for name in own),
        *(as_text(f"retainer__{name}") for name in ("sheet", "scores", "trail")),
        *("wage", "per", "upkeep", as_text("share"), "late", "ending", "pay_percent", "generous"),
    )


def rows(campaign: Campaign) -> list[Row]:
    """Everyone who serves, or is not yet square."""
    return [Row._make((*row[:5], Standing._make(row[5:]))) for row in _rows(campaign.id)]


def html(system: System, row: Row, drawn: Drawn) -> str:
    before, after, pay_url = drawn[:3]
    if not system.pays_wages:
        return before
    if row.owed > 0:
        return before + pay_button(system, pay_url, row.owed, row.standing.late) + after
    return before + (escape(f"{system.coinage.show(-row.owed)} ahead") if row.owed else "—") + after


def pay_button(system: System, url: str, owed: int, late: bool = False) -> str:
    """Kept out of the templates, because it is the one thing that each day changes in every row."""
    sends = f'form="quick" formaction="{url}" name="seen" value="{owed}"' + ' class="late"' * late
    return f"<button {sends}>Pay {escape(system.coinage.show(owed))}</button>"


@lru_cache(maxsize=ROWS_KEPT)
def draw(system: System, campaign: str, engagement: str, row: Standing, leader_sheet: str) -> Drawn:
    profile = system.retainer_profile(json.loads(row.sheet), row.kind)
    scores, retainer, share = json.loads(row.scores), str(UUID(row.retainer)), Fraction(row.share)
    (key, track), *others = system.tracks_for(row.kind).items()
    checks = row.makes_checks and not row.ending and key in scores
    context: dict[str, Any] = {
        "id": engagement,
        "url": link("retainer", campaign, retainer),
        "name": row.name,
        "title": profile.title + (f" × {row.heads:,}" if row.heads > 1 else ""),
        "tags": [row.ending]
        if row.ending
        else tags(row.status, row.absence, row.hp, profile.hp_max, row.late),
        "former": bool(row.ending),
        "line": profile.line,
        "hp": str(row.hp),
        "hp_max": str(profile.hp_max),
        "hp_url": link("hit_points", campaign, retainer),
        "score": track.show(scores[key]) if checks else "",
        "other_scores": [(each.label, each.show(scores[name])) for name, each in others if checks],
        "pays_wages": system.pays_wages,
        "hp_label": system.hp_label,
        "spark": sparkline(track, json.loads(row.trail)) if checks else "",
        "wage": show_wage(row.wage, row.per, system.coinage, row.pay_percent),
        "upkeep": system.coinage.show(row.upkeep) if row.upkeep else "",
        "share": show_share(share) if share else "—",
        "check_url": link("check", campaign, retainer),
        "checks": _odds(system, row, leader_sheet) if checks else (),
        "menu_url": link("retainer_menu", campaign, retainer),
    }
    before, _, after = render_to_string("roster/row.html", context).partition(DEBT)
    return Drawn(
        before,
        after,
        pay_url=link("pay", campaign, UUID(engagement)),
        words=folded(" ".join((row.name, profile.title, row.kind, *context["tags"]))),
        score=scores[key] if checks else None,
        health=row.hp / profile.hp_max,
    )


def _odds(system: System, row: Standing, leader: str) -> list[tuple[str, str, str]]:
    generous = row.generous and system.rewards_generous_terms
    employer, sheet, scores = map(json.loads, (leader, row.sheet, row.scores))
    situation = Situation(employer, sheet, scores, generous_terms=generous)
    return [
        (check.key, check.label, percent(check.prepare(situation).chance_of_passing()))
        for check in system.checks_for(row.kind)
        if check.one_click
    ]
