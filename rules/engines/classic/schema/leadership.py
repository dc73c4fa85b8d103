"""Whom an employer can lead, and for what share."""

from fractions import Fraction

from rules.frozen_model import FrozenModel
from rules.steps import Steps


class LeadershipRules(FrozenModel):
    """What an employer's CHA and level allow. The tables are read by CHA."""

    reaction: Steps[int]
    capacity: Steps[int]
    capacity_adds_proficiency: bool = False
    has_reputation: bool = False
    levels_below: int = 0
    junior_share: Fraction
    equal_share: Fraction
    from_cut: bool = False
