"""The dice of a search for candidates: how many come, when, and at what price."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple, Self

from rules import limits
from rules.dice import Die, roll_dice
from rules.money import Coinage
from rules.refusal import Refusal
from rules.throws import Throw
from rules.wording import pluralize

WEEKS = 3
"""The length of a search whose candidates arrive week by week."""
ROLLS = {
    "save": "The save",
    "fee": "The fee",
    "chance": "The chance of any",
    "number": "How many",
    "days": "The days that it takes",
}
"""All that a search can roll, in order."""

_WITH_CHANCE = re.compile(r"(.*)\(\s*([1-9]\d?|100)\s*%\s*\)\s*", re.ASCII | re.DOTALL)


class Supply(NamedTuple):
    """How many are to be had, and the percentage chance that any are."""

    throw: Throw
    chance: int = 100

    @classmethod
    def parse(cls, text: str) -> Self:
        """As tables print it: "2d6", or "1 (65%)"."""
        if found := _WITH_CHANCE.fullmatch(text):
            return cls(Throw.parse(found[1]), int(found[2]))
        return cls(Throw.parse(text))

    @property
    def is_nobody(self) -> bool:
        return not self.throw.dice and self.throw.plus <= 0


class Save(NamedTuple):
    """A d20 at or under `target` spares the searcher the price."""

    label: str
    target: int


class Arrival(NamedTuple):
    """Some who come together, `wait` days after the search begins."""

    wait: int
    heads: int


class SearchResult(NamedTuple):
    """`working` has a line for each thing that was rolled."""

    arrivals: list[Arrival]
    price: int
    working: list[str]

    @property
    def heads(self) -> int:
        return sum(each.heads for each in self.arrivals)


@dataclass(frozen=True, kw_only=True)
class SearchPlan:
    """One search, before its dice are rolled."""

    supply: Supply
    times: int = 1
    out_of: int | None = None
    """If it is given, the throw is the percentage of this many who answer."""
    least_percent: int = 0
    cost: int = 0
    fee: Throw | None = None
    """In the main coin, in place of `cost`."""
    save: Save | None = None
    days: Throw | None = None
    weeks: int = 0
    """If it is given, they arrive week by week, and the price is for each week."""

    @property
    def dice(self) -> dict[str, tuple[Die, ...]]:
        """Those of the `ROLLS` that it has."""
        dice = {
            "save": (Die(20),) if self.save else (),
            "fee": self.fee.dice if self.fee else (),
            "chance": (Die(100),) if self.supply.chance < 100 else (),
            "number": self.supply.throw.dice,
            "days": self.days.dice if self.days else (),
        }
        return {key: each for key, each in dice.items() if each}

    def price(self, coinage: Coinage) -> str:
        """In words. It is empty for a free search."""
        if self.fee:
            return f"{self.fee} {coinage.main}"
        return coinage.show(self.cost) if self.cost else ""

    def describe(self, coinage: Coinage) -> list[str]:
        """What will be rolled and paid, a line to each."""
        number = str(self.supply.throw)
        if self.out_of is not None:
            number += f" percent of the {self.out_of:,} to be had here"
        number += f", times {self.times} in a place of this size" if self.times > 1 else ""
        chance = self.supply.chance
        number += f", with a {chance}% chance of any" if chance < 100 else ""
        lines = [f"How many: {'nobody, in this place' if self.supply.is_nobody else number}."]
        if price := self.price(coinage):
            price += f" a week, for {pluralize(self.weeks, 'week')}" if self.weeks else ""
            if self.save:
                price += f", unless a d20 is at or under {self.save.label} {self.save.target}"
            lines.append(f"The price: {price}.")
        if self.weeks:
            lines.append("Half come in the first week, a quarter in the second, and then the rest.")
        elif self.days:
            days = f"{self.days} days" if self.days.dice else pluralize(self.days.plus, "day")
            lines.append(f"It takes {days}.")
        return lines

    def roll(
        self, rng: Random, typed: Mapping[str, Sequence[int] | None], coinage: Coinage, week: int
    ) -> SearchResult:
        """`typed` has real dice for any of the `ROLLS`, and `week` is the days in one."""
        rolls = _Rolls({key: self._faces(key, rng, typed.get(key)) for key in ROLLS})
        price, heads = self._paid(rolls, coinage), min(self._heads(rolls), limits.HEADS)
        if self.weeks:
            parts = enumerate(by_week(heads)[: self.weeks], start=1)
            arrivals = [Arrival(number * week, part) for number, part in parts]
        else:
            days = rolls.total("days", self.days) if self.days and heads else 0
            # A search of one day is over on the day that it begins.
            arrivals = [Arrival(days if days > 1 else 0, heads)]
        return SearchResult([each for each in arrivals if each.heads], price, rolls.working)

    def _faces(self, key: str, rng: Random, typed: Sequence[int] | None) -> tuple[int, ...]:
        if typed and key not in self.dice:
            raise Refusal(f"{ROLLS[key]} is not rolled in this search.", dice_name(key))
        try:
            return roll_dice(self.dice.get(key, ()), rng, typed)
        except Refusal as refusal:
            raise Refusal(refusal.message, dice_name(key)) from None

    def _paid(self, rolls: "_Rolls", coinage: Coinage) -> int:
        if self.save:
            (face,) = rolls.faces["save"]
            passes = face <= self.save.target
            rolls.working.append(
                f"The {self.save.label} save {'passes' if passes else 'fails'}: "
                f"{face} against {self.save.target}."
            )
            if passes:
                return 0
        price = max(rolls.total("fee", self.fee), 0) * coinage.unit if self.fee else self.cost
        return price * (self.weeks or 1)

    def _heads(self, rolls: "_Rolls") -> int:
        for face in rolls.faces["chance"]:
            rolls.working.append(f"{ROLLS['chance']} is {self.supply.chance}%: rolled {face}.")
            if face > self.supply.chance:
                return 0
        number = max(rolls.total("number", self.supply.throw), 0)
        if self.out_of is None:
            if self.times > 1:
                rolls.working.append(f"{self.times} times as many come in a place of this size.")
            return number * self.times
        percent = min(max(number, self.least_percent), 100)
        rolls.working.append(f"{percent}% of the {self.out_of:,} to be had here answer.")
        return (self.out_of * percent + 50) // 100


@dataclass
class _Rolls:
    faces: dict[str, tuple[int, ...]]
    working: list[str] = field(default_factory=list)

    def total(self, key: str, throw: Throw) -> int:
        if faces := self.faces[key]:
            self.working.append(f"{ROLLS[key]}, {throw}: rolled {', '.join(map(str, faces))}.")
        return throw.total(faces)


def dice_name(roll: str) -> str:
    """The name of the field in which real dice are typed for one of the `ROLLS`."""
    return "dice" if roll == "number" else f"{roll}_dice"


def by_week(heads: int) -> tuple[int, int, int]:
    """Half, rounded up; a quarter, rounded down but at least one; and the rest."""
    first = (heads + 1) // 2
    second = min(max(heads // 4, 1), heads - first)
    return first, second, heads - first - second
