"""Wages and price lists, as a GM edits them."""

from collections.abc import Iterator
from dataclasses import replace

from rules.engines.classic.house import jobs, searches
from rules.engines.classic.house.experience import has_levels
from rules.house import cells, common
from rules.house.cells import Data
from rules.house.sections import Group, MappingSection, Section, in_group


def sections(data: Data) -> Iterator[Section]:
    yield from in_group(Group.CANDIDATES, *searches.sections(data), *jobs.sections(data))
    wages = common.steps(
        *("wages", "Asking wages and upkeep", "applicants.wage", "level"),
        cells.money("value", "Wage"),
        values=[
            cells.choice("applicants.per", "Wages are by the", jobs.PERIODS),
            cells.money("upkeep", "Upkeep a day"),
            cells.checkbox("applicants.wage_is_usual", "Every retainer is paid by this table"),
            cells.checkbox(
                "applicants.mercenaries_monthly", "Mercenaries are paid monthly, food included"
            ),
            cells.checkbox("applicants.mercenaries_stay_home", "Mercenaries stay out of dungeons"),
        ],
    )
    level, asked = wages.columns
    yield replace(wages, columns=[level.only_if(has_levels), asked])
    yield MappingSection(
        key="lifestyles",
        title="Lifestyles",
        hint="They are listed beside the upkeep of an offer.",
        path="applicants.lifestyles",
        columns=[cells.text("name", "Lifestyle"), cells.money("value", "A day").starting("0")],
        may_be_empty=True,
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
