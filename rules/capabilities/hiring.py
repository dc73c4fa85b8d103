"""The roll that answers an offer, and the reputation that bears on it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping

from rules.checks import Check, Modifier, PreparedCheck, Situation
from rules.field_specs import FieldSpec, Sheet
from rules.frozen_model import FrozenModel
from rules.offers import Offer

SIGNING = "signing"
"""The option of a hiring roll that holds a sum for signing, in a game that has one."""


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
    personal_causes: frozenset[str] = frozenset()
    """Those that count only against the character who earned the mark."""
    reputation_clock: ClockRule | None = None
    proposes: tuple[str, ...] = ()
    """The options of the roll that follow from an offer's terms, unless the GM picks them."""

    @abstractmethod
    def worth(self, offer: Offer) -> int:
        """As a percentage of what was asked."""

    @abstractmethod
    def proposal(self, offer: Offer) -> Sheet:
        """A value for each option that it `proposes`."""

    @abstractmethod
    def least_signing(self, candidate: Sheet) -> int:
        """The lowest value of the `SIGNING` option that they will hear of, or 0."""

    @abstractmethod
    def signing_sum(self, options: Sheet) -> int:
        """What is paid when an offer with these options is accepted."""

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
