"""What a GM can change in Blitz Eternal."""

from collections.abc import Iterator

from rules.engines.blitz.soldiers import SIDES
from rules.house import cells, common
from rules.house.cells import Data
from rules.house.sections import RecordsSection, Section


def _no_longer_stand_ins(data: Data) -> None:
    data["stand_ins"]["combos"] = "What a Set, a Straight and a Blitz do is for the table."


def sections(data: Data) -> Iterator[Section]:
    yield common.name()
    yield common.rulings()
    yield Section(
        key="combos",
        title="Combos",
        values=[
            cells.number("combos.set", "Alike, for a Set", 2, 10),
            cells.number("combos.straight", "In a row, for a Straight", 2, SIDES),
        ],
        check=_no_longer_stand_ins,
    )
    level, most = cells.number("name", "Level", 1, 36), cells.number("value", "How many", 0, 30)
    yield RecordsSection(
        key="classes",
        title="Command",
        hint="Each entry is a level, and what holds from that level on.",
        values=[cells.number("chain", "Squares in a link of the chain", 1)],
        path="classes",
        columns=[
            cells.text("label", "Class"),
            cells.pairs("capacity", "Command Capacity", level, most, "1: 3; 5: 4"),
            cells.pairs("split_cap", "Split Cap", level, most, "1: 2; 5: 3"),
        ],
        is_fixed=True,
    )
    yield RecordsSection(
        key="roles",
        title="Roles",
        path="roles",
        columns=[
            cells.text("label", "Role"),
            cells.number("hits_on", "Hits on", 2, SIDES),
            cells.number("speed", "Speed", 0, 99),
        ],
        is_fixed=True,
    )
    yield from common.tracks(data, widest=0)
    yield common.coins()
    yield from common.candidates()
