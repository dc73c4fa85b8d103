"""Any dice, added up: "2d6+1", "3d6-1d4" or "d%"."""

import re
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import Self

from rules import limits
from rules.checks import Chance, CheckResult, PreparedCheck
from rules.dice import Die
from rules.refusal import Refusal
from rules.wording import MINUS, format_number, signed

_DICE = r"[0-9]{0,4}d(?:[0-9]{1,5}|%)"
_TERM = rf"(?:{_DICE}|[0-9]{{1,4}})"
_SUM = re.compile(rf"[+-]?{_TERM}(?:[+-]{_TERM})*")
_AMONG_WORDS = re.compile(rf"(?<![a-z0-9]){_DICE}(?: ?[+-] ?{_TERM})*")


class DiceSum(PreparedCheck):
    """It has a total and no outcomes. The total is never below `least`, if that is given."""

    modifiers = ()

    def __init__(self, dice: Sequence[Die], plus: int = 0, least: int | None = None) -> None:
        if len(dice) > limits.DICE:
            raise Refusal(f"That is more than the limit of {limits.DICE} dice.")
        self.dice, self.plus, self.least = tuple(dice), plus, least
        self.aim = self._written()

    @classmethod
    def parse(cls, typed: str) -> Self:
        text = re.sub(r"\s*([+-])\s*", r"\1", _plain(typed).strip())
        if len(text) > limits.NAME or not _SUM.fullmatch(text):
            raise Refusal("Write it as 2d6+1, 3d6-1d4 or d%.")
        dice: list[Die] = []
        plus = 0
        for mark, term in re.findall(r"([+-]?)([^+-]+)", text):
            sign = -1 if mark == "-" else 1
            if "d" in term:
                dice += _dice(term, sign)
            else:
                plus += sign * int(term)
        return cls(dice, plus)

    @classmethod
    def found_in(cls, words: str) -> Self | None:
        """The first dice of a text such as "kick d4, or bite d3", or else its number."""
        found = _AMONG_WORDS.search(_plain(words))
        try:
            return cls.parse(found[0] if found else words)
        except Refusal:
            return None

    def _written(self) -> str:
        terms = [
            f"{'+' if die.sign > 0 else MINUS}{count if count > 1 else ''}d{die.sides}"
            for die, count in Counter(self.dice).items()
        ]
        plus = signed(self.plus) if self.plus or not terms else ""
        return "".join([*terms, plus]).removeprefix("+")

    def total(self, faces: Sequence[int]) -> int:
        total = self.plus + sum(die.sign * face for die, face in zip(self.dice, faces, strict=True))
        return total if self.least is None else max(total, self.least)

    def ends(self) -> tuple[int, int]:
        """The lowest total and the highest."""
        lowest = [1 if die.sign > 0 else die.sides for die in self.dice]
        highest = [die.sides if die.sign > 0 else 1 for die in self.dice]
        return self.total(lowest), self.total(highest)

    def average(self) -> Fraction:
        """Leaving `least` aside."""
        return self.plus + sum((Fraction(d.sign * (d.sides + 1), 2) for d in self.dice), Fraction())

    def compute_chances(self) -> tuple[Chance, ...]:
        return ()

    def resolve(self, faces: Sequence[int]) -> CheckResult:
        total = self.total(faces)
        reading = f"{signed(self.plus)} =" if self.plus and self.dice else "="
        if list(faces) == [total] and not self.plus:
            reading = ""
        return CheckResult(tuple(faces), reading, str(total), format_number(total), "plain", ())


def _plain(typed: str) -> str:
    return typed.lower().replace(MINUS, "-")


def _dice(term: str, sign: int) -> list[Die]:
    count, _, faces = term.partition("d")
    sides = 100 if faces == "%" else int(faces)
    if not 2 <= sides <= limits.SIDES:
        raise Refusal(f"A die has from 2 to {limits.SIDES:,} sides.")
    if count and not int(count):
        raise Refusal(f"“{term}” is no dice at all.")
    return [Die(sides, MINUS if sign < 0 else "", sign)] * int(count or 1)
