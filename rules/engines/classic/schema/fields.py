"""The fields of a sheet, as a game's file declares them."""

from typing import Literal, Self

from pydantic import Field, model_validator

from rules.field_specs import FieldSpec
from rules.frozen_model import FrozenModel
from rules.throws import OptionalThrow

BUILT_IN_KEYS = frozenset(
    {
        *("class", "trade", "level", "xp", "xp_bonus", "reputation", "hp_max"),
        *("armour", "ac_bonus", "damage", "shield", "missile"),
    }
)
"""The keys of the fields that follow from other blocks, which a declared field can't take."""
FORM_KEYS = frozenset(
    {
        *("name", "kind", "heads", "hp", "employer", "leader", "place", "day", "fate", "bequeath"),
        *("wage", "per", "share", "upkeep", "fee", "gear", "character", "notes", "gm_notes"),
        *("payday", "autopay", "from_cut", "asking", "revealed", "overrule"),
        *("goal", "fear", "tie", "fills_slot", "takes_share", "earns_xp", "makes_checks"),
        *("key", "next", "seen", "token", "open", "preview", "csrfmiddlewaretoken"),
    }
)
"""What the forms that hold a sheet also ask for. A field that a GM adds is given another key."""


class SheetField(FrozenModel):
    """One field. An attribute is a number that is listed with the others, and has a modifier.

    `default` is for a number, and `roll` makes a candidate's. `modifiers` replaces the usual table.
    """

    label: str
    type: Literal["attribute", "number", "text", "tick"] = "attribute"
    whose: Literal["retainers", "employers", "both"] = "retainers"
    least: int = 3
    most: int = 18
    default: int = 10
    roll: OptionalThrow = ""
    modifiers: dict[int, int] = Field(default_factory=dict)
    in_stat_line: bool = False
    hint: str = ""

    @model_validator(mode="after")
    def _default_is_in_range(self) -> Self:
        if self.is_number and not self.least <= self.default <= self.most:
            raise ValueError(f"The usual {self.label} must be from {self.least} to {self.most}.")
        return self

    @property
    def is_number(self) -> bool:
        return self.type in {"attribute", "number"}

    @property
    def on_retainers(self) -> bool:
        return self.whose != "employers"

    @property
    def on_employers(self) -> bool:
        return self.whose != "retainers"

    def clamp(self, value: int) -> int:
        return max(self.least, min(self.most, value))

    def spec(self, key: str) -> FieldSpec:
        if self.is_number:
            return FieldSpec(key, self.label, self.default, self.least, self.most, hint=self.hint)
        return FieldSpec(key, self.label, "" if self.type == "text" else False, hint=self.hint)


class AbilityRules(FrozenModel):
    """What attributes do. The last six keys each name the attribute whose modifier is added."""

    modifiers: dict[int, int] = Field(default_factory=dict)
    """By score."""
    are_modifiers: bool = False
    """Whether an attribute is itself its modifier, and so is written with a sign."""
    from_3d6: dict[int, int] = Field(default_factory=dict)
    """What a roll for an attribute becomes."""
    melee: str = ""
    melee_damage: str = ""
    missile: str = ""
    missile_damage: str = ""
    armour_class: str = ""
    hit_points: str = ""

    @property
    def uses(self) -> dict[str, str]:
        """The attribute that is named for each use."""
        named = self.model_dump(exclude={"modifiers", "are_modifiers", "from_3d6"})
        return {use: key for use, key in named.items() if key}
