"""The tables that are read by the employer's CHA."""

from collections.abc import Iterator

from rules.house import cells, common
from rules.house.cells import Data
from rules.house.sections import Section


def sections(data: Data) -> Iterator[Section]:
    modifier = cells.number("value", "Modifier", -100, 100)
    yield common.steps("reaction", "CHA’s bonus to rolls", "leadership.reaction", "CHA", modifier)
    yield common.steps(
        *("capacity", "Capacity", "leadership.capacity", "CHA"),
        cells.number("value", "Retainers"),
        values=[
            cells.number("leadership.levels_below", "Levels below the employer, at least", 0, 9),
            cells.checkbox("leadership.capacity_adds_proficiency", "Add the proficiency bonus"),
        ],
    )
