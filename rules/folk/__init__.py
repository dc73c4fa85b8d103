"""Names, characters and motives for applicants in any game."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import chain
from random import Random
from typing import NamedTuple, TypeVar

from rules.value import Value

T = TypeVar("T")


class Names(Value):
    given: tuple[str, ...]
    family: tuple[str, ...]


class Trade(Value):
    name: str
    weapon: str
    damage: str
    gear: str


class Folk(Value):
    names: dict[str, Names]
    trades: tuple[Trade, ...]
    looks: tuple[str, ...]
    manners: tuple[str, ...]
    remarks: tuple[str, ...]
    keepsakes: tuple[str, ...]


class Motives(Value):
    goals: tuple[str, ...]
    fears: tuple[str, ...]
    ties: tuple[str, ...]


class Personality(NamedTuple):
    """Named as on a retainer. `character` is for reading aloud; the last three are secret."""

    name: str
    gear: str
    character: str
    goal: str
    fear: str
    tie: str


@cache
def _tables() -> tuple[Folk, Motives]:
    return Folk.read(__name__, "folk.toml"), Motives.read(__name__, "motives.toml")


def usual_folk() -> Folk:
    return _tables()[0]


class Crowd:
    """Draws people who are unlike each other, and unlike those described in `known`."""

    def __init__(self, rng: Random, known: str, folk: Folk | None) -> None:
        self.rng, self.known = rng, known
        self.folk, self.motives = folk or usual_folk(), _tables()[1]

    def trade(self) -> Trade:
        return self._fresh(self.folk.trades, lambda trade: trade.gear)

    def personality(self, kit: str, folk: str = "human") -> Personality:
        names, motives = self.folk.names[folk], self.motives
        given, family, keepsake, look, manner, remark, *secrets = (
            self._fresh(table, str)
            for table in (
                *(names.given, names.family, self.folk.keepsakes),
                *(self.folk.looks, self.folk.manners, self.folk.remarks),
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
