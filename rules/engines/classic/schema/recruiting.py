"""Who is on offer, and for what wage."""

from typing import Literal

from pydantic import Field, PositiveInt

from rules.capabilities.recruiting import CandidateSource
from rules.engines.classic.schema.checks import Notation
from rules.frozen_model import FrozenModel
from rules.steps import Steps


class ClassicSource(CandidateSource):
    """A way to look for candidates, with the levels that it finds."""

    levels: tuple[PositiveInt, ...] = Field(min_length=1)
    """The relative odds of level 0, 1, 2 and so on."""


class ApplicantRules(FrozenModel):
    """How many applicants a search finds, and what they ask for."""

    dice: Notation
    large_town_times: PositiveInt = 2
    demihuman_one_in: PositiveInt | None = None
    per: Literal["day", "week", "month"] = "day"
    wage: Steps[int]
    """By level."""
    wage_is_usual: bool = False
    """Whether the book sets that wage for every retainer, and not only for those who apply."""
    competition: Steps[int] = {1: 100}
    """The percentage of that wage, by the number who apply."""
    sources: dict[str, ClassicSource]


class MercenaryRule(FrozenModel):
    """A mercenary on the price list. `ac` is descending, and `monthly` is the wage by ancestry."""

    ac: int
    morale: int
    monthly: dict[str, int]
