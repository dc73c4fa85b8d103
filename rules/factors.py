"""Standing factors, of which a score such as loyalty can be the sum."""

import re
from collections.abc import Mapping
from typing import Literal, NamedTuple, Self

from pydantic import Field, NonNegativeInt, model_validator

from rules.field_specs import Sheet
from rules.frozen_model import FrozenModel
from rules.kinds import KINDS

BASE = "base"
"""The key of a sum's first line, which is where the score starts."""
REVERSED = "reversed"
"""The key of the pick that turns a minus to a plus."""

Follows = Literal["picks", "kind", "late_pay", "service", "employer"]
Picks = Mapping[str, str]
"""What the GM has picked for one retainer's score: a grade's key, by its factor's."""


class Line(NamedTuple):
    """One line of a sum."""

    label: str
    adds: int


class Service(NamedTuple):
    """The facts that factors can follow. `days_late` is None unless pay is late or short."""

    employer: Sheet
    kind: str
    days_served: int = 0
    days_late: int | None = None


class Grade(FrozenModel):
    """One of the values that a factor can have."""

    label: str
    adds: int
    kind: str = ""
    """For a factor that follows "kind": the kind that has this grade until the GM picks another."""
    days: NonNegativeInt | None = None
    """For one that follows "service" or "late_pay": how many days it takes to reach this grade."""
    words: tuple[str, ...] = ()
    """For one that follows "employer": any of these words in the employer's field gives it."""


class Factor(FrozenModel):
    """Something that bears on a score for as long as it holds, at one grade or none.

    The GM picks the grade, unless the factor follows "service" or "employer". One that follows
    "kind" gives way to the GM's pick, and one that follows "late_pay" overrides it.
    """

    label: str
    follows: Follows = "picks"
    field: str = ""
    """The text on the employer's sheet that it follows, if it follows "employer"."""
    reversible: bool = False
    """Whether the score's `reversal` turns its minus to a plus."""
    grades: dict[str, Grade] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _grades_can_hold(self) -> Self:
        if self.follows == "employer" and not self.field:
            raise ValueError(f"{self.label} must say which field of the employer’s it follows.")
        for grade in self.grades.values():
            if grade.kind and grade.kind not in KINDS:
                raise ValueError(f"{grade.label}’s `kind` must be one of {', '.join(KINDS)}.")
        return self

    @property
    def choices(self) -> dict[str, Grade]:
        """The grades that the GM can pick."""
        if self.follows in ("service", "employer"):
            return {}
        return {
            key: grade
            for key, grade in self.grades.items()
            if self.follows != "late_pay" or grade.days is None
        }

    def grade(self, service: Service, pick: str | None) -> Grade | None:
        """The grade that holds. A pick that is no longer among the choices counts as none."""
        picked = self.choices.get(pick) if pick else None
        grades = self.grades.values()
        match self.follows:
            case "kind":
                return picked or next((each for each in grades if each.kind == service.kind), None)
            case "late_pay" if service.days_late is not None:
                return self._reached(service.days_late) or picked
            case "service":
                return self._reached(service.days_served)
            case "employer":
                written = _words(str(service.employer.get(self.field, "")))
                named = (e for e in grades if any(set() < _words(w) <= written for w in e.words))
                return next(named, None)
        return picked

    def line(self, service: Service, pick: str | None, reversal: str) -> Line | None:
        """`reversal` is the label of the score's reversal, if that holds for this retainer."""
        if not (grade := self.grade(service, pick)):
            return None
        label = f"{self.label}: {grade.label}"
        if reversal and self.reversible and grade.adds < 0:
            return Line(f"{label} ({reversal[:1].lower()}{reversal[1:]})", -grade.adds)
        return Line(label, grade.adds)

    def _reached(self, days: int) -> Grade | None:
        reached = [e for e in self.grades.values() if e.days is not None and e.days <= days]
        return max(reached, key=lambda each: each.days or 0, default=None)


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold()))
