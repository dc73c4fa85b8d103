"""The price list and the rules for loads, as a GM edits them."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from rules import limits
from rules.house import cells
from rules.house.cells import Cell, Data, get_path
from rules.house.sections import Group, MappingSection, Section, in_group, refuse_duplicates
from rules.numerals import parse_whole, read_sum, tidy
from rules.refusal import Refusal

MOST, FINEST = 10_000_000, 10_000
"""The most that anything weighs, and the smallest part of a unit."""
WORN_ON = (
    ("body", "On the body"),
    ("shield", "As a shield"),
    ("head", "On the head"),
    ("beneath", "Under armour"),
    ("animal", "By an animal"),
)
FEW = 9_999
"""The most for a figure that is always small, and so has a narrow box."""
Choices = Sequence[tuple[str, str]]


class SheetParts(NamedTuple):
    """The keys and labels of whatever an engine's sheets have that equipment can name."""

    armours: Choices = ()
    attributes: Choices = ()
    numbers: Choices = ()
    scores: Choices = ()


def sections(data: Data, parts: SheetParts) -> Iterator[Section]:
    other = data.get("switches", {}).get(data["equipment"]["other_switch"])
    yield from in_group(
        Group.GEAR,
        _weapons(),
        _armour(parts),
        _gear(),
        _kits(),
        _animals(parts),
        _vehicles(),
        _weighing(),
        _loads("loads", "Loads and movement", parts),
        *([_loads("other_loads", other["label"], parts)] if other else []),
        _treasure(),
        _time(),
    )


def _weight(path: str = "weight", label: str = "Weight") -> Cell:
    def read(typed: str) -> str:
        weight = read_sum(tidy(typed), asks=False) if typed else Fraction()
        if weight is None or not 0 <= weight <= MOST or weight.denominator > FINEST:
            raise Refusal(f"Type a number from 0 to {MOST:,}, such as 30, 0.5 or 1/6.")
        return str(weight)

    cell = cells.text(path, label, may_be_empty=True)
    return cells.as_text(cell, lambda weight: str(Fraction(weight) or ""), read)


def _count(path: str, label: str, most: int = MOST) -> Cell:
    return cells.number(path, label, 0, most).unsaid_at(0)


def _tick(path: str, label: str) -> Cell:
    return cells.checkbox(path, label).unsaid_at(False)


def _words(path: str, label: str) -> Cell:
    return cells.text(path, label, may_be_empty=True)


def _split(typed: str) -> list[str]:
    return [part.strip() for part in re.split("[,;]", typed) if part.strip()]


def _list(
    part: str, title: str, hint: str, columns: Sequence[Cell], values: Sequence[Cell] = ()
) -> Section:
    """A part of the price list."""
    path = f"equipment.{part}"
    name, price = cells.text("label", "Name"), cells.money("price", "Price").starting("0")
    also = cells.as_text(_words("also", "Also called"), ", ".join, _split)
    return Section(
        key=f"price_list_{part}",
        title=title,
        hint=hint,
        values=values,
        path=path,
        columns=[name, price, *columns, also],
        may_be_empty=True,
        check=lambda data: refuse_duplicates([row["label"] for row in get_path(data, path)]),
    )


def _weapons() -> Section:
    columns = [
        _weight(),
        _words("damage", "Damage"),
        _tick("two_handed", "Two hands"),
        _tick("missile", "Missile"),
    ]
    return _list("weapons", "Weapons", "What is already owned stays as it was bought.", columns)


def _armour(parts: SheetParts) -> Section:
    counts_as = cells.optional_choice("armour", "Counts as", parts.armours, lapses=True)
    field = cells.optional_choice(
        "equipment.armour_field", "What it adds to", parts.numbers, "Armour class", lapses=True
    )
    return _list(
        "armour",
        "Armour for sale",
        "One piece can be worn in each place. What it adds is over anything that it counts as.",
        [
            _weight(),
            cells.choice("worn_on", "Worn", WORN_ON),
            *([counts_as] if parts.armours else []),
            cells.number("adds", "Adds", 0, 20).unsaid_at(0),
        ],
        [field] if parts.numbers else [],
    )


def _gear() -> Section:
    return _list(
        "gear",
        "Gear",
        "Name one of each. The price and weight are for as many as come together. "
        "A lamp names the gear that it burns, and the turns that one of that lasts.",
        [
            cells.number("number", "Comes in", 1, FEW).unsaid_at(1),
            _weight(),
            _tick("petty", "Weightless"),
            _count("light", "Turns of light", FEW),
            _words("fuel", "Burns"),
            _count("food", "Days of food", FEW),
        ],
    )


def _kits() -> Section:
    hint = "List what each holds, with commas between: Backpack, 6 torches, rope."
    return _list("kits", "Kits", hint, [cells.text("gear", "Holds", long=True)])


def _bearing() -> list[Cell]:
    return [
        _count("carries", "Carries"),
        _count("at_most", "At most"),
        _count("move", "Move", FEW),
        cells.number("hit_points", "Hit points", 1, limits.HIT_POINTS),
    ]


def _animals(parts: SheetParts) -> Section:
    def read_saves(typed: str) -> list[int]:
        return [parse_whole(each, -100, 100) for each in re.findall(r"[^\s,]+", typed)]

    score = cells.optional_choice(
        "equipment.morale_score", "Its morale is its starting", parts.scores, lapses=True
    )
    return _list(
        "animals",
        "Animals",
        "Past what it carries, an animal goes at half speed. One that is hired under a name "
        "from this list has these figures.",
        [
            *_bearing(),
            cells.number("ac", "Armour better by", -10, 20).unsaid_at(0),
            cells.number("attack", "To hit", -100, 100).unsaid_at(0),
            _words("damage", "Damage"),
            _words("attacks", "Attacks"),
            cells.as_text(_words("saves", "Saves"), lambda n: " ".join(map(str, n)), read_saves),
            cells.number_or_none("morale", "Morale"),
        ],
        [score] if parts.scores else [],
    )


def _vehicles() -> Section:
    hint = "Past what it carries, a vehicle needs twice the team."
    return _list("vehicles", "Vehicles", hint, _bearing())


def _counts_loads(data: Data) -> bool:
    return bool(data["equipment"]["unit"])


def _weighing() -> Section:
    return Section(
        key="weighing",
        title="Weights",
        hint="With no unit, loads are not counted. What is already owned keeps its figure.",
        values=[
            _words("equipment.unit", "Unit, such as lb or slots"),
            _tick("equipment.in_slots", "Each stack takes whole units"),
            _weight("equipment.unlisted", "Anything unlisted weighs"),
            _count("equipment.coins", "Coins to a unit"),
            _count("equipment.free_coins", "Coins carried for nothing"),
            _count("equipment.feet_to_a_mile", "Move for each mile a day"),
        ],
        used=_counts_loads,
    )


def _by_score(path: str, label: str) -> Cell:
    score, load = cells.number("name", "Score"), cells.number("value", "Load", -MOST, MOST)
    return cells.pairs(path, label, score, load, "3: 25; 9: 60", may_be_empty=True, long=True)


def _loads(key: str, title: str, parts: SheetParts) -> Section:
    path = f"equipment.{key}"
    values = [
        _count(f"{path}.any_gear", "All gear with no weight comes to"),
        _count(f"{path}.characters_add", "A character carries more by"),
        cells.text(f"{path}.overload", "Past the last row, someone"),
        _tick(f"{path}.when_full", "That begins at the limit"),
        _tick(f"{path}.only_treasure", "Only treasure is weighed"),
    ]
    columns = [cells.number("up_to", "Up to", 0, MOST), _rate("move", "Move")]
    if parts.armours:
        columns += [_rate("in_light", "In light armour"), _rate("in_heavy", "In heavy armour")]
        values += [
            _tick(f"{path}.magic_is_lighter", "Magic armour is lighter"),
            cells.several(f"{path}.light_armour", "Light armour", parts.armours),
            cells.several(f"{path}.heavy_armour", "Heavy armour", parts.armours),
        ]
    if parts.attributes:
        columns += [
            _count("per_point", "Plus, for each point", FEW),
            _by_score("by_score", "Plus, by score"),
            _by_score("for_small", "Or, for small folk"),
        ]
        values += [
            cells.optional_choice(
                f"{path}.attribute", "Read by", parts.attributes, lapses=True
            ).unsaid_at(""),
            _words(f"{path}.small_folk", "Small folk, such as halfling"),
            _by_score(f"{path}.allowance", "Added to every row, by score"),
        ]
    return Section(
        key=key,
        title=title,
        hint="From the lightest load to the heaviest. Leave Move empty if the game has no rates.",
        values=values,
        path=f"{path}.bands",
        columns=columns,
        may_be_empty=True,
        check=lambda data: _check_bands(get_path(data, f"{path}.bands")),
    )


def _rate(path: str, label: str) -> Cell:
    return cells.number_or_none(path, label, 0, MOST)


def _check_bands(bands: list[Data]) -> None:
    fixed = [band["up_to"] for band in bands if not (band.get("per_point") or band.get("by_score"))]
    if any(lighter >= heavier for lighter, heavier in pairwise(fixed)):
        raise Refusal("Each row must go up to a heavier load than the one before.")


def _treasure() -> Section:
    return MappingSection(
        key="treasure_weights",
        title="Treasure’s weight",
        hint="For loot that is known by one of these names, as “potion of healing” is.",
        path="equipment.treasure",
        columns=[cells.text("name", "Treasure"), _weight("value")],
        may_be_empty=True,
    )


def _time() -> Section:
    return Section(
        key="turns",
        title="Turns",
        hint="An expedition’s page shows its turns as hours and minutes, unless this is 0.",
        values=[cells.number("equipment.turns_an_hour", "Turns in an hour", 0, 3_600)],
        used=lambda data: bool(data["equipment"]["turns_an_hour"]),
    )
