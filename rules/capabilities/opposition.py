"""Two sides that roll against each other, once or over the rounds of a contest."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from rules.checks import CheckResult, PreparedCheck
from rules.field_specs import FieldSpec, Sheet

Side = Literal["first", "second"]
SIDES: tuple[Side, Side] = ("first", "second")
"""The first starts it, and the second defends."""


class OpposedCheck(NamedTuple):
    """Each side's roll, ready for its dice, and its exact odds of winning."""

    rolls: Mapping[Side, PreparedCheck]
    odds: Mapping[Side, Fraction]


class Opposition(ABC):
    """A game's opposed checks."""

    pool_fields: tuple[FieldSpec, ...]
    usual_pool: Mapping[str, int]
    """What a form starts each side with."""
    dice_label: str
    dice_hint: str
    read_dice: Callable[[str], Sequence[int]]
    rule: str
    """Who wins, in a sentence."""
    caveat: str
    score_label: str
    """What `score` counts, in the plural."""

    @abstractmethod
    def prepare(self, pools: Mapping[Side, Sheet]) -> OpposedCheck:
        """A refusal names its side, as in "first" or "first.ability"."""

    @abstractmethod
    def score(self, result: CheckResult) -> int: ...

    @abstractmethod
    def winner(self, scores: Mapping[Side, int]) -> Side: ...

    def progress(self, result: CheckResult) -> int:
        """What a round adds to a side's total in a contest."""
        return max(self.score(result), 0)

    def contest_winner(self, past_the_goal: Mapping[Side, int]) -> Side | None:
        """By how far each side's total is past its goal, or short of it if below zero."""
        return self.winner(past_the_goal) if max(past_the_goal.values()) >= 0 else None
