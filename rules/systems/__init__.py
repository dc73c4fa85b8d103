"""The games that a campaign can be run in. Nothing outside this package knows them by name."""

import json
from functools import cache, lru_cache
from typing import Any

from rules.systems.base import System
from rules.systems.blitz import book as blitz
from rules.systems.blitz import house as blitz_house
from rules.systems.blitz.system import Blitz
from rules.systems.classic import book as classic
from rules.systems.classic import house as classic_house
from rules.systems.classic.system import Classic
from rules.systems.ix import book as ix
from rules.systems.ix import house as ix_house
from rules.systems.ix.system import Ix
from rules.systems.rulebook import Rulebook


@cache
def system_names() -> dict[str, str]:
    return {key: load_system(key).name for key in (*classic.BOOKS, "ix", "blitz")}


@cache
def open_rulebook(key: str) -> Rulebook[Any]:
    if key == "ix":
        return Rulebook(ix.read_book(), lambda book, switches: Ix(book), ix_house.sections)
    if key == "blitz":
        return Rulebook(blitz.read_book(), Blitz, blitz_house.sections)
    return Rulebook(classic.read_book(key), Classic, classic_house.sections)


@lru_cache(maxsize=128)
def load_system(key: str, switches: frozenset[str] = frozenset(), house: str = "{}") -> System:
    """`house` is the campaign's house rules, as JSON."""
    return open_rulebook(key).system(switches, json.loads(house))
