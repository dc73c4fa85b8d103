"""The roll that answers an offer, and the reputation that bears on it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping

from rules.checks import Check, Modifier, PreparedCheck, Situation
from rules.field_specs import FieldSpec, Sheet
from rules.frozen_model import FrozenModel


class ClockRule(FrozenModel):
    """A clock that each death ticks. When it is full, hiring suffers everywhere."""

    name: str
    segments: int
    when_full: int


class Hiring(ABC):
    """Offered by a game in which a candidate may refuse. Without it, every offer is taken."""

    check: Check
    causes: Mapping[str, str]
    """What each kind of mark on a place is for, in words."""
    reputation_clock: ClockRule | None = None

    @abstractmethod
    def local_reputation(self, marks: Mapping[str, int]) -> tuple[Modifier, ...]:
        """What a place's count of marks, by cause, does to hiring there."""

    @abstractmethod
    def with_reputation_changed(self, employer: Sheet, by: int) -> Sheet:
        """The employer's sheet after a change to their own reputation."""

    @property
    def field_specs(self) -> tuple[FieldSpec, ...]:
        return self.check.field_specs

    def prepare(self, situation: Situation) -> PreparedCheck:
        return self.check.prepare(situation)
