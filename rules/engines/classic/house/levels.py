"""Levels and the ways of earning XP, as a GM edits them."""

from collections.abc import Iterator
from dataclasses import replace

from rules import limits
from rules.engines.classic.schema.experience import ExperienceRules
from rules.engines.classic.schema.levels import HIGHEST_LEVEL
from rules.house import cells, common
from rules.house.cells import Data
from rules.house.sections import MappingSection, Section, Stage

AWARDS = (("none", "Nothing"), ("monsters", "Monster XP"), ("plain", "An award that you name"))
HIT_POINTS = (
    ("add", "One more hit die is added"),
    ("reroll", "All are rolled again: a higher total stands, or else +1"),
)
MOST_SIDES = 100


def sections(data: Data) -> Iterator[Section]:
    yield _range()
    if data["levels"]["highest"]:
        yield _table(data)
        yield _gains(data)
        yield _figures()
    yield _earning()
    if data["classes"]:
        yield _prime_bonus()
    yield _ancestry_bonus()


def _range() -> Section:
    return Section(
        key="levels",
        title="Levels",
        hint="With a highest level of 0, the game has none.",
        stage=Stage.FIELDS,
        values=[
            cells.number("levels.highest", "Highest level", 0, HIGHEST_LEVEL),
            cells.number("levels.lowest", "Lowest level", 0, 1),
        ],
        used=lambda data: bool(data["levels"]["highest"]),
    )


def _table(data: Data) -> Section:
    hint = "It serves any class that has no table of its own. " if data["classes"] else ""
    return Section(
        key="level_table",
        title="XP for each level",
        hint=f"{hint}With no table, you set levels by hand.",
        values=[
            cells.rising_numbers("levels.xp", "XP for level 2, 3…", HIGHEST_LEVEL - 1),
            cells.number("levels.then_each", "Then for each level", 0, limits.XP // HIGHEST_LEVEL),
        ],
        used=lambda data: bool(data["levels"]["xp"] or data["levels"]["then_each"]),
    )


def _gains(data: Data) -> Section:
    values = [cells.choice("levels.hit_points", "Hit points", HIT_POINTS)]
    if not data["classes"]:
        values.append(cells.number("levels.hit_die", "Sides of the hit die", 0, MOST_SIDES))
    values += [
        _most_hit_dice(),
        cells.checkbox("combat.full_first_die", "Level 1 has the most that its die can give"),
        cells.number("levels.attribute_die", "A die over an attribute raises it", 0, MOST_SIDES),
        cells.number("levels.attributes_chosen", "Attributes raised by choice", 0, MOST_SIDES),
    ]
    if classes := [(key, each["label"]) for key, each in data["classes"].items()][1:]:
        label = "Someone with no class becomes"
        values += [
            cells.optional_choice("levels.first_class", label, classes, "Any", lapses=True),
            cells.number("levels.first_class_at", "At this much XP", 1, limits.XP),
        ]
    return Section(
        key="level_gains",
        title="What a level brings",
        hint="A die is given by its sides, such as 20. With 0 there is no such die or limit.",
        values=values,
    )


def _most_hit_dice() -> cells.Cell:
    cell = cells.number("combat.last_hit_die", "The most hit dice", 0, HIGHEST_LEVEL)
    return replace(cell, show=lambda most, _: most or 0, read=lambda typed, _: typed or None)


def _figures() -> Section:
    level, figure = cells.number("", "Level", 0, HIGHEST_LEVEL), cells.number("", "Figure")
    return MappingSection(
        key="level_figures",
        title="Figures by level",
        hint="The stat line shows each one that is not 0. It holds until the next level listed.",
        path="levels.figures",
        columns=[
            cells.text("name", "Called"),
            cells.pairs("value", "By level", level, figure, "1: 0; 2: 1; 5: 3"),
        ],
        may_be_empty=True,
    )


def _rate(path: str, label: str) -> cells.Cell:
    """It is read as a share is, and shown as 1/10 where a share would be 10%."""
    return replace(cells.share(path, label), show=lambda rate, _: str(rate))


def _earning() -> Section:
    gifts = (
        _rate(f"experience.for_gifts.{kind}", f"For a coin above a {kind}’s wage")
        for kind in ("retainer", "hireling", "mercenary")
    )
    return Section(
        key="earning_xp",
        title="Earning XP",
        hint="Each figure is the XP for one main coin, such as 1 or 1/10. Money above the wage is "
        "a bonus, a share, or a payment of more than is owed.",
        values=[
            _rate("experience.for_treasure", "For a coin of treasure"),
            cells.choice("experience.award", "An expedition also earns", AWARDS),
            cells.share("experience.retainer_part", "A retainer’s part of a character’s XP"),
            *gifts,
        ],
        used=lambda data: ExperienceRules.model_validate(data["experience"]).is_earned,
    )


def _prime_bonus() -> Section:
    return common.steps(
        "prime_bonus",
        "XP bonus for a prime",
        "experience.prime_bonus",
        "a score of",
        cells.number("value", "Bonus %", -100, 100),
        hint="Of two primes the lower counts, unless the book gives that class a rule of its own.",
        used=lambda data: any(data["experience"]["prime_bonus"].values()),
    )


def _ancestry_bonus() -> Section:
    return MappingSection(
        key="ancestry_bonus",
        title="XP bonus by ancestry",
        hint="It is read from a sheet’s text field “Ancestry”, or else from its class.",
        path="experience.ancestry_bonus",
        columns=[cells.text("name", "Ancestry"), cells.number("value", "Bonus %", -100, 100)],
        may_be_empty=True,
    )
