"""A number that a table gives as dice: "3d6", "d6+15", "lowest of 3d6", or just "10"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Annotated, Self

from pydantic import AfterValidator

from rules.dice import Die, roll_dice
from rules.refusal import Refusal

_WRITTEN = re.compile(
    r"(?:(?P<end>lowest|highest)(?P<kept>[1-9])?of)?"
    r"(?P<count>[1-9]\d?)?d(?P<sides>[1-9]\d{0,2})(?P<plus>[+-]\d{1,4})?"
    r"|(?P<fixed>-?\d{1,4})",
    re.ASCII,
)
_KEEPING = re.compile(r"(?P<dice>\d+d\d+)k(?P<end>[hl]?)(?P<kept>\d?)(?P<plus>(?:[+-]\d+)?)")
"""As dice rollers write it: 4d6kh3."""


@dataclass(frozen=True)
class Throw:
    """Some dice and a number to add. Only the faces that are `kept`, in rising order, count."""

    dice: tuple[Die, ...]
    plus: int
    kept: range

    @classmethod
    def parse(cls, text: str) -> Self:
        written = "".join(text.lower().replace("−", "-").split())
        if short := _KEEPING.fullmatch(written):
            end = "lowest" if short["end"] == "l" else "highest"
            written = f"{end}{short['kept']}of{short['dice']}{short['plus']}"
        found = _WRITTEN.fullmatch(written)
        if not found:
            raise Refusal("Write it as 3d6, d6+2, lowest of 3d6, highest 3 of 4d6, or a number.")
        if found["fixed"]:
            return cls((), int(found["fixed"]), range(0))
        count = int(found["count"] or 1)
        kept = int(found["kept"] or 1) if found["end"] else count
        if kept > count:
            raise Refusal(f"It can’t keep {kept} of {count} dice.")
        first = count - kept if found["end"] == "highest" else 0
        dice = (Die(int(found["sides"])),) * count
        return cls(dice, int(found["plus"] or 0), range(first, first + kept))

    def __str__(self) -> str:
        if not self.dice:
            return str(self.plus)
        text = f"{len(self.dice)}d{self.dice[0].sides}" + (f"{self.plus:+}" if self.plus else "")
        if len(self.kept) == len(self.dice):
            return text
        how_many = f" {len(self.kept)}" if len(self.kept) > 1 else ""
        return f"{'highest' if self.kept.start else 'lowest'}{how_many} of {text}"

    def total(self, faces: Sequence[int]) -> int:
        rising = sorted(faces)
        return sum(rising[position] for position in self.kept) + self.plus

    def roll(self, rng: Random) -> int:
        return self.total(roll_dice(self.dice, rng))


def _readable(text: str) -> str:
    try:
        Throw.parse(text)
    except Refusal as refusal:
        raise ValueError(refusal.message) from None
    return text


WrittenThrow = Annotated[str, AfterValidator(_readable)]
"""In a game's file: a text that `Throw.parse` can read."""
OptionalThrow = Annotated[str, AfterValidator(lambda text: text and _readable(text))]
"""The same, or else an empty text."""
