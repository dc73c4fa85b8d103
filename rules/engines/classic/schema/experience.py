"""How XP is earned."""

from fractions import Fraction
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.frozen_model import FrozenModel
from rules.steps import Steps
from rules.xp import HALF, Method

Rate = Annotated[Fraction, Field(ge=0)]
"""XP for each main coin."""


class GiftRates(FrozenModel):
    """What each kind of retainer earns for money above the wage: a bonus, a share or a gift."""

    retainer: Rate = Fraction()
    hireling: Rate = Fraction()
    mercenary: Rate = Fraction()

    def of(self, kind: str) -> Fraction:
        return dict(self).get(kind) or Fraction()


class ExperienceRules(FrozenModel):
    """What earns XP, how it is divided, and who has a bonus."""

    for_treasure: Rate = Fraction()
    award: Literal["none", "monsters", "plain"] = "none"
    """What else the GM is asked for when an expedition is settled."""
    for_gifts: GiftRates = Field(default_factory=GiftRates)
    method: Method = "weighted"
    retainer_part: Annotated[Fraction, Field(ge=0)] = HALF
    """Of a character's XP from an expedition."""
    one_level_at_a_time: bool = False
    prime_bonus: Steps[int] = {0: 0}
    """A percentage, by the lowest of a class's primes."""
    ancestry_bonus: dict[str, int] = Field(default_factory=dict)
    """A percentage, by the sheet's text field `ancestry`, or else by the ancestry of its class."""
    for_retainers: bool = True

    @model_validator(mode="after")
    def _part_is_no_more_than_whole(self) -> Self:
        if self.retainer_part > 1:
            raise ValueError("A retainer’s part can’t be more than 1.")
        return self

    @property
    def is_earned(self) -> bool:
        gifts = dict(self.for_gifts).values()
        return bool(self.for_treasure or self.award != "none" or any(gifts))
