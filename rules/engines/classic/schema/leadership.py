"""Whom an employer can lead, and for what share."""

from fractions import Fraction
from typing import Literal

from pydantic import Field, NonNegativeInt

from rules.field_specs import Sheet
from rules.frozen_model import FrozenModel
from rules.steps import Steps, look_up


class LeadershipRules(FrozenModel):
    """What an employer's level and one `attribute` allow. The tables are read by that."""

    attribute: str = ""
    reaction: Steps[int] = {0: 0}
    capacity: dict[int, int] = Field(default_factory=dict)
    """With no rows there is no cap, and with one it is the same for everyone."""
    counted: tuple[Literal["retainer", "hireling", "mercenary", "animal"], ...] = ("retainer",)
    """The kinds that the caps are for. A group is always outside them."""
    capacity_adds_proficiency: bool = False
    has_reputation: bool = False
    caps_level: bool = False
    level_part: Fraction = Fraction(1)
    levels_below: int = 0
    """The highest level that follows is `level_part` of the employer's, rounded down, less this."""
    hires_from_level: NonNegativeInt = 0
    junior_share: Fraction = Fraction()
    equal_share: Fraction = Fraction()
    hireling_share: Fraction = Fraction()
    mercenary_share: Fraction = Fraction()
    from_cut: bool = False

    def usual_share(self, kind: str) -> Fraction:
        shares = {
            "retainer": self.junior_share,
            "hireling": self.hireling_share,
            "mercenary": self.mercenary_share,
        }
        return shares.get(kind, Fraction())

    def value_for(self, table: Steps[int], employer: Sheet) -> int:
        """A table's value for this employer. With no `attribute`, it is the value for 0."""
        return look_up(table, employer.get(self.attribute, 0))
