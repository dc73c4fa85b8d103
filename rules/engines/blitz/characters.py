"""A Character's sheet, and how many they can command."""

from collections.abc import Iterator

from rules.engines.blitz.book import BlitzBook
from rules.engines.blitz.soldiers import SIDES, hit_range
from rules.field_specs import FieldSpec, Sheet
from rules.steps import look_up


def field_specs(book: BlitzBook) -> Iterator[FieldSpec]:
    classes = tuple((key, character_class.label) for key, character_class in book.classes.items())
    ranges = tuple((face, hit_range(face)) for face in range(SIDES, 1, -1))
    yield FieldSpec("class", "Class", classes[0][0], choices=classes)
    yield FieldSpec("level", "Level", 1, 1, 36)
    yield FieldSpec("personal_dice", "Personal dice", 1, 1, 10, hint=book.stand_ins["personal"])
    yield FieldSpec("hits_on", "They hit on", 4, choices=ranges, hint=book.stand_ins["personal"])
    for key, guild in book.guilds.items():
        yield FieldSpec(f"guild_{key}", f"{guild.label} Guild", False)
    yield FieldSpec("performer", "Performer Specialty (Bard Guild)", False)
    yield FieldSpec("fourth_slot", "Fourth Apprentice (Witch, level 9)", False)
    yield FieldSpec("points", "Advancement Points", 0, 0, 9_999, by_the_rules=True)


def may_buy_a_slot(book: BlitzBook, sheet: Sheet) -> bool:
    level = book.classes[sheet["class"]].bought_slot_from
    return level is not None and sheet["level"] >= level


def capacity(book: BlitzBook, sheet: Sheet) -> int:
    bought = bool(sheet["fourth_slot"]) and may_buy_a_slot(book, sheet)
    return look_up(book.classes[sheet["class"]].capacity, sheet["level"]) + bought


def split_cap(book: BlitzBook, sheet: Sheet) -> int:
    return look_up(book.classes[sheet["class"]].split_cap, sheet["level"])


def objection(book: BlitzBook, sheet: Sheet, retainer: Sheet) -> str | None:
    """Why this Character can't lead this Retainer, capacity aside."""
    if retainer["reserve"] and not (character_class := book.classes[sheet["class"]]).has_reserve:
        return f"A Retainer is in the Reserve, and the {character_class.label} has none."
    if (guild := book.guilds.get(retainer["guild"])) and not sheet[f"guild_{retainer['guild']}"]:
        return f"Only a member of the {guild.label} Guild can lead its {guild.retainer}."
    return None
