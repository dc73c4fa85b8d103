"""Scores that move in play and keep a history, such as loyalty."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Self

from pydantic import Field, model_validator

from rules.effects import Ask
from rules.factors import BASE, REVERSED, Factor
from rules.field_specs import FieldSpec
from rules.frozen_model import FrozenModel
from rules.kinds import ALIVE, KINDS
from rules.steps import Steps, look_up
from rules.wording import format_number, signed

LARGEST_SUM = 9_999
"""The furthest from 0 that a sum can be typed."""


class ShiftReason(FrozenModel):
    """One of the rulebook's causes for a score to move."""

    label: str
    by: int
    ill_treatment: bool = False


class Track(FrozenModel):
    """The definition of one score: its range, its words, and the reasons for which it moves.

    One with `factors` is their sum. It has no floor or ceiling, and its range is only its chart's.
    """

    label: str
    least: int
    most: int
    kinds: tuple[str, ...] = ALIVE
    words: Steps[str]
    reasons: dict[str, ShiftReason] = Field(default_factory=dict)
    public: bool = False
    when_lowest: Ask | None = None
    factors: dict[str, Factor] = Field(default_factory=dict)
    reversal: str = ""
    """The label of a pick, such as fear, that turns a `reversible` factor's minus to a plus."""

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        if self.least >= self.most:
            raise ValueError("`least` must be below `most`.")
        for kind in set(self.kinds) - KINDS.keys():
            raise ValueError(f"“{kind}” in `kinds` is not one of {', '.join(KINDS)}.")
        for key in self.factors.keys() & {BASE, REVERSED}:
            raise ValueError(f"No factor can have the key “{key}”.")
        return self

    @property
    def ends(self) -> tuple[int, int]:
        """The lowest and the highest that can be typed."""
        return (-LARGEST_SUM, LARGEST_SUM) if self.factors else (self.least, self.most)

    @property
    def has_picks(self) -> bool:
        return any(self.pick_specs(""))

    def pick_specs(self, key: str) -> Iterator[FieldSpec]:
        """A menu for each thing that the GM picks, with the key "score.factor"."""
        for name, factor in self.factors.items():
            if factor.choices:
                none = "By their kind" if factor.follows == "kind" else "Doesn’t count"
                grades = ((k, f"{e.label} ({signed(e.adds)})") for k, e in factor.choices.items())
                yield FieldSpec(f"{key}.{name}", factor.label, "", choices=(("", none), *grades))
        if self.reversal and any(each.reversible for each in self.factors.values()):
            choices = (("", "No"), ("yes", "Yes: a minus becomes a plus"))
            yield FieldSpec(f"{key}.{REVERSED}", self.reversal, "", choices=choices)

    def clamp(self, score: int) -> int:
        return score if self.factors else max(self.least, min(self.most, score))

    def stretched(self, score: int, old: "Track") -> int:
        """A score on the old range, moved as far along this one. A sum stays as it is."""
        if self.factors:
            return score
        along = Fraction(score - old.least, old.most - old.least)
        return self.clamp(self.least + round(along * (self.most - self.least)))

    def spec(self, key: str, default: int = 0) -> FieldSpec:
        return FieldSpec(key, self.label, default, *self.ends)

    def show(self, score: int) -> str:
        return signed(score) if self.least < 0 else format_number(score)

    def word(self, score: int) -> str:
        return look_up(self.words, score)
