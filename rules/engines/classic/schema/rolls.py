"""How attacks, saves, abilities and skills are rolled. Their figures are in other blocks."""

from collections.abc import Collection, Iterator
from typing import Literal

from pydantic import Field

from rules import limits, spells
from rules.frozen_model import FrozenModel


class D20Rule(FrozenModel):
    """How a save or an ability is rolled on a d20."""

    method: Literal["", "table", "under", "bonus"] = ""
    """At or over the class's number; at or under the attribute; or its modifier to a `target`."""
    target: int = 15
    naturals: bool = False
    """Whether the best face always passes, and the worst always fails."""


class Skill(FrozenModel):
    """A number to roll at or under, by level. Past the last, the last one stands."""

    label: str
    classes: tuple[str, ...] = ()
    everyone: bool = False
    """Whether anyone has it, whatever their class."""
    die: int = Field(100, ge=2, le=limits.SIDES)
    numbers: tuple[int, ...] = Field(min_length=1)
    """For level 1, level 2 and so on."""
    roll_over: bool = False
    naturals: bool = False


class RollRules(FrozenModel):
    """Attacks are rolled to hit if `combat.attacks` is on, and for damage if sheets have any."""

    attack_naturals: bool = False
    """Whether a 20 always hits, and a 1 always misses."""
    twenty_adds: int = 0
    twenty_doubles_dice: bool = False
    ties_fail: bool = False
    """Whether a total must be over its target, and not just reach it."""
    advantage: bool = False
    saves: D20Rule = Field(default_factory=D20Rule)
    abilities: D20Rule = Field(default_factory=D20Rule)
    skills: dict[str, Skill] = Field(default_factory=dict)
    spell_levels: int = Field(0, ge=0, le=spells.HIGHEST_LEVEL)
    wounds: str = ""
    """The attribute that damage past 0 hit points comes off. It calls for that attribute's save."""
    failed_wound_save: str = "critical damage"

    def faults(
        self, attributes: Collection[str], classes: Collection[str]
    ) -> Iterator[tuple[str, str]]:
        if self.wounds and self.wounds not in attributes:
            yield "rolls.wounds", f"Retainers have no attribute “{self.wounds}”."
        if self.abilities.method == "table":
            yield "rolls.abilities", "Only saves have a table by class."
        for key, skill in self.skills.items():
            for name in (name for name in skill.classes if name not in classes):
                yield f"rolls.skills.{key}", f"There is no class “{name}”."
