"""The fields of a sheet, as a game's file declares them."""

from typing import Literal

from rules.frozen_model import FrozenModel
from rules.steps import Steps

Ability = Literal["str", "int", "wis", "dex", "con", "cha"]


class AbilityRules(FrozenModel):
    """How abilities are written. Without `modifiers`, the number is itself the modifier."""

    least: int
    most: int
    default: int
    modifiers: Steps[int] | None = None
    from_3d6: Steps[int] | None = None
