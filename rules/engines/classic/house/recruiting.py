"""Wages and price lists, as a GM edits them."""

from collections.abc import Iterator

from rules.house import cells, common
from rules.house.cells import Data
from rules.house.sections import MappingSection, Section


def sections(data: Data) -> Iterator[Section]:
    periods = ((each, each.capitalize()) for each in ("day", "week", "month"))
    yield common.steps(
        *("wages", "Asking wages and upkeep", "applicants.wage", "level"),
        cells.money("value", "Wage"),
        values=[
            cells.choice("applicants.per", "Wages are by the", periods),
            cells.money("upkeep", "Upkeep a day"),
        ],
    )
    name, wage = cells.text("name", "Who"), cells.money("value", "A month")
    if data["mercenaries"]:
        columns = [
            name,
            cells.number("ac", "Descending AC", -9, 19),
            cells.number("morale", "Morale", -100, 100).on_scale("morale"),
            cells.pairs("monthly", "A month", name, wage, "human: 5 gp; elf: 10 gp"),
        ]
        yield MappingSection(
            key="mercenaries", title="Mercenaries", path="mercenaries", columns=columns
        )
    if data["specialists"]:
        yield MappingSection(
            key="specialists", title="Specialists", path="specialists", columns=[name, wage]
        )
