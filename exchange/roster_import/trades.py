"""Guessing the kind of retainer from a trade, and a head count from a name."""

import re
from functools import lru_cache

from exchange.roster_import.columns import normalize_name, synonyms
from exchange.roster_import.questions import ImportQuestion, ImportQuestions, key_for
from rules import limits
from rules.kinds import KINDS
from rules.system import System
from rules.wording import fold_for_search

_TRADES = synonyms(
    {
        "retainer": (
            "henchman henchwoman follower companion acolyte acrobat assassin barbarian bard cleric "
            "druid dwarf elf fighter gnome halfling halfelf halforc illusionist knight mage "
            "magicuser monk paladin ranger rogue sorcerer thief warlock warrior wizard"
        ),
        "hireling": (
            "torchbearer torchboy bearer carrier linkboy porter servant specialist cook guide "
            "groom driver drover teamster muleteer handler trainer labourer laborer valet maid "
            "page scribe sage alchemist armourer armorer blacksmith engineer navigator sailor "
            "oarsman rower spy stablehand"
        ),
        "mercenary": (
            "merc mercenaries troop trooper soldier sellsword manatarms womanatarms guard "
            "guardsman bodyguard militia infantry cavalry foot footman horseman lancer archer "
            "bowman longbowman crossbowman slinger spearman pikeman swordsman halberdier"
        ),
        "animal": (
            "mule donkey pony ponies horse warhorse packhorse packmule ox oxen camel dog wardog "
            "hound mastiff hawk falcon goat mount pet"
        ),
        "vehicle": "cart handcart wagon waggon carriage sled canoe boat longship",
    }
)
_QUALITIES = re.compile(
    r"light|medium|heavy|pack|war|riding|draft|draught|hunting|mounted|torch|lantern|shield|"
    r"hired|veteran|elite|elven|dwarven|orc|goblin|human|the|an?"
)
_NUMBERS = {
    word: number
    for number, word in enumerate(
        ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"), start=2
    )
} | {"twelve": 12, "twenty": 20}
_COUNTED = (
    re.compile(rf"(?P<count>\d{{1,5}}|{'|'.join(_NUMBERS)})(?: ?[x×])? (?P<rest>\D+)", re.I),
    re.compile(r"(?P<rest>\D+?)(?: \(?x| ?\(?×| ?\() ?(?P<count>\d{1,5})\)?", re.I),
)
_OPTIONS = tuple((kind, kind.capitalize()) for kind in KINDS)


def _words(text: str) -> list[str]:
    text = re.sub(r"m[ae]n[- ]at[- ]arms", "manatarms", fold_for_search(text[: limits.NAME]))
    return re.findall(r"[^\W\d]+", re.sub(r"(?<=half)-|(?<=magic)[- ]|(?<=link)[- ]", "", text))


def _kind_of_word(word: str) -> str | None:
    return _TRADES.get(word) or _TRADES.get(re.sub(r"men$", "man", word.removesuffix("s")))


@lru_cache(maxsize=1_024)
def kind_of(trade: str, system: System) -> str | None:
    """By the game's price list, or else by the last word: a "dog handler" is no dog."""
    words = _words(re.sub(r"(?<=\w) ?\(.*", "", trade[: limits.NAME]))
    for troop in system.recruiting.troops.values():
        if normalize_name(troop.label) == "".join(words):
            return troop.kind
    if (ware := system.equipment.find(" ".join(words))) and ware.creature:
        return ware.creature.kind
    return _kind_of_word(words[-1]) if words else None


def in_name(name: str, system: System) -> str:
    """The trade in "Pack mule 2", "Bess the mule" or "Bess (mule)". "Tom Porter" has none."""
    for part in re.split(r"[(,]| the ", name):
        words = _words(part)
        is_all_trade = all(_QUALITIES.fullmatch(word) or _kind_of_word(word) for word in words)
        if is_all_trade and kind_of(part, system):
            return part.strip(" )#0123456789")
    return ""


def question(trade: str, usual: str = "") -> ImportQuestion:
    return ImportQuestion(key_for("kind", trade), f"“{trade[:40]}” counts as", _OPTIONS, usual)


def split_count(text: str) -> tuple[int, str] | None:
    """The count and the rest of "Porters x4", "10 archers" or "Guards (6)"."""
    for pattern in _COUNTED:
        if found := pattern.fullmatch(text[: limits.NAME]):
            count = _NUMBERS.get(found["count"].casefold()) or found["count"]
            if str(count).isdecimal() and 1 < int(count) <= limits.HEADS:
                return int(count), found["rest"]
    return None


def is_a_group(text: str, count: int, questions: ImportQuestions) -> bool:
    """The number may be a label, and the wage may be for them all, so the GM is asked."""
    options = (("group", f"{count:,} heads, each on that wage"), ("one", "One head"))
    asked = ImportQuestion(key_for("heads", text), f"“{text[:40]}” is", options)
    return questions.insist(asked, f"Say whether “{text[:40]}” is a group of {count:,}.") == "group"
