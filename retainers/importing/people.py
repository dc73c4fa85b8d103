"""The cells that say who someone is: their kind and their class."""

import re
from collections.abc import Mapping

from retainers.importing import cells
from retainers.importing.columns import CALLINGS, by_word, squeezed
from rules import limits
from rules.blanks import Blank, Sheet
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


def for_blank(text: str, blank: Blank) -> bool | int | str | None:
    """A choice that the game lacks goes to the notes, unless it could never be put right."""
    if not blank.choices:
        return cells.for_blank(text, blank)
    if (chosen := cells.choice(text, blank)) is None and blank.by_the_rules:
        raise Refusal(f"“{text[:40]}” is not {', '.join(label for _, label in blank.choices)}.")
    return chosen


def has_a_class(text: str, blanks: Mapping[str, Blank]) -> bool:
    """Whether it is one of the game's classes, other than that of ordinary folk."""
    blank = _calling_blank(blanks)
    if ranked := _RANKED.fullmatch(text[: limits.NAME + 20]):
        text = ranked["class"] or ranked["class_after"]
    chosen = cells.abbreviated(text, blank) or cells.choice(text, blank)
    return chosen is not None and not ("trade" in blanks and chosen == blank.default)


def is_ordinary(text: str, blanks: Mapping[str, Blank]) -> bool:
    """Whether it is the class that says nothing of someone's trade: "Normal human"."""
    blank, text = _calling_blank(blanks), text.rstrip(" 0")
    spellings = (cells.abbreviated(text, blank), cells.choice(text, blank))
    return squeezed(text) in _ORDINARY or blank.default in spellings


def _calling_blank(blanks: Mapping[str, Blank]) -> Blank:
    return next(blanks[key] for key in CALLINGS if key in blanks)


def calling(text: str, blanks: Mapping[str, Blank], sheet: Sheet) -> Sheet | None:
    """Reads "Fighter", "Fighter 2" or "F2". A class that the game lacks is kept as a title."""
    blank = _calling_blank(blanks)
    if "level" in blanks and (ranked := _RANKED.fullmatch(text[: limits.NAME + 20])):
        text = ranked["class"] or ranked["class_after"]
        level = cells.for_blank(ranked["level"] or ranked["level_first"], blanks["level"])
        if sheet.setdefault("level", level) != level:
            raise Refusal(f"This says level {level}, and another column says {sheet['level']}.")
    if value := cells.abbreviated(text, blank) or for_blank(text, blank):
        return {blank.key: value}
    if "trade" in blanks and "trade" not in sheet:
        return {"trade": cells.words(text)}
    sheet |= {} if blank.fault("other") else {blank.key: "other"}
    return None
