"""Whom an employer can lead, and how a retainer becomes an employer."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from rules.capabilities.sheets import Sheets
from rules.checks import Situation
from rules.effects import Ask
from rules.field_specs import FieldSpec, Sheet
from rules.kinds import KINDS


class Leadership:
    """The limits on a retinue. By default there are none."""

    step_up_fields: tuple[FieldSpec, ...] = ()
    """What the GM is asked when a retainer becomes an employer."""

    def __init__(self, sheets: Sheets) -> None:
        self.sheets = sheets

    def capacity(self, employer: Sheet) -> int | None:
        """How many slots an employer has, or None if there is no cap."""
        return None

    def fills_slot(self, kind: str) -> bool:
        """Whether someone of this kind counts towards the caps, until the GM says otherwise."""
        return KINDS[kind].fills_slot

    def objection(self, employer: Sheet, retainer: Sheet) -> str | None:
        """Why this retainer would not follow this employer, capacity aside."""
        return None

    def expected_share(self, employer: Sheet, retainer: Sheet, kind: str) -> Fraction:
        """For one who takes a share."""
        return Fraction()

    def review(self, before: Situation, after: Situation, share: Fraction) -> tuple[Ask, ...]:
        """The rulings called for when a retainer's sheet or their leader's has changed."""
        return ()

    def as_employer_sheet(
        self, retainer: Sheet, options: Mapping[str, object], party: Sequence[Sheet]
    ) -> Sheet:
        """A retainer's sheet as an employer's: whatever fits the fields of one."""
        return {
            spec.key: retainer[spec.key]
            for spec in self.sheets.employer_fields
            if spec.key in retainer and not spec.fault(retainer[spec.key])
        }
