"""Levels, and what each brings."""

from functools import cached_property
from typing import Literal, Self

from pydantic import Field, NonNegativeInt, PositiveInt, model_validator

from rules.frozen_model import FrozenModel
from rules.steps import Steps

HIGHEST_LEVEL = 36


class LevelRules(FrozenModel):
    """The range of levels, and what reaching one does. With a `highest` of 0 the game has none."""

    lowest: int = Field(default=0, ge=0, le=1)
    highest: int = Field(default=0, ge=0, le=HIGHEST_LEVEL)
    xp: tuple[PositiveInt, ...] = ()
    """For level 2, 3 and so on, where no class has a table of its own."""
    then_each: NonNegativeInt = 0
    """The XP for each level after those."""

    hit_points: Literal["add", "reroll"] = "add"
    """A level adds a hit die; or all are rolled again, for a higher total or else one more."""
    hit_die: NonNegativeInt = 0
    """In a game with no classes. With 0, a level brings no hit points."""
    attribute_die: NonNegativeInt = 0
    """It is rolled for each attribute, which gains 1 if the die is over it."""
    attributes_chosen: NonNegativeInt = 0
    """How many different attributes gain 1, by a ruling."""
    figures: dict[str, Steps[int]] = Field(default_factory=dict)
    """Numbers that follow from the level alone, by their label."""

    first_class: str = ""
    """The class that someone with none takes. If it is empty, they choose among the human ones."""
    first_class_at: PositiveInt = 1
    """The XP at which they take it."""
    attacks_rise_until: NonNegativeInt = 0
    """The last level that improves an attack, while the switch high_level_attacks is off."""

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        if list(self.xp) != sorted(set(self.xp)):
            raise ValueError("Each level needs more XP than the last.")
        if self.attribute_die and self.attributes_chosen:
            raise ValueError("Attributes rise by a die or by choice, but not by both.")
        return self

    @cached_property
    def xp_table(self) -> tuple[int, ...]:
        """`xp`, carried on to the highest level."""
        steps = range(1, self.highest - len(self.xp)) if self.then_each else ()
        return (*self.xp, *(max(self.xp, default=0) + self.then_each * n for n in steps))
