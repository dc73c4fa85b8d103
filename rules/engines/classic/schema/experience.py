"""How XP is earned."""

from rules.frozen_model import FrozenModel
from rules.steps import Steps
from rules.xp import Method


class ExperienceRules(FrozenModel):
    """How XP is divided, and who earns it."""

    method: Method = "weighted"
    one_level_at_a_time: bool = False
    prime_bonus: Steps[int] = {0: 0}
    for_retainers: bool = True
