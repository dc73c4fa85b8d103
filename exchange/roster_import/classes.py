"""Parsing the cells that hold someone's kind and class."""

import re

from exchange.roster_import import cells
from exchange.roster_import.columns import normalize_name, synonyms
from rules import limits
from rules.capabilities.sheets import SheetLayout
from rules.field_specs import FieldSpec, Sheet
from rules.refusal import Refusal

EMPLOYER = "employer"

KINDS = synonyms(
    {
        "retainer": "retainers henchman henchwoman henchmen follower",
        "hireling": "hirelings",
        "mercenary": "merc mercenaries troops",
        "animal": "animals",
        "vehicle": "vehicles",
        EMPLOYER: "pc playercharacter",
    }
)
PAYDAYS = synonyms({"day": "daily", "week": "weekly", "month": "monthly", "none": ""})
_ORDINARY = {"nm", "normalman", "normalhuman", "commoner", "human", "npc", "none"}
_RANKED = re.compile(
    r"(?P<class>\D+?)[ ,(/]*(?:(?<=[ ,(/])(?:level|lvl|lv|l)\.? ?)?(?P<level>\d\d?)"
    r"(?:st|nd|rd|th)?(?:[ -](?:level|lvl))?\)?"
    r"|(?:level|lvl|lv)?\.? ?(?P<level_first>\d\d?)(?:st|nd|rd|th)?(?:[ -]level)?"
    r"(?: ?/ ?| )(?P<class_after>\D+)",
    re.IGNORECASE,
)


def for_field(text: str, spec: FieldSpec) -> bool | int | str | None:
    """A choice that the game lacks goes to the notes, unless it could never be put right."""
    if not spec.choices:
        return cells.for_field(text, spec)
    if (chosen := cells.choice(text, spec)) is None and spec.by_the_rules:
        raise Refusal(f"“{text[:40]}” is not {', '.join(label for _, label in spec.choices)}.")
    return chosen


def is_ranked(text: str) -> bool:
    """Whether it has the shape of a class and its level, in this game or another."""
    return bool(_RANKED.fullmatch(text[: limits.NAME + 20]))


def has_a_class(text: str, layout: SheetLayout) -> bool:
    """Whether it is one of the game's classes, other than that of ordinary folk."""
    spec = layout.class_field
    if ranked := _RANKED.fullmatch(text[: limits.NAME + 20]):
        text = ranked["class"] or ranked["class_after"]
    chosen = cells.abbreviated(text, spec) or cells.choice(text, spec)
    return chosen is not None and not (layout.trade_field and chosen == spec.default)


def is_ordinary(text: str, layout: SheetLayout) -> bool:
    """Whether it is the class that says nothing of someone's trade: "Normal human"."""
    spec, text = layout.class_field, text.rstrip(" 0")
    spellings = (cells.abbreviated(text, spec), cells.choice(text, spec))
    return normalize_name(text) in _ORDINARY or spec.default in spellings


def character_class(text: str, layout: SheetLayout, sheet: Sheet) -> Sheet | None:
    """Reads "Fighter", "Fighter 2" or "F2". A class that the game lacks is kept as a title."""
    spec, level_field, trade_field = layout.class_field, layout.level_field, layout.trade_field
    if level_field and (ranked := _RANKED.fullmatch(text[: limits.NAME + 20])):
        text = ranked["class"] or ranked["class_after"]
        level = cells.for_field(ranked["level"] or ranked["level_first"], level_field)
        if (other := sheet.setdefault(level_field.key, level)) != level:
            raise Refusal(f"This says level {level}, and another column says {other}.")
    if value := cells.abbreviated(text, spec) or for_field(text, spec):
        return {spec.key: value}
    if trade_field and trade_field.key not in sheet:
        return {trade_field.key: cells.words(text)}
    sheet |= layout.unlisted_class()
    return None
