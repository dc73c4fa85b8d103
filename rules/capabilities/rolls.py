"""What a retainer rolls in the open: attacks, saves, abilities and skills. Also their spells."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Literal, NamedTuple

from rules.checks import Check, CheckResult, PreparedCheck, Situation
from rules.dice_sums import DiceSum
from rules.field_specs import FieldSpec, Sheet
from rules.items import Stack

Sort = Literal["save", "ability", "skill"]


def check_key(sort: Sort, label: str) -> str:
    """Such as "skill_light_melee"."""
    return "_".join([sort, *label.lower().split()])


class SheetCheck(Check):
    """A save, or a check of an ability or a skill. It depends on the roller's sheet alone."""

    sort: Sort
    hint, track, reads = "", "", ()

    @property
    def title(self) -> str:
        """Such as "Breath save"."""
        return f"{self.label} {'save' if self.sort == 'save' else 'check'}"

    def prepare_for(self, sheet: Sheet, options: Mapping[str, object]) -> PreparedCheck:
        return self.prepare(Situation({}, sheet, options=options))


class AttackRoll(ABC):
    """One retainer's attack with what they wield."""

    weapon: str
    damage: DiceSum | None
    """None if the sheet names none that can be rolled."""
    defence: str
    """What it is rolled against, such as "AC". It is empty where every attack hits."""
    field_specs: tuple[FieldSpec, ...]

    @abstractmethod
    def to_hit(self, target: int | None, options: Mapping[str, object]) -> PreparedCheck:
        """`target` is as the campaign shows it. With none, the result says what would be hit."""

    def damage_after(self, hit: CheckResult) -> DiceSum | None:
        return None if hit.tone == "bad" else self.damage


class Wound(NamedTuple):
    """What damage past the last hit point has done. `changes` are to the sheet."""

    changes: dict[str, int]
    text: str
    is_fatal: bool


class WoundSave(NamedTuple):
    """The check that a wound calls for, and the conditions of owing it and of failing it."""

    check: str
    due: str
    failed: str


class Rolls:
    """As it stands, those of a game that has nothing but the dice box."""

    field_specs: tuple[FieldSpec, ...] = ()
    """The options that all of its `checks` share."""
    has_checks = has_saves = False
    spell_levels = 0
    wound_save: WoundSave | None = None

    def attack(self, sheet: Sheet, kind: str, weapon: Stack | None) -> AttackRoll | None:
        return None

    def checks(self, sheet: Sheet, kind: str) -> dict[str, SheetCheck]:
        """By key: saves, then abilities, then skills."""
        return {}

    def spell_slots(self, sheet: Sheet) -> tuple[int, ...] | None:
        """Spells a day, of level 1 and up. None if no table says."""
        return None

    def wound(self, sheet: Sheet, excess: int) -> Wound | None:
        """None in a game where damage past the last hit point does nothing more."""
        return None

    def to_restore(self, sheet: Sheet, unwounded: Mapping[str, int]) -> dict[str, int]:
        """Those of the values from before any wounds that the sheet is still short of."""
        return {}
