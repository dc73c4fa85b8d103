"""Experience and levels."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence

from rules import limits
from rules.dice import Die
from rules.effects import Ask
from rules.field_specs import FieldSpec, Sheet
from rules.frozen_model import FrozenModel
from rules.xp import XpShares

CLASS_TOPIC = "class"
"""The topic of the ruling in which a retainer chooses a class."""
HIT_POINTS = "hp_max"

Gains = dict[str, int]
"""What one level added to a sheet, by the key of each field."""


def level_topic(level: int) -> str:
    """The topic of the ruling in which a retainer chooses what a level raises."""
    return f"level_{level}"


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
    foes_field = ""
    """The key of the one that takes the XP for foes, if there is one."""
    merits: Mapping[str, Merit] = {}
    for_retainers: bool
    divides_a_total: bool = False
    """Whether the party shares one sum of XP."""

    @abstractmethod
    def divide(
        self, options: Sheet, treasure: int, characters: int, retainers: int
    ) -> tuple[XpShares, str]:
        """An expedition's XP, and its working. `treasure` is in the main coin."""

    def rewards_gifts_to(self, kind: str) -> bool:
        return False

    def for_gift(self, kind: str, amount: int, heads: int) -> int:
        """The XP for a sum above the wage. A group shares it."""
        return 0

    def xp(self, sheet: Sheet) -> int:
        return int(sheet.get("xp", 0))

    def gain(self, sheet: Sheet, award: int) -> int:
        """What an award comes to for this character, after any bonus and cap."""
        return min(award, limits.XP - self.xp(sheet))

    def with_xp(self, sheet: Sheet, change: int) -> Sheet:
        """The sheet with its XP changed, up or down, and its level to match."""
        return sheet | {"xp": min(max(self.xp(sheet) + change, 0), limits.XP)}

    def with_level(self, sheet: Sheet, level: int) -> Sheet:
        """The sheet at this level whatever its XP, if its class has such a level."""
        return sheet

    def level_dice(self, sheet: Sheet, level: int) -> tuple[Die, ...]:
        """What is rolled on reaching a level."""
        return ()

    def level_gains(self, sheet: Sheet, level: int, faces: Sequence[int]) -> Gains:
        """What those dice bring. `sheet` has the gains of the levels below."""
        return {}

    def with_gains(self, sheet: Sheet, gains: Mapping[str, int]) -> Sheet:
        """The sheet with these added, or below zero taken back, as far as each field's range."""
        return sheet

    def describe_gains(self, before: Sheet, after: Sheet) -> list[str]:
        """Each field that differs, hit points aside, as it now reads."""
        return []

    def level_question(self, sheet: Sheet, level: int, raised: Collection[str]) -> Ask | None:
        """The next choice that a level brings, once the fields in `raised` have been chosen."""
        return None

    def has_no_class(self, sheet: Sheet) -> bool:
        """Whether this is someone who has yet to take one."""
        return False

    def class_question(self, sheet: Sheet) -> Ask | None:
        """For one who has earned XP and has no class to spend it in."""
        return None

    def most_xp_on_taking(self, key: str) -> int:
        """What one who takes this class may keep of the XP that they had."""
        return limits.XP

    def with_class(self, sheet: Sheet, key: str) -> Sheet:
        """The sheet at level 1 of a class, hit points aside."""
        return sheet
