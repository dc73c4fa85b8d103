"""The parts of the roster that have changed since a browser was sent it."""

from collections.abc import Collection
from typing import Any
from uuid import UUID

from django.db.models import Model, Q

from campaigns.acts.changes import ADDED, Changes, changes_since
from campaigns.models import Campaign, Roll
from retainers.display import roster, roster_rows, sidebar
from retainers.display.roster import Retinue
from retainers.display.roster_rows import RosterRow
from retainers.models import Employer, Engagement, Item, Retainer, Ruling

MOST_ROWS = 200
IN_PLACE: dict[type[Model], Collection[str]] = {
    Retainer: {
        *("name", "status", "absence", "heads", "hp", "sheet", "history"),
        *("scores", "picks", "counted", "trail", "shown_score"),
        *("fight", "notes", "gm_notes", "level_gains", "level_days"),
        *("conditions", "spells", "unwounded"),
    },
    Engagement: {
        *("owed", "earned", "paid", "due", "due_since", "late"),
        *("timeline", "wages_posted", "upkeep_posted", "generous", "aggrieved"),
    },
    Employer: {"purse", "company"},
    Item: {ADDED, *Item.columns()},
    Ruling: {ADDED, "open", "answer"},
    Roll: {ADDED, "revealed"},
}
"""What shows only in the parts that roster/changes.html draws, and puts no row in another place.

A change to anything else has the whole roster sent.
"""


def changed_parts(campaign: Campaign, revision: int) -> dict[str, Any] | None:
    """The context of roster/changes.html, or None if the whole roster must be sent.

    It is for a GM's roster with no search, filter or order.
    """
    changes = changes_since(campaign, revision)
    if changes is None or len(changes) > MOST_ROWS or not changes.are_within(IN_PLACE):
        return None
    rows, accounts = _changed_rows(campaign, changes), changes.ids(Engagement)
    # One who has left is listed only while their account is not square.
    if not accounts <= {row.id for row in rows if not row.ending}:
        return None
    employers = changes.ids(Employer) | {row.employer_id for row in rows if row.id in accounts}
    headings = _headings(campaign, employers)
    if any(roster.is_listed_by_purse(each.employer) and not each.rows for each in headings):
        return None
    rulings = sidebar.latest_rulings(campaign) if _show_in_rulings(campaign, changes) else None
    return {
        "rows": rows,
        "headings": headings,
        "owed": Engagement.of(campaign).owed_in_all() if accounts else None,
        "rulings": rulings,
        "entries": sidebar.recent_acts(campaign),
    }


def _show_in_rulings(campaign: Campaign, changes: Changes) -> bool:
    """A ruling names its retainer, and its answers say what is owed and how many there are."""
    if changes.ids(Ruling) or changes.columns(Retainer) & {"name", "heads"}:
        return True
    moves_odds = changes.columns(Retainer) & {"scores", "sheet"}
    if moves_odds and Ruling.of(campaign).open().requests().exists():
        return True
    accounts = changes.ids(Engagement)
    return bool(accounts) and Ruling.of(campaign).open().filter(engagement__in=accounts).exists()


def _changed_rows(campaign: Campaign, changes: Changes) -> list[RosterRow]:
    changed = Q()
    if engagements := changes.ids(Engagement):
        changed |= Q(pk__in=engagements)
    if retainers := changes.ids(Retainer):
        changed |= Q(retainer__in=retainers)
    # An open ruling can be a mood, which moves the odds.
    if campaign.system.scores.moods and (rulings := changes.ids(Ruling)):
        changed |= Q(retainer__in=Ruling.objects.filter(pk__in=rulings).values("retainer"))
    return roster_rows.rows(campaign, changed) if changed else []


def _headings(campaign: Campaign, ids: set[UUID]) -> list[Retinue]:
    """An employer's own row adds up those whom they employ, and those whom they lead."""
    if not ids:
        return []
    followers = roster_rows.followers(campaign, ids)
    served, filled = roster.by_employer(followers), roster.slots_filled(followers)
    return [
        Retinue(
            employer=each,
            summary=roster.summary(campaign.system, each, filled[each.id]),
            buttons=roster.group_buttons(campaign.system, served[each.id]),
            rows=served[each.id],
        )
        for each in Employer.of(campaign).filter(pk__in=ids).public()
    ]
