"""Levels."""

from pydantic import Field

from rules.frozen_model import FrozenModel

HIGHEST_LEVEL = 36


class LevelRules(FrozenModel):
    """The range of levels. With a `highest` of 0 the game has none."""

    lowest: int = Field(default=0, ge=0, le=1)
    highest: int = Field(default=0, ge=0, le=HIGHEST_LEVEL)
