"""Finding a roster's header, and matching its columns to fields."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from string import ascii_uppercase
from typing import NamedTuple

from rules.aliases import JOB_ALIASES, aliases
from rules.field_specs import FieldSpec
from rules.system import System

HEADER_WITHIN = 50
NOTES, IGNORED = "notes_for_the_gm", "ignored"

_OF_ANYONE = {
    "name": (
        "Name",
        "retainer name, hireling name, henchman name, npc name, full name, retainer, hireling, "
        "henchman, follower, npc, retainers, hirelings, henchmen, who, character name, character",
    ),
    "employer": (
        "Employer",
        "hired by, employed by, works for, serves, pc, player character, master, boss, patron, "
        "owner, lord, liege, employer name, pc name, character, leader, player",
    ),
    "leader": ("Led by", "leader"),
    "kind": ("Kind", "type, category"),
    "status": ("Status", "state, fate, alive, active, dead"),
    "heads": ("Head count", "heads, headcount, count, quantity, qty, how many"),
    "class": (
        "Class",
        "calling, cls, class level, class lvl, class and level, level class, lvl class, "
        f"race class, class race, class role, class job, class type, {JOB_ALIASES}",
    ),
    "hp": (
        "Current HP",
        "hp, hit points, hitpoints, health, hits, current wounds, hp current, hp cur",
    ),
    "gear": ("Gear", "equipment, inventory, items, kit, possessions"),
    "character": ("Personality", "description, appearance, quirk, traits"),
    "notes": ("Public notes", "player notes"),
    "gm_notes": ("GM notes", "dm notes, referee notes, notes, note, comments, secrets"),
    "goal": ("Goal", "motivation"),
    "fear": ("Fear", ""),
    "tie": ("Tie to the world", "tie"),
}
_OF_THE_PAID = {
    "wage": ("Wage", "wages, pay, fee, salary, rate, pay rate, wage rate, cost"),
    "per": ("Wage period", "period, per, pay period, pay per, wage per, frequency"),
    "share": (
        "Share",
        "treasure share, loot share, shares, share of treasure, share of the treasure, "
        "share of loot, share of the loot, share of spoils, treasure shares, "
        "loot shares, cut, treasure cut, loot cut",
    ),
    "from_cut": ("Share from the employer’s cut", ""),
    "upkeep": ("Upkeep", "rations cost, maintenance"),
    "pay_scale": ("Pay scale", ""),
    "payday": ("Payday", ""),
    "autopay": ("Paid automatically", ""),
    "owed": ("Owed", "wages owed, pay owed, back pay, arrears, debt"),
}
_ARMOUR_CLASS = "armour class, armor class, aac, dac, ascending ac, descending ac, ac aac"
PERIOD_WORDS = {
    word: period
    for period, words in {
        "day": "day days daily d diem",
        "week": "week weeks weekly wk w",
        "month": "month months monthly mo mon mth",
        "adventure": "adventure expedition delve trip",
        "task": "task job",
    }.items()
    for word in words.split()
}
_BRACKETED = re.compile(r"[(\[].*")


class ColumnMeaning(NamedTuple):
    """A field that a column can fill. `names` are its normalized headings, the likeliest first."""

    label: str
    names: tuple[str, ...]


class ColumnHeading(NamedTuple):
    """A header's cell: "Pay (gp/day)" has the name "pay", a coin and a period."""

    text: str
    name: str = ""
    coin: str = ""
    period: str = ""
    percent: bool = False


class Column(NamedTuple):
    """One column of the file, with the field that it fills."""

    letter: str
    heading: ColumnHeading
    meaning: str

    def __str__(self) -> str:
        return f"{self.letter} ({self.heading.text[:40]})" if self.heading.text else self.letter

    @property
    def title(self) -> str:
        return self.heading.text or f"Column {self.letter}"

    @property
    def key(self) -> str:
        """With its heading, so that a choice made for other text is not applied to this."""
        return f"column_{self.letter}_{normalize_name(self.heading.text)[:30]}"


Filled = list[tuple[Column, str]]
"""The cells of a row that are not empty."""


class HeaderRow(NamedTuple):
    """The header's `position` among the rows, and how many of its headings are `known`."""

    position: int
    known: int


def normalize_name(text: str) -> str:
    """Letters and digits alone, in lower case: how names are compared."""
    return "".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).casefold()))


def synonyms(meanings: Mapping[str, str]) -> dict[str, str]:
    """Each key by its own name, and by each of the words that are listed for it."""
    return {
        word: key
        for key, words in meanings.items()
        for word in (normalize_name(key), *words.split())
    }


def letter(position: int) -> str:
    """A column as a spreadsheet names it: A, B, … AA."""
    first, second = divmod(position, len(ascii_uppercase))
    return (ascii_uppercase[first - 1] if first else "") + ascii_uppercase[second]


@lru_cache(maxsize=16)
def meanings(system: System) -> dict[str, ColumnMeaning]:
    """By key. A score's is "score.KEY", and a sheet's field's is "sheet.KEY"."""
    found: dict[str, ColumnMeaning] = {}
    for key, label, others in _offered(system):
        names = filter(None, map(normalize_name, (label, *others.split(","))))
        found.setdefault(key, ColumnMeaning(label, tuple(names)))
    return found


def _offered(system: System) -> Iterator[tuple[str, str, str]]:
    for key, named in (_OF_ANYONE | (_OF_THE_PAID if system.pay else {})).items():
        yield key, *named
    for key, label in system.switch_labels.items():
        yield key, label, ""
    for key, track in system.scores.tracks.items():
        yield f"score.{key}", track.label, aliases(key)
    for layout in (system.sheets.retainer_layout, system.sheets.employer_layout):
        for spec in layout.by_key.values():
            if spec is not layout.class_field and spec.key not in system.scores.tracks:
                yield sheet_column(spec), spec.label, aliases(spec.key)
    if system.sheets.armour_class:
        yield "ac", "AC", _ARMOUR_CLASS


def sheet_column(spec: FieldSpec | None) -> str:
    """The meaning of the column that fills a field. No column fills one that the game lacks."""
    return f"sheet.{spec.key}" if spec else ""


def heading(text: str, system: System) -> ColumnHeading:
    text = text[:200]
    words = re.findall(r"[^\W_]+", text.casefold())
    # A word such as "d" can be a coin or a period. After "/" or "per" it is the period.
    marked = re.findall(r"(?:/|\bper )\s*([^\W_]+)", text.casefold())
    periods = [word for word in marked if word in PERIOD_WORDS]
    rest = list((Counter(words) - Counter(periods)).elements())
    coins = [word for word in rest if system.coinage.worth_of(word)]
    if len(words) > 1:
        periods += [word for word in rest if word in PERIOD_WORDS and word not in coins]
    units = {*coins, *periods, "per", "a", "in", "percent"} if coins or periods else {"percent"}
    unbracketed = re.findall(r"[^\W_]+", _BRACKETED.sub("", text).casefold())
    name = normalize_name("".join(word for word in unbracketed if word not in units))
    return ColumnHeading(
        text=" ".join(text.split()),
        name=name or ("wage" if coins and periods else ""),
        coin=coins[0] if coins else "",
        period=PERIOD_WORDS[periods[0]] if periods else "",
        percent="%" in text or "percent" in words,
    )


def match_columns(headings: Sequence[ColumnHeading], system: System) -> dict[int, str]:
    """The meaning of each column that has a usual name. No two get the same one."""
    assigned: dict[int, str] = {}
    # A heading's whole text goes first, so that "HP (max)" is not taken for "HP".
    for names in (
        [normalize_name(each.text[:200]) for each in headings],
        [h.name for h in headings],
    ):
        for key, meaning in meanings(system).items():
            matches = [
                (meaning.names.index(name), position)
                for position, name in enumerate(names)
                if name in meaning.names and position not in assigned
            ]
            if matches and key not in assigned.values():
                assigned[min(matches)[1]] = key
    return assigned


def recognised(texts: Sequence[str], system: System) -> dict[int, str]:
    """The meanings that these cells would have as a header."""
    return match_columns([heading(text, system) for text in texts], system)


def is_a_number_sign(heading: ColumnHeading) -> bool:
    return heading.text == "#" or normalize_name(heading.text) in {"no", "nr", "num", "number"}


def meaning_of_numbers(texts: Sequence[str], *, is_first: bool) -> str:
    """Whether a column headed "#" numbers the rows or counts heads. Empty if it could do either."""
    numbers = sorted(int(text.rstrip(".")) for text in texts if re.fullmatch(r"\d{1,9}\.?", text))
    if not numbers:
        return NOTES
    if numbers == list(range(1, len(numbers) + 1)) and len(numbers) != 2:
        return IGNORED
    return "" if is_first and len(set(numbers)) == len(numbers) else "heads"


def find_header(rows: Sequence[Sequence[str]], system: System) -> HeaderRow:
    """The first row that has the most usual names. A lone one counts only in the top row."""
    best, is_first = HeaderRow(-1, 0), True
    for position, row in enumerate(rows[:HEADER_WITHIN]):
        if cells := [cell for cell in row[:200] if cell.strip()]:
            known = len(recognised(cells, system))
            if known > max(best.known, 0 if is_first else 1):
                best = HeaderRow(position, known)
            is_first = False
    return best
