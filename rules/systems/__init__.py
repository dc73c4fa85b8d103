"""The games that a campaign can be run in. Nothing outside this package knows them by name."""

from functools import cache, lru_cache

from rules.systems.base import System
from rules.systems.classic.book import BOOKS, read_book
from rules.systems.classic.system import Classic


@cache
def system_names() -> dict[str, str]:
    return {key: read_book(key).name for key in BOOKS}


@lru_cache(maxsize=64)
def load_system(key: str, switches: frozenset[str] = frozenset()) -> System:
    return Classic(read_book(key), switches)
