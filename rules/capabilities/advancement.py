"""Experience and levels."""

from abc import ABC, abstractmethod
from collections.abc import Mapping

from rules import limits
from rules.dice import Die
from rules.effects import Ask
from rules.field_specs import FieldSpec, Sheet
from rules.frozen_model import FrozenModel
from rules.xp import XpShares

CLASS_TOPIC = "class"
"""The topic of the ruling in which a retainer chooses a class."""


class Merit(FrozenModel):
    """An achievement for which one character earns more XP."""

    label: str
    xp: int


def records_xp(sheet: Sheet) -> bool:
    """Whether an award of XP can be worked out from this sheet."""
    return type(sheet.get("xp")) is int


class Advancement(ABC):
    """How XP is earned, and how it becomes levels. The defaults are for a game with no levels."""

    field_specs: tuple[FieldSpec, ...]
    """What the expedition screen asks."""
    merits: Mapping[str, Merit] = {}
    for_retainers: bool
    divides_a_total: bool = False
    """Whether the party shares one sum of XP."""

    @abstractmethod
    def divide(
        self, options: Sheet, treasure: int, characters: int, retainers: int
    ) -> tuple[XpShares, str]:
        """An expedition's XP, and its working. `treasure` is in the main coin."""

    def xp(self, sheet: Sheet) -> int:
        return int(sheet["xp"])

    def full_hp(self, sheet: Sheet) -> int:
        return int(sheet["hp_max"])

    def with_full_hp(self, sheet: Sheet, hit_points: int) -> Sheet:
        return sheet | {"hp_max": max(hit_points, 1)}

    def gain(self, sheet: Sheet, award: int) -> int:
        """What an award comes to for this character, after any bonus and cap."""
        return int(min(award, limits.XP - sheet["xp"]))

    def with_xp(self, sheet: Sheet, change: int) -> Sheet:
        """The sheet with its XP changed, up or down, and its level to match."""
        return sheet | {"xp": min(max(sheet["xp"] + change, 0), limits.XP)}

    def with_level(self, sheet: Sheet, level: int) -> Sheet:
        """The sheet at this level whatever its XP, if its class has such a level."""
        return sheet

    def hit_die(self, sheet: Sheet, level: int) -> Die | None:
        """What is rolled on reaching a level, if anything."""
        return None

    def hit_points(self, sheet: Sheet, level: int, face: int) -> int:
        """What reaching a level adds to full hit points."""
        return 0

    def class_question(self, sheet: Sheet) -> Ask | None:
        """For one who has earned XP and has no class to spend it in."""
        return None

    def most_xp_on_taking(self, key: str) -> int:
        """What one who takes this class may keep of the XP that they had."""
        return limits.XP

    def with_class(self, sheet: Sheet, key: str) -> Sheet:
        """The sheet at level 1 of a class, hit points aside."""
        return sheet
