"""Random names, personalities and motives for applicants in any game."""

import tomllib
from collections.abc import Callable, Sequence
from functools import cache
from importlib.resources import files
from itertools import chain
from random import Random
from typing import Annotated, NamedTuple, TypeVar

from pydantic import AfterValidator

from rules.frozen_model import FrozenModel
from rules.wording import sentence_case

T = TypeVar("T")
USUAL_FOLK = "humans"


class NameTables(FrozenModel):
    """The given and family names of one ancestry."""

    given: tuple[str, ...]
    family: tuple[str, ...]


class Trade(FrozenModel):
    """An ordinary job, with the weapon and gear that come with it."""

    name: str
    weapon: str
    damage: str
    gear: str


class PeopleTables(FrozenModel):
    """What a person is drawn from. Goals, fears and ties are secret. House rules can replace it."""

    names: dict[str, NameTables]
    trades: tuple[Trade, ...]
    looks: tuple[str, ...]
    manners: tuple[str, ...]
    remarks: tuple[str, ...]
    keepsakes: tuple[str, ...]
    goals: tuple[str, ...]
    fears: tuple[str, ...]
    ties: tuple[str, ...]


class Personality(NamedTuple):
    """A generated person. `character` is for reading aloud, and the last three are secret."""

    name: str
    gear: str
    character: str
    goal: str
    fear: str
    tie: str


def _has_a_folder(folk: str) -> str:
    if not (folk.isalpha() and files(__name__).joinpath(folk).is_dir()):
        raise ValueError(f"rules/people has no folder “{folk}”.")
    return folk


Folk = Annotated[str, AfterValidator(_has_a_folder)]
"""The name of a folder here, whose TOML files together make one `PeopleTables`."""


@cache
def default_tables(folk: str = USUAL_FOLK) -> PeopleTables:
    tables: dict[str, object] = {}
    for file in files(__name__).joinpath(folk).iterdir():
        if file.name.endswith(".toml"):
            tables |= tomllib.loads(file.read_text(encoding="utf-8"))
    return PeopleTables.model_validate(tables)


class PersonGenerator:
    """Draws people who are unlike each other, and unlike those described in `known`."""

    def __init__(self, rng: Random, known: str, tables: PeopleTables) -> None:
        self.rng, self.known, self.tables = rng, known, tables

    def trade(self) -> Trade:
        return self._fresh(self.tables.trades, lambda trade: trade.gear)

    def personality(self, kit: str, ancestry: str = "") -> Personality:
        """An ancestry that has no names of its own takes the first that the tables have."""
        names = self.tables.names.get(ancestry) or next(iter(self.tables.names.values()))
        given, family, keepsake, look, manner, remark, *secrets = (
            self._fresh(table, str)
            for table in (
                *(names.given, names.family, self.tables.keepsakes),
                *(self.tables.looks, self.tables.manners, self.tables.remarks),
                *(self.tables.goals, self.tables.fears, self.tables.ties),
            )
        )
        gear = sentence_case(f"{kit}, {keepsake}" if kit else keepsake)
        return Personality(f"{given} {family}", gear, f"{look} {manner} “{remark}”", *secrets)

    def _fresh(self, table: Sequence[T], text: Callable[[T], str]) -> T:
        """An entry that nobody met so far has, as long as there are any."""
        drawn = self.rng.choices(table, k=8)
        unmet = (each for each in chain(drawn, table) if text(each) not in self.known)
        entry = next(unmet, drawn[0])
        self.known += f"\n{text(entry)}"
        return entry
