"""Rolls at the table, skills and spells, as a GM edits them."""

import re
from collections.abc import Iterator

from rules import limits, spells
from rules.engines.classic.house.combat import numbers_by_level
from rules.engines.classic.house.field_references import attributes
from rules.engines.classic.schema.levels import HIGHEST_LEVEL
from rules.engines.classic.schema.rolls import Skill
from rules.house import cells
from rules.house.cells import Cell, Data
from rules.house.sections import RecordsSection, Section
from rules.numerals import parse_whole
from rules.refusal import Refusal

BY_ATTRIBUTE = (
    ("under", "A d20 at or under the attribute"),
    ("bonus", "A d20 and the attribute’s modifier, against a number"),
)
BY_TABLE = ("table", "A d20 at or over the class’s number")


def sections(data: Data) -> Iterator[Section]:
    yield _rolls(data)
    yield _skills(data)
    yield _spells(data)


def _rolls(data: Data) -> Section:
    names = [(key, each["label"]) for key, each in attributes(data).items()]
    return Section(
        key="rolls",
        title="Rolls at the table",
        hint="Attacks are rolled if sheets show an attack figure or damage: see Fighting figures.",
        values=[
            *_d20("saves", "Saves", (BY_TABLE, *BY_ATTRIBUTE)),
            *_d20("abilities", "Ability checks", BY_ATTRIBUTE),
            cells.checkbox("rolls.attack_naturals", "A 20 always hits, and a 1 always misses"),
            cells.checkbox("rolls.twenty_doubles_dice", "A 20 to hit doubles the damage dice"),
            cells.number("rolls.twenty_adds", "A 20 to hit adds", 0, 100).unsaid_at(0),
            cells.checkbox("rolls.ties_fail", "A total must beat its target, not just reach it"),
            cells.checkbox("rolls.advantage", "Rolls can have advantage"),
            cells.optional_choice("rolls.wounds", "Damage past 0 comes off", names, lapses=True),
            cells.text("rolls.failed_wound_save", "Failing that save gives").when(
                "wounds", *dict(names)
            ),
        ],
        used=lambda now: bool(now["rolls"]["saves"]["method"] or now["combat"]["attacks"]),
    )


def _d20(key: str, label: str, methods: tuple[tuple[str, str], ...]) -> list[Cell]:
    method = cells.optional_choice(f"rolls.{key}.method", label, methods, none="Not rolled")
    target = cells.number(f"rolls.{key}.target", "The usual number", 1, 100)
    naturals = cells.checkbox(f"rolls.{key}.naturals", f"{label}: a 1 or a 20 always decides")
    return [
        method.named(key).on_own_line(),
        target.named(f"{key}_target").when(key, "bonus"),
        naturals.named(f"{key}_naturals").when(key, *dict(methods)),
    ]


def _skills(data: Data) -> Section:
    classes = [(key, each["label"]) for key, each in data["classes"].items()]
    numbers = cells.text("numbers", "Number at level 1, 2…", long=True)
    return RecordsSection(
        key="skills",
        title="Skills",
        hint="A skill passes at or under its number.",
        path="rolls.skills",
        columns=[
            cells.text("label", "Skill"),
            *([cells.several("classes", "Classes", classes)] if classes else []),
            cells.checkbox("everyone", "Everyone"),
            cells.number("die", "Die", 2, 100),
            cells.as_text(numbers, lambda each: " ".join(map(str, each)), _read_numbers),
            cells.checkbox("roll_over", "At or over"),
            cells.checkbox("naturals", "The end faces always decide"),
        ],
        like=Skill(label="", numbers=(50,), everyone=not classes).model_dump(mode="json"),
        may_be_empty=True,
    )


def _read_numbers(typed: str) -> list[int]:
    words = re.findall(r"[^\s,;%]+", typed)
    if not 1 <= len(words) <= HIGHEST_LEVEL:
        raise Refusal(f"Type from 1 to {HIGHEST_LEVEL} numbers.")
    return [parse_whole(word, -limits.SIDES, limits.SIDES) for word in words]


def _spells(data: Data) -> Section:
    table = numbers_by_level("spells", "Level: spells a day", 0, spells.MOST_OF_A_LEVEL, "3: 2 1")
    by_class = [cells.heading("label", "Class"), table] if data["classes"] else []
    return RecordsSection(
        key="spells",
        title="Spells a day",
        hint="Give a class a line for each level, as “3: 2 1” for two spells of level 1 and one of "
        "level 2. Someone with no table has as many spells as you name for them.",
        values=[
            cells.number("rolls.spell_levels", "Highest level of spell", 0, spells.HIGHEST_LEVEL)
        ],
        path="classes",
        columns=by_class,
        is_fixed=True,
        used=lambda now: bool(now["rolls"]["spell_levels"]),
    )


def drop_lost_classes(data: Data) -> None:
    for skill in data["rolls"]["skills"].values():
        skill["classes"] = [name for name in skill["classes"] if name in data["classes"]]
