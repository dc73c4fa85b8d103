"""Whom an employer can lead, and for what share."""

from fractions import Fraction

from pydantic import Field

from rules.field_specs import Sheet
from rules.frozen_model import FrozenModel
from rules.steps import Steps, look_up


class LeadershipRules(FrozenModel):
    """What an employer's level and one `attribute` allow. The tables are read by that."""

    attribute: str = ""
    reaction: Steps[int] = {0: 0}
    capacity: dict[int, int] = Field(default_factory=dict)
    """With no rows there is no cap."""
    capacity_adds_proficiency: bool = False
    has_reputation: bool = False
    levels_below: int = 0
    junior_share: Fraction = Fraction()
    equal_share: Fraction = Fraction()
    from_cut: bool = False

    def value_for(self, table: Steps[int], employer: Sheet) -> int:
        """A table's value for this employer. With no `attribute`, it is the value for 0."""
        return look_up(table, employer.get(self.attribute, 0))
