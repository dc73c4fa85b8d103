"""Armour class, attacks and saves."""

from pydantic import Field

from rules.frozen_model import FrozenModel
from rules.steps import Steps
from rules.throws import WrittenThrow


class Armour(FrozenModel):
    """A kind of armour, with its AC and its limit on DEX."""

    label: str
    ac: int
    most_dex: int | None = None
    ignores_dex: bool = False


class CombatRules(FrozenModel):
    """Armour, saves and hit dice. AC is stored ascending, and `descending` shows it the old way."""

    descending: bool = False
    pivot: int = 19
    """Descending AC is this less the ascending one, and THAC0 is this less the attack bonus."""
    armour: dict[str, Armour] = Field(default_factory=dict)
    """The first is for those who wear none. With no rows, the game has no AC."""
    armour_label: str = "AC"
    shield: int = 1
    attacks: bool = False
    """Whether the stat line has an attack bonus or THAC0."""
    damage: str = ""
    """That of someone whose sheet doesn't say. If it is empty, sheets have no damage."""
    hit_points: WrittenThrow = "d6"
    """For a candidate in a game that has no classes."""
    proficiency: Steps[int] = {0: 0}
    saves: tuple[str, ...] = ()
    saves_by_attribute: bool = False
    full_first_die: bool = False
    last_hit_die: int | None = None
