"""Armour, attacks and saves, as a GM edits them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from rules.engines.classic.house.field_references import attributes
from rules.engines.classic.schema.combat import Armour
from rules.engines.classic.schema.levels import HIGHEST_LEVEL
from rules.house import cells
from rules.house.cells import Cell, Data
from rules.house.sections import RecordsSection, Section, Stage, Table, refuse_duplicates
from rules.numerals import parse_whole
from rules.refusal import Refusal

LONGEST_SAVE, HIGHEST_SAVE = 40, 100
SAVES_EXAMPLE = "4: 10 11 12 13 14"
LEVEL = cells.number("name", "Level", 0, HIGHEST_LEVEL)
BONUS = cells.number("value", "Bonus", -100, 100)


def sections(data: Data) -> Iterator[Section]:
    yield _fighting(data)
    yield _armour()
    if data["classes"]:
        yield _attacks()
        yield _saves(data)


def _fighting(data: Data) -> Section:
    hit_points = [] if data["classes"] else [cells.throw("combat.hit_points", "Hit points")]
    proficiency = cells.pairs(
        "combat.proficiency", "Everyone’s bonus, by level", LEVEL, BONUS, "1: 2"
    )
    return Section(
        key="combat",
        title="Fighting figures",
        hint="What a sheet shows of a fight. Leave the damage empty if sheets have none.",
        values=[
            *hit_points,
            cells.text("combat.damage", "Usual damage", may_be_empty=True),
            proficiency.unsaid_at("0: 0"),
            cells.checkbox("combat.attacks", "Show an attack figure"),
            cells.checkbox("combat.saves_by_attribute", "Each attribute is a save").unsaid_at(
                False
            ),
            cells.checkbox("combat.descending", "Lower figures are better").unsaid_at(False),
            cells.number("combat.pivot", "Counting down from", 1, 100).when("descending", True),
        ],
    )


def _armour() -> Section:
    return RecordsSection(
        key="armour",
        title="Armour",
        hint="The first row is for those who wear none. Type each figure so that higher is better, "
        "even if the game shows it the other way. With no rows, sheets have no armour.",
        stage=Stage.LISTS,
        values=[
            cells.text("combat.armour_label", "The figure is called"),
            cells.number("combat.shield", "A shield adds", 0, 100),
        ],
        path="combat.armour",
        columns=[
            cells.text("label", "Armour"),
            cells.number("ac", "Gives (higher is better)", -100, 100),
            cells.number_or_none("most_dex", "Most from an attribute"),
            cells.checkbox("ignores_dex", "Ignores the attribute"),
        ],
        like=Armour(label="", ac=10).model_dump(),
        may_be_empty=True,
        check=_drop_lost_armours,
    )


def _drop_lost_armours(data: Data) -> None:
    """A candidate whose armour has gone arrives with none, and what is sold as it does nothing."""
    armours, equipment = data["combat"]["armour"], data["equipment"]
    for piece in equipment["armour"]:
        if piece["armour"] not in armours:
            piece["armour"] = ""
    for loads in (equipment["loads"], equipment["other_loads"]):
        for burden in ("light_armour", "heavy_armour"):
            loads[burden] = [key for key in loads[burden] if key in armours]
    for kit in (kit for each in data["classes"].values() for kit in each["kits"]):
        if armours and kit["armour"] not in armours:
            kit["armour"] = next(iter(armours))


def _attacks() -> Section:
    return RecordsSection(
        key="attacks",
        title="Attacks by class",
        hint="Each entry is a level, and the bonus to hit from that level on.",
        path="classes",
        columns=[
            cells.heading("label", "Class"),
            cells.pairs("attack", "Level: bonus", LEVEL, BONUS, "1: 0; 4: 2", long=True),
        ],
        is_fixed=True,
        used=lambda now: now["combat"]["attacks"],
    )


@dataclass(frozen=True, kw_only=True)
class SavesSection(RecordsSection):
    """Each class has a number for each of the saves that are named."""

    def revised(self, stored: Table, typed: Table) -> Table:
        """Saves that are only removed take their numbers out of each line that still has them."""
        old = stored["saves"].splitlines()
        new = [name.strip() for name in str(typed.get("saves", "")).splitlines() if name.strip()]
        rows = typed.get("rows", stored["rows"])
        if not (new and set(new) < set(old) and isinstance(rows, list)):
            return typed

        def shortened(line: re.Match[str]) -> str:
            numbers = re.findall(r"[^\s,]+", line[0])
            if len(numbers) != len(old):
                return line[0]
            return "".join(f" {numbers[old.index(name)]}" for name in new)

        def trimmed(row: object) -> object:
            if not (isinstance(row, dict) and isinstance(row.get("saves"), str)):
                return row
            return row | {"saves": re.sub(r"(?<=:)[^;\n]*", shortened, row["saves"])}

        return typed | {"rows": [trimmed(row) for row in rows]}


def _saves(data: Data) -> Section:
    names = [(key, each["label"]) for key, each in attributes(data).items()]
    table = numbers_by_level("saves", "Level: saves", -HIGHEST_SAVE, HIGHEST_SAVE, SAVES_EXAMPLE)
    trained = cells.several("proficient", "Adds everyone’s bonus to", names)
    may_go_by_attribute = names and (
        data["combat"]["saves_by_attribute"] or not data["combat"]["saves"]
    )
    return SavesSection(
        key="saves",
        title="Saves by class",
        hint="Name the saves. Then give each class a line for each level at which they change, "
        "as “4: 10 11 12 13 14”. Remove a name, and its numbers go with it. "
        "With no names, classes have no such saves.",
        values=[cells.lines("combat.saves", "The saves", LONGEST_SAVE, may_be_empty=True)],
        path="classes",
        columns=[
            cells.heading("label", "Class"),
            table,
            *([trained] if may_go_by_attribute else []),
        ],
        is_fixed=True,
        used=lambda now: bool(now["combat"]["saves"] or now["combat"]["saves_by_attribute"]),
        check=_check_saves,
    )


def numbers_by_level(path: str, label: str, least: int, most: int, example: str) -> Cell:
    """A class’s table, with a line of numbers for each level at which they change."""

    def show(table: Data | None) -> str:
        rows = (table or {}).items()
        return "\n".join(f"{level}: {' '.join(map(str, targets))}" for level, targets in rows)

    cell = cells.text(path, label, may_be_empty=True, long=True)
    return cells.as_text(cell, show, lambda typed: _read_lines(typed, least, most, example))


def _read_lines(typed: str, least: int, most: int, example: str) -> Data | None:
    rows = []
    for line in filter(str.strip, re.split("[;\n]", typed)):
        level, colon, targets = line.partition(":")
        if not colon:
            raise Refusal(f"Write each line like this: {example}")
        numbers = [parse_whole(n, least, most) for n in re.findall(r"[^\s,]+", targets)]
        rows.append((parse_whole(level, 0, HIGHEST_LEVEL), numbers))
    refuse_duplicates([level for level, _ in rows])
    return {str(level): numbers for level, numbers in sorted(rows)} or None


def _check_saves(data: Data) -> None:
    names = data["combat"]["saves"]
    refuse_duplicates(names)
    for each in data["classes"].values() if names else ():
        for level, targets in (each["saves"] or {}).items():
            if len(targets) != len(names):
                line = f"The {each['label'].lower()}’s line for level {level}"
                raise Refusal(f"{line} needs one number for each save: {', '.join(names)}.")
