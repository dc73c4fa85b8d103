"""Armour class, attacks and saves."""

from rules.frozen_model import FrozenModel
from rules.steps import Steps


class Armour(FrozenModel):
    """A kind of armour, with its AC and its limit on DEX."""

    label: str
    ac: int
    most_dex: int | None = None
    ignores_dex: bool = False


class CombatRules(FrozenModel):
    """Armour, saves and hit dice. AC is stored ascending, and `descending` shows it the old way."""

    descending: bool = False
    proficiency: Steps[int] = {0: 0}
    saves: tuple[str, ...] = ()
    full_first_die: bool = False
    last_hit_die: int | None = None
    armour: dict[str, Armour]
