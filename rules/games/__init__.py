"""The games that a campaign can be run in: one for each TOML file here, whose name is its key."""

import json
import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from pydantic import ConfigDict

from rules.engines import ENGINES
from rules.frozen_model import FrozenModel
from rules.rulebook import Rulebook
from rules.system import System

DEMO_GAME = "osreign"
"""The game of the sample campaign, unless another is asked for."""


class GameFile(FrozenModel):
    """A game's data file. Its other keys are the book that its engine reads."""

    model_config = ConfigDict(extra="allow")

    engine: str
    menu_position: int = 1_000


@cache
def _game_files() -> dict[str, GameFile]:
    """By key, in the order of the menus."""
    found = {
        file.name.removesuffix(".toml"): GameFile(**tomllib.loads(file.read_text(encoding="utf-8")))
        for file in files(__name__).iterdir()
        if file.name.endswith(".toml")
    }
    return {key: found[key] for key in sorted(found, key=lambda k: (found[k].menu_position, k))}


@cache
def system_names() -> dict[str, str]:
    return {key: load_system(key).name for key in _game_files()}


@cache
def open_rulebook(key: str) -> Rulebook[Any]:
    file = _game_files()[key]
    return ENGINES[file.engine](file.model_extra or {})


@lru_cache(maxsize=128)
def load_system(key: str, switches: frozenset[str] = frozenset(), house: str = "{}") -> System:
    """`house` is the campaign's house rules, as JSON."""
    return open_rulebook(key).system(switches, json.loads(house))
