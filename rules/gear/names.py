"""Telling which thing some typed words name, whatever their spelling, number and trimmings."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Generic, NamedTuple, TypeVar

from rules import limits
from rules.wording import fold_for_search

T = TypeVar("T")
NAMES_KEPT = 1_024
_UP_TO_TWELVE = "one two three four five six seven eight nine ten eleven twelve"
NUMBERS = {word: number for number, word in enumerate(_UP_TO_TWELVE.split(), start=1)} | {
    "fifteen": 15,
    "twenty": 20,
    "thirty": 30,
    "forty": 40,
    "fifty": 50,
    "a dozen": 12,
    "two dozen": 24,
}
_NUMBER = "|".join(["[1-9][0-9]{0,3}", *sorted(NUMBERS, key=len, reverse=True)])
_DAYS = {"day": 1, "week": 7, "fortnight": 14}
_SAME_WORDS = {
    "armor": "armour",
    "knive": "knife",
    "stave": "staff",
    "thieve": "thief",
    "ponie": "pony",
    "oxen": "ox",
    "draught": "draft",
    "jewelry": "jewellery",
    "2": "two",
}
_SYNONYMS = (
    ("chain mail", "chain", "mail", "chain armour", "chain mail armour", "hauberk"),
    ("plate mail", "plate", "plate armour", "full plate"),
    ("leather armour", "leather"),
    ("sword", "long sword", "normal sword", "broadsword", "scimitar"),
    ("two-handed sword", "greatsword", "2h sword"),
    ("pole arm", "halberd", "pike", "glaive"),
    ("short bow", "bow"),
    ("crossbow", "light crossbow"),
    ("staff", "quarterstaff"),
    ("club", "cudgel"),
    ("dagger", "knife"),
    ("hand axe", "axe", "hatchet"),
    ("helmet", "helm"),
    ("bolt", "crossbow bolt", "quarrel"),
    ("oil flask", "oil", "lamp oil", "lantern oil"),
    ("rations", "standard rations", "trail rations", "dry rations", "food", "bread", "provisions"),
    ("rope", "hemp rope"),
    ("iron spike", "spike"),
    ("tinder box", "tinder", "flint and steel"),
    ("waterskin", "wineskin"),
    ("thieves’ tools", "lockpicks", "picks and tools"),
    ("riding horse", "horse"),
    ("mule", "pack mule"),
    ("wagon", "waggon"),
)
"""A name stands for the first of its group that a list has, unless the list has that very name."""
_TRIMMING = re.compile(
    r"(?:an?|the|some|his|her|their|spare|old|new|rusty|battered|dented|fine|good|plain|worn"
    r"|magic|magical|enchanted|cursed|silver|silvered|steel|iron|wooden|small|large|hooded"
    r"|(?:suit|set|pair|coil|length|flask|vial|pint|bundle|quiver|case|bag|pouch)s? of"
    r"|[0-9]+[ -]?(?:'|′|ft\.?|foot|feet)(?: of)?) (?=\S)"
)
_NOT_ARMOUR = re.compile(r"(?:silver|wooden|small|large|length of|[0-9].*) (?:chain|plate)s?$")
_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_BONUS = re.compile(r"(?<![^ (])([+-])(10|[1-9])(?![^ ),])")
_PERIOD = re.compile(
    rf"\b(?:for )?(?:(?P<number>{_NUMBER}|an?)[ -])?(?P<period>day|week|fortnight)(?:'s|s'|s)?"
    r"(?: worth)?(?: of)?(?![a-z])"
)
_SPELLED = re.compile(rf"(?i)(?P<number>{_NUMBER}) (?P<rest>\S.*)")
_BRACKETED = re.compile(r"(?P<rest>.*\S) ?\((?P<number>[1-9][0-9]{0,3})\)")
_CONTAINED = re.compile(rf"(?:quiver|case|bundle|bag|pouch) (?:of|with) ({_NUMBER}) (\S.*)")
_AFTERWORD = re.compile(r" (?:of|named|called|wrapped) .*")


def key_of(name: str) -> str:
    """The same for "Long bow" and "longbows"."""
    words = re.findall(r"[^\W_]+", re.sub(r"'s\b", "", fold_for_search(name)))
    singular = (re.sub(r"(?:(?<=ch|sh|ss)|(?<=ox))es$|(?<=\w[^s])s$", "", word) for word in words)
    return "".join(_SAME_WORDS.get(word, word) for word in singular)


def plural(name: str) -> str:
    if name.endswith("s"):
        return name
    return name + ("es" if name.endswith(("ch", "sh", "x")) else "s")


def _number(typed: str) -> int:
    return int(typed) if typed.isdecimal() else NUMBERS.get(fold_for_search(typed), 1)


def split_number(name: str) -> tuple[int, str]:
    """The number and the rest of "six torches" or "Torches (6)". Otherwise 1, and all of it."""
    found = _SPELLED.fullmatch(name) or _BRACKETED.fullmatch(name)
    return (_number(found["number"]), found["rest"]) if found else (1, name)


class Names(Generic[T]):
    """Things by name. A label outranks another name, and that outranks a synonym."""

    def __init__(self, things: Iterable[tuple[T, str, Iterable[str]]]) -> None:
        listed = list(things)
        self._by_key = {key_of(name): thing for thing, _, also in listed for name in also}
        self._by_key |= {key_of(label): thing for thing, label, _ in listed}
        self._by_key.pop("", None)
        self.described = lru_cache(NAMES_KEPT)(self._described)
        """As `get`, but past words that don't change what it is: "an old mule (lame)"."""
        for group in _SYNONYMS:
            keys = [key_of(name) for name in group]
            if known := [self._by_key[key] for key in keys if key in self._by_key]:
                self._by_key = dict.fromkeys(keys, known[0]) | self._by_key

    def get(self, name: str) -> T | None:
        return self._by_key.get(key_of(name))

    def _described(self, text: str) -> T | None:
        return next(filter(None, map(self.get, _plainer(fold_for_search(text)))), None)


def _plainer(text: str) -> Iterator[str]:
    """The text, and then less and less of it."""
    text = " ".join(text[: limits.NAME].split())
    bare = " ".join(_BRACKETS.sub(" ", text).split())
    yield text
    yield from (f"{aside} {bare}" for aside in _BRACKETS.findall(text))
    yield bare
    while (trimming := _TRIMMING.match(bare)) and not _NOT_ARMOUR.match(bare):
        bare = bare[trimming.end() :]
        yield bare


class Description(NamedTuple):
    """Typed words, taken apart. One of what they name is `number` of `name`, or lasts `days`."""

    name: str
    number: int = 1
    days: int = 0
    bonus: int = 0

    @property
    def head(self) -> str:
        """It is "sword" for "sword of the dawn"."""
        return _AFTERWORD.sub("", self.name)


def describe(text: str) -> Description:
    name, days, bonus = fold_for_search(text[: limits.NAME]), 0, 0
    if magic := _BONUS.search(name):
        name, bonus = name[: magic.start()] + name[magic.end() :], int(magic[0])
    if period := _PERIOD.search(name):
        name = name[: period.start()] + name[period.end() :]
        days = _number(period["number"] or "1") * _DAYS[period["period"]]
    name = " ".join(name.split())
    if held := _CONTAINED.search(name):
        return Description(held[2], _number(held[1]), days, bonus)
    if re.match(r"[0-9]+ (?:ft|foot|feet)\b|(?:one|two|2) hand", name):
        return Description(name, 1, days, bonus)
    number, name = split_number(name)
    return Description(name, number, days, bonus)
