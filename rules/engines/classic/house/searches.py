"""The sizes of places and the ways to search them, as a GM edits them."""

from collections.abc import Iterator

from rules.capabilities.recruiting import PlaceSize
from rules.engines.classic.house.recruiting_cells import by_size, class_odds, money_or_none, odds
from rules.engines.classic.schema.recruiting import EVERYWHERE, ClassicSource
from rules.house import cells, common
from rules.house.cells import Cell, Data
from rules.house.sections import RecordsSection, Section, Stage
from rules.throws import Throw

FINDS = {
    "all": "Anyone",
    "hirelings": "Only those who do a job",
    "adventurers": "Only adventurers",
    "jobs": "A job, which must be named",
}


def sections(data: Data) -> Iterator[Section]:
    yield RecordsSection(
        key="sizes",
        title="Sizes of place",
        hint="From the smallest to the largest. A place whose size is removed counts as the "
        "nearest one on its side of the line between small and large.",
        stage=Stage.LISTS,
        path="applicants.sizes",
        columns=[
            cells.text("label", "Size"),
            cells.checkbox("large", "Counts as large"),
            cells.number("times", "Times the usual number", 1, 100),
            cells.number("available", "Adventurers to draw a percentage of", 0, 10_000),
        ],
        like=PlaceSize(label="").model_dump(mode="json"),
        check=_forget_removed_sizes,
    )
    yield from _sources(data)
    yield _turnout(data)
    if data["classes"]:
        yield common.steps(
            *("candidate_levels", "Candidates’ levels", "applicants.levels_by_employer"),
            "the party’s best level",
            odds("value", "Odds of level 0, 1, 2…"),
            hint="In place of the odds of each way to search.",
            may_be_empty=True,
        )
    yield common.steps(
        *("competition", "Competition for work", "applicants.competition", "this many rivals"),
        cells.number("value", "Percent of the asking wage", 1),
        hint="It doesn’t move the wage of a job.",
        used=lambda data: set(data["applicants"]["competition"].values()) != {100},
    )


def _forget_removed_sizes(data: Data) -> None:
    rules = data["applicants"]
    tables = [job["number"] for job in rules["jobs"].values()]
    for table in (*tables, *(source["fee"] for source in rules["sources"].values())):
        for size in table.keys() - {EVERYWHERE, *rules["sizes"]}:
            del table[size]


def _sources(data: Data) -> Iterator[Section]:
    levels = [odds("levels", "Odds of level 0, 1, 2…")] if data["classes"] else []
    yield RecordsSection(
        key="sources",
        title="Ways to search",
        hint="One with no price is a single click."
        + (" With no odds, a search for anyone finds people for the jobs." if levels else ""),
        stage=Stage.LISTS,
        path="applicants.sources",
        columns=[
            cells.text("label", "Button"),
            cells.choice("finds", "Looks for", FINDS.items()),
            money_or_none("cost", "Price"),
            cells.throw("days", "Days", may_be_empty=True),
            *levels,
        ],
        like=ClassicSource(label="").model_dump(mode="json"),
    )
    saves = [
        (key, field["label"])
        for key, field in data["fields"].items()
        if field["whose"] != "retainers" and field["type"] in {"attribute", "number"}
    ]
    yield RecordsSection(
        key="source_dice",
        title="Searches’ fees, saves and percentages",
        hint="A fee is in the main coin, and may differ by size, as in “d6; large: d6+15”. "
        "A save is a d20 at or under the employer’s score. "
        "By the week, half come in the first, a quarter in the second and the rest in the third.",
        path="applicants.sources",
        columns=[
            cells.heading("label", "Way"),
            by_size(data, "fee", "A rolled fee", Throw.parse),
            cells.optional_choice("save", "A save spares the price", saves, lapses=True),
            cells.checkbox("by_the_week", "By the week"),
            cells.throw("percent", "Percent who answer", may_be_empty=True),
            cells.number("least_percent", "At least", 0, 100),
        ],
        is_fixed=True,
        used=_has_source_dice,
    )


def _has_source_dice(data: Data) -> bool:
    sources = data["applicants"]["sources"].values()
    return any(each[key] for each in sources for key in ("fee", "save", "by_the_week", "percent"))


def _turnout(data: Data) -> Section:
    values = [cells.throw("applicants.dice", "The usual number who turn up")]
    return Section(
        key="turnout",
        title="Who turns up",
        values=values + (_adventurers(data) if data["classes"] else []),
    )


def _adventurers(data: Data) -> list[Cell]:
    return [
        class_odds(data, "applicants.class_odds", "Odds of each class, where not 1"),
        cells.number_or_none("applicants.demihuman_one_in", "Demihumans are one in"),
        cells.number("applicants.demihuman_chance", "Percent chance of any, if sought", 1, 100),
        cells.checkbox("applicants.bring_gear", "Adventurers bring their own gear"),
    ]
