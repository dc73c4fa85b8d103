"""The cells that say who someone is: their kind, their status and their class."""

import re
from collections.abc import Mapping

from retainers.importing import cells
from retainers.importing.columns import CALLINGS, Heading, squeezed
from rules import limits
from rules.blanks import Blank, Sheet
from rules.refusal import Refusal

EMPLOYER = "employer"


def _by_word(meanings: Mapping[str, str]) -> dict[str, str]:
    return {
        word: key for key, words in meanings.items() for word in (squeezed(key), *words.split())
    }


KINDS = _by_word(
    {
        "retainer": "henchman henchwoman follower",
        "hireling": "torchbearer linkboy porter servant specialist",
        "mercenary": "merc mercenaries troops",
        "animal": "mule donkey pony horse warhorse ox dog wardog mount pet",
        EMPLOYER: "pc playercharacter",
    }
)
_STATUSES = _by_word(
    {
        "serving": "active alive ok healthy hired employed",
        "paid leave": "onleave leave",
        "unpaid leave": "",
        "dead": "died deceased killed slain kia rip",
        "gone": "left quit dismissed fired retired deserted former inactive",
    }
)
PAYDAYS = _by_word({"day": "daily", "week": "weekly", "month": "monthly", "none": ""})
_RANKED = re.compile(
    r"(?P<class>\D+?)[ ,(]*(?:(?<=[ ,(])(?:level|lvl|lv|l)\.? ?)?(?P<level>\d\d?)\)?"
    r"|(?:level|lvl|lv)?\.? ?(?P<level_first>\d\d?)(?:st|nd|rd|th)?(?:[ -]level)?"
    r" (?P<class_after>\D+)",
    re.IGNORECASE,
)


def status(text: str, heading: Heading) -> str | None:
    """A word for it, or yes or no under a heading such as "Alive?"."""
    if (status := _STATUSES.get(squeezed(text))) or heading.name not in _STATUSES:
        return status
    opposite = {"alive": "dead", "active": "gone"}.get(heading.name, "serving")
    return _STATUSES[heading.name] if cells.tick(text) else opposite


def for_blank(text: str, blank: Blank) -> bool | int | str | None:
    """A choice that the game lacks goes to the notes, unless it could never be put right."""
    if not blank.choices:
        return cells.for_blank(text, blank)
    if (chosen := cells.choice(text, blank)) is None and blank.by_the_rules:
        raise Refusal(f"“{text[:40]}” is not {', '.join(label for _, label in blank.choices)}.")
    return chosen


def calling(text: str, blanks: Mapping[str, Blank], sheet: Sheet) -> Sheet | None:
    """Reads "Fighter", "Fighter 2" or "F2". A class that the game lacks is kept as a title."""
    blank = next(blanks[key] for key in CALLINGS if key in blanks)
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
