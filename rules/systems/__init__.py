"""The games that a campaign can be run in. Nothing outside this package knows them by name."""

from functools import cache, lru_cache

from rules.systems.base import System
from rules.systems.blitz import book as blitz
from rules.systems.blitz.system import Blitz
from rules.systems.classic import book as classic
from rules.systems.classic.system import Classic
from rules.systems.ix import book as ix
from rules.systems.ix.system import Ix


@cache
def system_names() -> dict[str, str]:
    return {key: load_system(key).name for key in (*classic.BOOKS, "ix", "blitz")}


@lru_cache(maxsize=64)
def load_system(key: str, switches: frozenset[str] = frozenset()) -> System:
    if key == "ix":
        return Ix(ix.read_book())
    if key == "blitz":
        return Blitz(blitz.read_book(), switches)
    return Classic(classic.read_book(key), switches)
