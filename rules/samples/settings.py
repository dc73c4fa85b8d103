"""Where a sample campaign is set, and who is in it."""

import tomllib
from functools import cache
from importlib.resources import files

from rules.frozen_model import FrozenModel


class SampleCharacter(FrozenModel):
    """`nth_class` picks among the game's classes. `charm` runs from 0, average, to 1, the best."""

    name: str
    concept: str = ""
    nth_class: int = 0
    level: int
    charm: float


class SampleServant(FrozenModel):
    """One of the party's own hires. The `wage` is in main coins a day."""

    name: str
    kind: str
    heads: int = 1
    trade: str
    hp: int
    wage: float = 0
    gear: str


class SampleFront(FrozenModel):
    """A threat with a progress clock."""

    name: str
    segments: int
    public: bool = False
    outcome: str


class SampleSetting(FrozenModel):
    """`purse` is what each starts with, and `haul` the least that an expedition brings."""

    name: str
    town: str
    city: str
    purse: int
    haul: int
    deed: str
    expeditions: tuple[str, str, str]
    under_way: str
    foes: str
    finds: tuple[str, ...]
    cast: tuple[SampleCharacter, SampleCharacter, SampleCharacter]
    servants: tuple[SampleServant, ...]
    fronts: tuple[SampleFront, ...]
    note: dict[str, str]


@cache
def sample_setting(game: str) -> SampleSetting:
    """The usual one, with whatever the game's own file here replaces."""
    values: dict[str, object] = {}
    for file in (files(__package__) / "usual.toml", files(__package__) / f"{game}.toml"):
        if file.is_file():
            values |= tomllib.loads(file.read_text(encoding="utf-8"))
    return SampleSetting.model_validate(values)
