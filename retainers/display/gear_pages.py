"""The panel of one holder's items, and the page of everyone's."""

from fractions import Fraction
from typing import Any, NamedTuple
from uuid import UUID

from campaigns.models import Membership, Place
from campaigns.web.filters import ListFilter, has_all
from retainers.display.items import gear_text, held_by, item_notes, load_of
from retainers.models import Employer, Item, Retainer
from retainers.models.items import Holder, carrier_of, is_someone, stack_of
from retainers.permissions import right_over
from rules.capabilities.equipment import Load
from rules.items import show_weight, with_number
from rules.system import System
from rules.wording import fold_for_search

SHOWS = {"": "Everything", "lent": "What is lent", "loot": "Loot"}
SORTS = {"": "Characters first", "name": "By name"}
MOST_LISTED = 100


class ItemRow(NamedTuple):
    id: UUID
    name: str
    label: str
    notes: list[str]
    weight: str
    in_use: bool
    verb: str
    """The button that takes it up, if it can be worn or wielded."""


class Panel(NamedTuple):
    id: UUID
    name: str
    rows: list[ItemRow]
    load: Load | None
    may_act: bool


class HolderRow(NamedTuple):
    id: UUID
    name: str
    note: str
    gear: str


def panel(member: Membership, holder: Holder) -> Panel:
    """Of the holder it reads only what is public. A player must know of them."""
    campaign = member.campaign
    held = held_by(campaign, [holder], for_gm=member.is_gm)[holder.id]
    is_lent = any(item.lender_id for item in held)
    lenders = dict(Employer.of(campaign).public("id", "name")) if is_lent else {}
    rows = [_row(campaign.system, holder, item, lenders) for item in held]
    rows.sort(key=lambda row: not row.in_use)
    may_act = not member.looking_at and right_over(holder).is_held(member, holder.id)
    return Panel(holder.id, holder.name, rows, load_of(campaign.system, holder, held), may_act)


def _row(system: System, holder: Holder, item: Any, lenders: dict[UUID, str]) -> ItemRow:
    equipment = system.equipment
    stack, verb = stack_of(equipment, item), ""
    weight = stack.weight * stack.number
    if is_someone(holder) and equipment.suits(carrier_of(holder), stack):
        verb = "Wear" if stack.traits.sort == "armour" else "Wield"
    return ItemRow(
        id=item.id,
        name=item.name,
        label=with_number(item.name, item.count),
        notes=item_notes(system, item, lenders),
        weight=_in_units(weight, equipment.unit) if weight and equipment.unit else "",
        in_use=item.in_use,
        verb=verb,
    )


def _in_units(weight: Fraction, unit: str) -> str:
    return f"{show_weight(weight)} {'slot' if weight == 1 and unit == 'slots' else unit}"


def stores(member: Membership, asked: ListFilter) -> dict[str, Any]:
    """Characters in play and places are listed even with nothing, unless the list is narrowed."""
    campaign, words = member.campaign, asked.words
    items = Item.of(campaign).in_play()
    if asked.show:
        items = items.filter(
            **{f"{'lender' if asked.show == 'lent' else 'found_on'}__isnull": False}
        )
    held, rows = items.public_by_holder(), []
    for pk, name, note, heads, is_always_listed in _holders(member):
        found = [e for e in held[pk] if has_all(words, fold_for_search(f"{name} {e.name}"))]
        if found or (is_always_listed and not asked.narrows):
            rows.append(HolderRow(pk, name, note, gear_text(found, heads)))
    if asked.sort:
        rows.sort(key=lambda row: fold_for_search(row.name))
    return {"rows": rows[:MOST_LISTED], "unlisted": len(rows[MOST_LISTED:])}


def _holders(member: Membership) -> list[tuple[UUID, str, str, int, bool]]:
    campaign = member.campaign
    employers = Employer.of(campaign).party_last().public("id", "name", "fate")
    hired = Retainer.of(campaign).ever_hired().public("id", "name", "status", "heads")
    retainers = sorted(hired, key=lambda each: each.status not in Retainer.IN_SERVICE)
    return [
        *((each.id, each.name, each.fate, 1, not each.fate) for each in employers),
        *((each.id, each.name, "place", 1, True) for each in Place.of(campaign).public()),
        *((e.id, e.name, e.status.removeprefix("serving"), e.heads, False) for e in retainers),
    ]
