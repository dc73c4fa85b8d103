"""What someone holds, as pages show it. It reads only the public fields of items."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any
from uuid import UUID

from campaigns.models import Campaign
from retainers.models import Item
from retainers.models.items import carrier_of, is_someone, stack_of
from rules.capabilities.equipment import Load
from rules.items import as_text
from rules.system import System
from rules.wording import signed


def gear_text(held: Iterable[Any], heads: int = 1) -> str:
    return as_text(((item.name, item.count) for item in held), heads)


def held_by(campaign: Campaign, people: Collection[Any], *, for_gm: bool) -> dict[Any, list[Any]]:
    """The items of each, by id, in one query."""
    items, ids = Item.of(campaign), [each.id for each in people]
    return items.by_holder(ids) if for_gm else items.public_by_holder(ids)


def gear_texts(campaign: Campaign, retainers: Collection[Any], *, for_gm: bool) -> dict[Any, str]:
    held = held_by(campaign, retainers, for_gm=for_gm)
    return {each.id: gear_text(held[each.id], each.heads) for each in retainers}


def load_of(system: System, holder: Any, held: Sequence[Any]) -> Load | None:
    equipment = system.equipment
    if not is_someone(holder):
        return None
    return equipment.load(carrier_of(holder), [stack_of(equipment, item) for item in held])


def item_notes(system: System, item: Any, lenders: Mapping[UUID, str]) -> list[str]:
    """Such as "wielded", "d8" and "lent by Aldric"."""
    traits, notes = stack_of(system.equipment, item).traits, []
    if item.in_use:
        notes.append("worn" if traits.sort == "armour" else "wielded")
    if traits.damage and traits.sort == "weapon":
        notes.append(traits.damage)
    if traits.bonus and signed(traits.bonus) not in item.name:
        notes.append(signed(traits.bonus))
    if item.lender_id:
        notes.append(f"lent by {lenders[item.lender_id].replace('The party', 'the party')}")
    if item.found_on_id:
        notes.append("loot")
    return notes
