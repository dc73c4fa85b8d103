"""What someone holds, as pages show it. It reads only the public fields of items."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from campaigns.models import Campaign
from retainers.models import Item
from retainers.models.items import carrier_of, stack_of
from rules.capabilities.equipment import Load
from rules.items import as_text
from rules.system import System


def gear_text(held: Iterable[Any], heads: int = 1) -> str:
    return as_text(((item.name, item.count) for item in held), heads)


def held_by(campaign: Campaign, people: Collection[Any], *, for_gm: bool) -> dict[Any, list[Any]]:
    """The items of each, by id, in one query."""
    items, ids = Item.of(campaign), [each.id for each in people]
    return items.by_holder(ids) if for_gm else items.public_by_holder(ids)


def gear_texts(campaign: Campaign, retainers: Collection[Any], *, for_gm: bool) -> dict[Any, str]:
    held = held_by(campaign, retainers, for_gm=for_gm)
    return {each.id: gear_text(held[each.id], each.heads) for each in retainers}


def load_of(system: System, person: Any, held: Sequence[Any]) -> Load | None:
    """`person` is a retainer or a character."""
    equipment = system.equipment
    return equipment.load(carrier_of(person), [stack_of(equipment, item) for item in held])
