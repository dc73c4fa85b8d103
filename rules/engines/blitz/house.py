"""What a GM can change in Blitz Eternal."""

from collections.abc import Iterator

from rules.engines.blitz.soldiers import SIDES
from rules.house import cells, common, events
from rules.house.cells import Data
from rules.house.sections import Group, RecordsSection, Section, Stage, in_group


def _no_longer_stand_ins(data: Data) -> None:
    data["stand_ins"]["combos"] = "What a Set, a Straight and a Blitz do is for the table."


def sections(data: Data) -> Iterator[Section]:
    yield common.name()
    yield common.rulings()
    yield common.conditions()
    yield Section(
        key="combos",
        group=Group.COMBAT,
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
        group=Group.LEVELS,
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
        group=Group.COMBAT,
        stage=Stage.LISTS,
        title="Roles",
        path="roles",
        columns=[
            cells.text("label", "Role"),
            cells.number("hits_on", "Hits on", 2, SIDES),
            cells.number("speed", "Speed", 0, 99),
        ],
        is_fixed=True,
    )
    yield _picks(data)
    yield from in_group(Group.SCORES, *common.tracks(data, widest=0))
    yield common.coins()
    yield from in_group(Group.CANDIDATES, *common.candidates(data))
    yield from events.sections(data, without=("level_gained", "short_share"))


def _picks(data: Data) -> Section:
    roles = ((key, each["label"]) for key, each in data["roles"].items())
    return RecordsSection(
        key="picks",
        title="Picks",
        hint="The book’s picks keep their effect, whatever you call them. "
        "One that you add is shown on the sheet, for the table to apply. "
        "A reminder follows the Retainer’s name after a hit.",
        group=Group.COMBAT,
        path="picks",
        columns=[
            cells.text("label", "Pick"),
            cells.text("text", "What it does"),
            cells.number("most", "Times", 1, 9),
            cells.optional_choice("role", "Only for", roles, "Any role", stored_as=None),
            cells.text("reminder", "Reminder", may_be_empty=True),
        ],
        reserved=data["guilds"].keys(),
    )
