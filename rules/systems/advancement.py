from abc import ABC, abstractmethod

from rules.blanks import Sheet
from rules.dice import Die
from rules.effects import Ask
from rules.xp import Method


class Advancement(ABC):
    """How XP becomes levels, in a game that has them. Sheets hold `xp` and `level`."""

    method: Method
    for_retainers: bool

    @abstractmethod
    def gain(self, sheet: Sheet, award: int) -> int:
        """What an award comes to for this character, after any bonus and cap."""

    @abstractmethod
    def with_xp(self, sheet: Sheet, change: int) -> Sheet:
        """The sheet with its XP changed, up or down, and its level to match."""

    @abstractmethod
    def hit_die(self, sheet: Sheet, level: int) -> Die | None:
        """What is rolled on reaching a level, if anything."""

    @abstractmethod
    def hit_points(self, sheet: Sheet, level: int, face: int) -> int:
        """What reaching a level adds to full hit points."""

    @abstractmethod
    def class_question(self, sheet: Sheet) -> Ask | None:
        """For one who has earned XP and has no class to spend it in."""

    @abstractmethod
    def with_class(self, sheet: Sheet, key: str) -> Sheet:
        """The sheet at level 1 of a class, hit points aside."""
