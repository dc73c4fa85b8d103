"""What a classic game's equipment can name."""

from collections.abc import Iterator, Mapping

from rules.engines.classic.house.field_references import attributes, numbers
from rules.house import equipment
from rules.house.cells import Data
from rules.house.sections import Section


def sections(data: Data) -> Iterator[Section]:
    named = (data["combat"]["armour"], attributes(data), numbers(data), data["tracks"])
    return equipment.sections(data, equipment.SheetParts(*map(_choices, named)))


def _choices(records: Mapping[str, Data]) -> list[tuple[str, str]]:
    return [(key, each["label"]) for key, each in records.items()]
