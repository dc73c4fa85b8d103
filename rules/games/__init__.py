"""The games that a campaign can be run in: one for each TOML file here, whose name is its key."""

import json
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from rules.games.game_file import GameFile
from rules.rulebook import Rulebook
from rules.system import System

DEMO_GAME = "osreign"
"""The game of the sample campaign, unless another is asked for."""


@cache
def _game_files() -> dict[str, GameFile]:
    """By key, in the order of the menus."""
    found = [GameFile(file) for file in files(__name__).iterdir() if file.name.endswith(".toml")]
    return {each.key: each for each in sorted(found, key=GameFile.place_in_menu)}


@cache
def system_names() -> dict[str, str]:
    return {key: file.heading.name for key, file in _game_files().items()}


@cache
def open_rulebook(key: str) -> Rulebook[Any]:
    return _game_files()[key].rulebook()


def first_switches(key: str) -> frozenset[str]:
    """Those that a new campaign starts with."""
    return frozenset(name for name, each in load_system(key).switches.items() if each.on_at_first)


@lru_cache(maxsize=128)
def load_system(key: str, switches: frozenset[str] = frozenset(), house: str = "{}") -> System:
    """`house` is the campaign's house rules, as JSON."""
    return open_rulebook(key).system(switches, json.loads(house))
