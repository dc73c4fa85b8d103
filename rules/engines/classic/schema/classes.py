"""Character classes."""

from pydantic import Field, NonNegativeInt, PositiveInt

from rules.field_specs import Sheet
from rules.frozen_model import FrozenModel
from rules.steps import Steps


class Kit(FrozenModel):
    """The equipment that an applicant arrives with."""

    armour: str = "none"
    shield: bool = False
    damage: str
    missile: bool = False
    gear: str


class XpBonus(FrozenModel):
    """A percentage of extra XP, for abilities that reach the given scores."""

    percent: int
    needs: dict[str, int]

    def is_met_by(self, sheet: Sheet) -> bool:
        return all(sheet[ability] >= least for ability, least in self.needs.items())


class ClassicClass(FrozenModel):
    """A character class. `attack` is an ascending bonus; `xp` starts with level 2."""

    label: str
    hit_die: PositiveInt
    primes: tuple[str, ...] = ()
    needs: dict[str, int] = Field(default_factory=dict)
    ancestry: str = "human"
    xp: tuple[PositiveInt, ...] = ()
    xp_bonuses: tuple[XpBonus, ...] = ()
    """In place of the usual table by prime score."""
    last_hit_die: PositiveInt | None = None
    """The last level that brings a hit die, if it is not the game's usual one."""
    flat_hp: int | None = None
    attack: Steps[int] = {0: 0}
    saves: Steps[tuple[int, ...]] | None = None
    spells: Steps[tuple[NonNegativeInt, ...]] | None = None
    """By level: how many spells a day of level 1, level 2 and so on."""
    proficient: tuple[str, ...] = ()
    kits: tuple[Kit, ...] = ()
    yields_key: bool = False
    """For one that release 0.1 lacked: a class that a GM added under its name keeps the key."""

    @property
    def attributes_named(self) -> set[str]:
        for_bonuses = (key for bonus in self.xp_bonuses for key in bonus.needs)
        return {*self.primes, *self.needs, *self.proficient, *for_bonuses}
