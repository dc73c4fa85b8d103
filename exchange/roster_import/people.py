"""The cells that say who someone is: their kind and their class."""

import re
from collections.abc import Mapping

from exchange.roster_import import cells
from exchange.roster_import.columns import CALLINGS, by_word, squeezed
from rules import limits
from rules.field_specs import FieldSpec, Sheet
from rules.refusal import Refusal

EMPLOYER = "employer"

KINDS = by_word(
    {
        "retainer": "retainers henchman henchwoman henchmen follower",
        "hireling": "hirelings",
        "mercenary": "merc mercenaries troops",
        "animal": "animals",
        EMPLOYER: "pc playercharacter",
    }
)
PAYDAYS = by_word({"day": "daily", "week": "weekly", "month": "monthly", "none": ""})
_ORDINARY = {"nm", "normalman", "normalhuman", "commoner", "human", "npc", "none"}
_RANKED = re.compile(
    r"(?P<class>\D+?)[ ,(/]*(?:(?<=[ ,(/])(?:level|lvl|lv|l)\.? ?)?(?P<level>\d\d?)\)?"
    r"|(?:level|lvl|lv)?\.? ?(?P<level_first>\d\d?)(?:st|nd|rd|th)?(?:[ -]level)?"
    r"(?: ?/ ?| )(?P<class_after>\D+)",
    re.IGNORECASE,
)


def for_blank(text: str, spec: FieldSpec) -> bool | int | str | None:
    """A choice that the game lacks goes to the notes, unless it could never be put right."""
    if not spec.choices:
        return cells.for_blank(text, spec)
    if (chosen := cells.choice(text, spec)) is None and spec.by_the_rules:
        raise Refusal(f"“{text[:40]}” is not {', '.join(label for _, label in spec.choices)}.")
    return chosen


def has_a_class(text: str, field_specs: Mapping[str, FieldSpec]) -> bool:
    """Whether it is one of the game's classes, other than that of ordinary folk."""
    spec = _calling_blank(field_specs)
    if ranked := _RANKED.fullmatch(text[: limits.NAME + 20]):
        text = ranked["class"] or ranked["class_after"]
    chosen = cells.abbreviated(text, spec) or cells.choice(text, spec)
    return chosen is not None and not ("trade" in field_specs and chosen == spec.default)


def is_ordinary(text: str, field_specs: Mapping[str, FieldSpec]) -> bool:
    """Whether it is the class that says nothing of someone's trade: "Normal human"."""
    spec, text = _calling_blank(field_specs), text.rstrip(" 0")
    spellings = (cells.abbreviated(text, spec), cells.choice(text, spec))
    return squeezed(text) in _ORDINARY or spec.default in spellings


def _calling_blank(field_specs: Mapping[str, FieldSpec]) -> FieldSpec:
    return next(field_specs[key] for key in CALLINGS if key in field_specs)


def character_class(text: str, field_specs: Mapping[str, FieldSpec], sheet: Sheet) -> Sheet | None:
    """Reads "Fighter", "Fighter 2" or "F2". A class that the game lacks is kept as a title."""
    spec = _calling_blank(field_specs)
    if "level" in field_specs and (ranked := _RANKED.fullmatch(text[: limits.NAME + 20])):
        text = ranked["class"] or ranked["class_after"]
        level = cells.for_blank(ranked["level"] or ranked["level_first"], field_specs["level"])
        if sheet.setdefault("level", level) != level:
            raise Refusal(f"This says level {level}, and another column says {sheet['level']}.")
    if value := cells.abbreviated(text, spec) or for_blank(text, spec):
        return {spec.key: value}
    if "trade" in field_specs and "trade" not in sheet:
        return {"trade": cells.words(text)}
    sheet |= {} if spec.fault("other") else {spec.key: "other"}
    return None
