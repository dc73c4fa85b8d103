"""Random names, personalities and motives for applicants in any game."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import chain
from random import Random
from typing import NamedTuple, TypeVar

from rules.frozen_model import FrozenModel

T = TypeVar("T")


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
    """The tables for what anyone can see of a person. House rules can replace them."""

    names: dict[str, NameTables]
    trades: tuple[Trade, ...]
    looks: tuple[str, ...]
    manners: tuple[str, ...]
    remarks: tuple[str, ...]
    keepsakes: tuple[str, ...]


class MotiveTables(FrozenModel):
    """The tables for a person's secret goal, fear and tie."""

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


@cache
def _tables() -> tuple[PeopleTables, MotiveTables]:
    return PeopleTables.read(__name__, "people.toml"), MotiveTables.read(__name__, "motives.toml")


def default_tables() -> PeopleTables:
    return _tables()[0]


class PersonGenerator:
    """Draws people who are unlike each other, and unlike those described in `known`."""

    def __init__(self, rng: Random, known: str, tables: PeopleTables | None) -> None:
        self.rng, self.known = rng, known
        self.tables, self.motives = tables or default_tables(), _tables()[1]

    def trade(self) -> Trade:
        return self._fresh(self.tables.trades, lambda trade: trade.gear)

    def personality(self, kit: str, ancestry: str = "human") -> Personality:
        names, motives = self.tables.names[ancestry], self.motives
        given, family, keepsake, look, manner, remark, *secrets = (
            self._fresh(table, str)
            for table in (
                *(names.given, names.family, self.tables.keepsakes),
                *(self.tables.looks, self.tables.manners, self.tables.remarks),
                *(motives.goals, motives.fears, motives.ties),
            )
        )
        gear = f"{kit[0].upper()}{kit[1:]}, {keepsake}"
        return Personality(f"{given} {family}", gear, f"{look} {manner} “{remark}”", *secrets)

    def _fresh(self, table: Sequence[T], text: Callable[[T], str]) -> T:
        """An entry that nobody met so far has, as long as there are any."""
        drawn = self.rng.choices(table, k=8)
        unmet = (each for each in chain(drawn, table) if text(each) not in self.known)
        entry = next(unmet, drawn[0])
        self.known += f"\n{text(entry)}"
        return entry
