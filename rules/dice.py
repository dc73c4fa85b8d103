"""Dice, whether the server rolls them or the GM does."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from random import Random

from rules import limits
from rules.refusal import Refusal
from rules.wording import pluralize

NOTATION = r"^[1-9]\d?d[1-9]\d{0,2}$"


@dataclass(frozen=True)
class Die:
    """One die. With a `sign` of -1, its face is subtracted."""

    sides: int
    label: str = ""
    sign: int = 1
    colour: str = ""

    def __str__(self) -> str:
        return f"{self.label} d{self.sides}".strip()


def parse_dice(notation: str) -> tuple[Die, ...]:
    """The dice of a text that matches `NOTATION`, such as "2d6"."""
    count, sides = notation.split("d")
    return (Die(int(sides)),) * int(count)


def parse_faces(typed: str) -> tuple[int, ...]:
    """Read real dice: "3 4", "3, 4" or "3+4"."""
    words = [word for word in re.split(r"[\s,+;]+|and", typed) if word]
    if len(words) > limits.DICE:
        raise Refusal(f"That is more than the limit of {limits.DICE} dice.")
    if not words or not all(re.fullmatch(r"[0-9]{1,4}", word) for word in words):
        raise Refusal("Type the face of each die with spaces between, such as 3 4.")
    return tuple(map(int, words))


def roll_dice(
    dice: Sequence[Die], rng: Random, typed: Sequence[int] | None = None
) -> tuple[int, ...]:
    """The faces that were typed, if these dice can show them, or else a fresh roll."""
    if typed is None:
        return tuple(rng.randint(1, die.sides) for die in dice)
    if len(typed) != len(dice):
        wanted = ", ".join(map(str, dice))
        raise Refusal(
            f"This roll takes {pluralize(len(dice), 'face')} ({wanted}), not {len(typed)}.", "dice"
        )
    for position, (die, face) in enumerate(zip(dice, typed, strict=True), start=1):
        if not 1 <= face <= die.sides:
            raise Refusal(f"Die {position} is a {die}: it can’t show {face}.", "dice")
    return tuple(typed)


@lru_cache(maxsize=256)
def ways_to_roll(dice: tuple[tuple[int, ...], ...]) -> tuple[tuple[tuple[int, int], ...], int]:
    """For dice with these values on their faces: the ways to roll each sum, and the ways in all."""
    ways = Counter({0: 1})
    for faces in dice:
        so_far, ways = ways, Counter()
        for (total, count), face in product(so_far.items(), faces):
            ways[total + face] += count
    return tuple(sorted(ways.items())), ways.total()
