"""The rows of the roster.

A row's HTML depends only on its own values and on the rules, so it is kept by those values:
after an act, only the rows that the act changed are drawn again.
"""

import json
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple
from uuid import UUID

from django.db.models import TextField
from django.db.models.functions import Cast
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaigns.models import Campaign
from campaigns.web.links import link
from retainers.loyalty.history import sparkline
from retainers.models import Engagement
from retainers.models.engagements import ON_THE_BOOKS
from retainers.roster.tags import tags
from rules.checks import Situation
from rules.shares import show_share
from rules.systems.base import System
from rules.terms import show_wage
from rules.wording import percent

ROWS_KEPT = 2_000


class Standing(NamedTuple):
    """What the cells of a row depend on, its debt aside. JSON is left as text, to be hashable."""

    retainer: UUID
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
    share: Fraction
    late: bool
    ending: str


class Row(NamedTuple):
    id: UUID
    employer: UUID
    leader: UUID
    fills_slot: bool
    owed: int
    standing: Standing


def _text(column: str) -> Cast:
    return Cast(column, TextField())


def rows(campaign: Campaign) -> Iterable[Row]:
    """Everyone who serves, or is not yet square."""
    found = (
        Engagement.of(campaign)
        .filter(ON_THE_BOOKS)
        .values_list(
            *("id", "employer", "leader", "retainer__fills_slot", "owed"),
            *(
                "retainer",
                "retainer__name",
                "retainer__kind",
                "retainer__status",
                "retainer__absence",
            ),
            *("retainer__heads", "retainer__hp", "retainer__makes_checks"),
            *map(_text, ("retainer__sheet", "retainer__scores", "retainer__trail")),
            *("wage", "per", "share", "late", "ending"),
        )
    )
    return (Row(*row[:5], Standing(*row[5:])) for row in found)


def html(campaign: Campaign, row: Row, leader_sheet: str) -> SafeString:
    system = campaign.system
    before, after = _cells(system, campaign.id, row.id, row.standing, leader_sheet)
    debt = _debt(system, campaign.id, row.id, row.owed, row.standing.late)
    return SafeString(before + debt + after)


@lru_cache(maxsize=ROWS_KEPT)
def _debt(system: System, campaign: UUID, engagement: UUID, owed: int, late: bool) -> str:
    amount = system.coinage.show(abs(owed))
    if owed <= 0:
        return format_html("{}", f"{amount} ahead" if owed else "—")
    return format_html(
        '<button form="quick" formaction="{}" name="seen" value="{}" class="{}">Pay {}</button>',
        link("pay", campaign, engagement),
        owed,
        "late" * late,
        amount,
    )


@lru_cache(maxsize=ROWS_KEPT)
def _cells(
    system: System, campaign: UUID, engagement: UUID, row: Standing, leader_sheet: str
) -> tuple[str, str]:
    """A row's HTML before its debt, and after it."""
    profile = system.retainer_profile(json.loads(row.sheet), row.kind)
    scores = json.loads(row.scores)
    key, track = next(iter(system.tracks_for(row.kind).items()))
    checks = row.makes_checks and not row.ending and key in scores
    context = {
        "id": engagement.hex,
        "url": link("retainer", campaign, row.retainer),
        "name": row.name,
        "title": profile.title + (f" × {row.heads:,}" if row.heads > 1 else ""),
        "tags": [row.ending]
        if row.ending
        else tags(row.status, row.absence, row.hp, profile.hp_max, row.late),
        "former": bool(row.ending),
        "line": profile.line,
        "hp": str(row.hp),
        "hp_max": str(profile.hp_max),
        "hp_url": link("hit_points", campaign, row.retainer),
        "score": track.show(scores[key]) if checks else "",
        "spark": sparkline(track, json.loads(row.trail)) if checks else "",
        "wage": show_wage(row.wage, row.per, system.coinage),
        "share": show_share(row.share) if row.share else "—",
        "check_url": link("check", campaign, row.retainer),
        "checks": _odds(system, row.kind, leader_sheet, row.sheet, row.scores) if checks else (),
        "menu_url": link("retainer_menu", campaign, row.retainer),
    }
    before, _, after = render_to_string("roster/row.html", context).partition("<!--debt-->")
    return before, after


def _odds(
    system: System, kind: str, leader: str, sheet: str, scores: str
) -> list[tuple[str, str, str]]:
    situation = Situation(json.loads(leader), json.loads(sheet), json.loads(scores))
    return [
        (check.key, check.label, percent(check.prepare(situation).chance_of_passing()))
        for check in system.checks_for(kind)
    ]
