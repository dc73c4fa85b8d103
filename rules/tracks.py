"""Scores that move in play and keep a history, such as loyalty."""

from fractions import Fraction

from pydantic import Field

from rules.effects import Ask
from rules.field_specs import FieldSpec
from rules.frozen_model import FrozenModel
from rules.kinds import KINDS
from rules.steps import Steps, look_up
from rules.wording import format_number, signed


class ShiftReason(FrozenModel):
    """One of the rulebook's causes for a score to move."""

    label: str
    by: int
    ill_treatment: bool = False


class Track(FrozenModel):
    """The definition of one score: its range, its words, and the reasons for which it moves."""

    label: str
    least: int
    most: int
    kinds: tuple[str, ...] = tuple(KINDS)
    words: Steps[str]
    reasons: dict[str, ShiftReason] = Field(default_factory=dict)
    public: bool = False
    when_lowest: Ask | None = None

    @property
    def ends(self) -> tuple[int, int]:
        return self.least, self.most

    def clamp(self, score: int) -> int:
        return max(self.least, min(self.most, score))

    def stretched(self, score: int, old: "Track") -> int:
        """A score on the old range, moved as far along this one."""
        along = Fraction(score - old.least, old.most - old.least)
        return self.clamp(self.least + round(along * (self.most - self.least)))

    def spec(self, key: str, default: int = 0) -> FieldSpec:
        return FieldSpec(key, self.label, default, self.least, self.most)

    def show(self, score: int) -> str:
        return signed(score) if self.least < 0 else format_number(score)

    def word(self, score: int) -> str:
        return look_up(self.words, score)
