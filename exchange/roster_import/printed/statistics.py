"""Finding the labelled figures in a stat block: "AC 4 [15]", "12 STR" or "Dam 1-6"."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from exchange.roster_import.armour import BOTH_WAYS
from exchange.roster_import.columns import PERIOD_WORDS, normalize_name
from rules.aliases import aliases
from rules.system import System

AC, HP, HIT_DICE, DAMAGE, MORALE = "AC", "HP", "HD", "Damage", "Morale"
THAC0, TO_HIT, CLASS, OTHER = "THAC0", "Attack bonus", "Class", ""
ARMOUR, MOST_ARMOUR = "Armour", 3
"""What comes off damage in some games. In others a higher figure is an AC by that name."""
OPENERS = {AC, HP, HIT_DICE}
"""Every stat block has one of these."""
ATTRIBUTES = ("STR", "INT", "WIS", "DEX", "CON", "CHA")
DICE = r"\d{0,2}d\d{1,3}(?: ?[-+] ?(?:\d{0,2}d\d{1,3}|\d{1,2}(?! ?[x×d])))?(?!\w)"

_GAP = r"[ \t]?[:=.]?\s{0,3}"
_SIGNED = r"[-+]?\d{1,4}(?!\d|d\d)"
_MODIFIERS = r"(?: \([-+]\d\)|(?: [-+]\d){2})?"
_NUMBERED = {
    HP: "hp, h.p., hit points, hit protection",
    ARMOUR: "armour, armor",
    MORALE: "ml, mor, morale",
    **{name: aliases(name.lower()) for name in (*ATTRIBUTES, "WIL")},
}
"""Labels that may stand before their number or after it."""
_WORDED = {
    AC: (r"A?AC|Armou?r Class", rf"{_SIGNED}(?: ?(?:\[ ?-?\d\d? ?\]|\(-?\d\d?\)|/-?\d\d?))?"),
    HIT_DICE: ("HD|Hit Dice", r"(?:[½¼]|\d\d?(?:/\d|d\d\d?)?)(?: ?[-+] ?\d\d?)?\**"),
    THAC0: ("THAC[0OØ]", r"\d\d?(?: ?[\[(][-+]?\d\d?[\])])?"),
    TO_HIT: ("B?AB|Attack Bonus|To hit", r"[-+]?\d\d?(?!\d|d\d)"),
    DAMAGE: (
        r"Damage(?:/Attack| per attack)?|Dam|Dmg|(?-i:D)(?= \d[-d]| d\d|:)",
        rf"{DICE}|\d\d?-\d\d?|\d\d?(?= ?(?:[,;\n]|$))",
    ),
    CLASS: ("Class(?= ?:)", r"[^,;.\n()]{1,40}"),
    "Gear": ("(?:Gear|Equipment|Items|Possessions|Inventory)(?= ?:)", r"[^;\n]+"),
    "Share": ("(?:Treasure )?Share(?= ?:)", r"(?:[^,;.\n]|\.\d){1,20}"),
}
_SAVES = r"(?:SV|Saves?(?: As)?|Saving Throws?)"
_KEPT = (
    r"(?:Saving Throws|Skills) \w{1,20} [-+]\d\d?(?:, \w{1,20} [-+]\d\d?)*",
    rf"{_SAVES}{_GAP}(?:[DWPBRS] ?\d\d?[ ,]*){{5}}(?:\([^()]*\))?",
    rf"{_SAVES}{_GAP}[\w-]+:? ?\d*",
    r"(?:# ?ATT?|Att|Atk|(?:No\. of )?Attacks?|MV|Move(?:ment)?|Speed|XP|NA)(?=[ :.]+(?:\d|d\d))",
    r"(?-i:AL|TT|Alignment)(?=:? \w)|(?:Att|Atk|Attacks?|Alignment)(?=:)",
)
"""What marks a line as statistics, and is left for the notes with any figures in it."""
_TABLE = re.compile(
    r"(?i)\bSTR\W+DEX\W+CON\W+INT\W+WIS\W+CHA\W+" + r"(\d\d?)(?: ?\([-+]?\d\))?[\s|]*" * 6
)
_INITIALS = re.compile(
    r"\bS:? ?(\d\d?)[,; ]+I:? ?(\d\d?)[,; ]+W:? ?(\d\d?)[,; ]+D:? ?(\d\d?)[,; ]+"
    r"Co?:? ?(\d\d?)[,; ]+C[Hh]:? ?(\d\d?)"
)


class Statistic(NamedTuple):
    """A figure, the heading of its column, and where it is printed."""

    heading: str
    value: str
    start: int
    end: int


def spell_out_attributes(text: str) -> str:
    """Fifth edition prints them as a table, and B/X by their initials."""
    order = ("STR", "DEX", "CON", "INT", "WIS", "CHA")
    for pattern, names in ((_TABLE, order), (_INITIALS, ATTRIBUTES)):
        ending = "\n" if pattern is _TABLE else ""
        labelled = ", ".join(rf"{name} \g<{n}>" for n, name in enumerate(names, start=1))
        text = pattern.sub(labelled + ending, text)
    return text


class StatisticFinder:
    """Knows the usual labels, and those of one game's own numbers."""

    def __init__(self, system: System) -> None:
        numbered = [*_numbers_of(system), *_NUMBERED.items()]
        spellings = [(word.strip(), name) for name, words in numbered for word in words.split(",")]
        self.headings = {normalize_name(word): name for word, name in reversed(spellings)}
        words = sorted({word for word, _ in spellings if len(word) > 1}, key=len, reverse=True)
        label = rf"(?:{'|'.join(map(re.escape, words))})(?![^\W\d])"
        coin, period = r"\d[\d,.]{0,12} ?[^\W\d]{1,12}", "|".join(PERIOD_WORDS)
        worded = (
            rf"(?:{labels}){_GAP}(?P<worded{n}>{value})"
            for n, (labels, value) in enumerate(_WORDED.values())
        )
        shapes = (
            *_KEPT,
            *worded,
            rf"(?:(?:Wage|Fee|Cost|Pay){_GAP})?(?P<wage>{coin}(?: ?/ ?| per | an? )(?:{period})\b)",
            rf"(?P<label>{label}){_GAP}(?P<after>{_SIGNED}(?:/\d+|%)?){_MODIFIERS}",
            # In "Fighter 1 HP 6" the 1 is no hit point: the run of pairs ends with a number.
            rf"(?P<before>\d{{1,4}}) ?(?P<unit>{label})(?=(?: \d+ ?{label}){{0,12}}(?! ?:? ?\d))",
        )
        self.pattern = re.compile(rf"(?<![\w/])(?:{'|'.join(shapes)})", re.IGNORECASE)

    def find(self, text: str) -> list[Statistic]:
        return [self._statistic(found) for found in self.pattern.finditer(text)]

    def _statistic(self, found: re.Match[str]) -> Statistic:
        start, end = found.span()
        if label := found["label"] or found["unit"]:
            heading = self.headings.get(normalize_name(label), OTHER)
            value = found["after"] or found["before"]
            is_ac = heading == ARMOUR and value.isdecimal() and int(value) > MOST_ARMOUR
            return Statistic(AC if is_ac else heading, value, start, end)
        if found["wage"]:
            return Statistic("Wage", found["wage"], start, end)
        for n, heading in enumerate(_WORDED):
            if value := found[f"worded{n}"]:
                kept = _one_armour_class(value) if heading == AC else value
                return Statistic(heading, kept.strip(" ."), start, end - len(value) + len(kept))
        return Statistic(OTHER, "", start, end)


@lru_cache(maxsize=16)
def finder_for(system: System) -> StatisticFinder:
    return StatisticFinder(system)


def _numbers_of(system: System) -> Iterator[tuple[str, str]]:
    """The XP in a stat block is what it is worth to defeat them, so that is left for the notes."""
    for key, track in system.scores.tracks.items():
        yield track.label, f"{track.label},{aliases(key)}"
    for spec in system.sheets.retainer_fields:
        if type(spec.default) is int and normalize_name(spec.label) != "xp":
            yield spec.label, f"{spec.label},{aliases(spec.key)}"


def _one_armour_class(text: str) -> str:
    """In "15 (11)" the second figure is for another occasion, and not the other way to count."""
    figures = re.findall(r"[-+]?\d+", text)
    return text if sum(map(int, figures)) in (BOTH_WAYS, BOTH_WAYS + 1) else figures[0]
