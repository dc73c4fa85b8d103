"""What the rules ask to have happen, as plain values that can be stored with a ruling."""

from fractions import Fraction
from typing import Annotated, Any, Literal

from pydantic import Field

from rules.value import Value


class Shift(Value):
    do: Literal["shift"] = "shift"
    track: str = "loyalty"
    by: int
    reason: str


class ShiftOnce(Value):
    """A shift that is skipped if the score's history has one for the same reason."""

    do: Literal["shift_once"] = "shift_once"
    track: str = "loyalty"
    by: int
    reason: str


class Hire(Value):
    do: Literal["hire"] = "hire"


class Decline(Value):
    """An offer is not taken. One who is `hesitant` wants a better one; `undecided`, any."""

    do: Literal["decline"] = "decline"
    stance: Literal["refused", "hesitant", "undecided"]


class Leave(Value):
    """Service ends. `how` is in the past tense: "quit"."""

    do: Literal["leave"] = "leave"
    how: str


class Absent(Value):
    """Still in service, but no longer with the party. `how` is in the past tense: "fled"."""

    do: Literal["absent"] = "absent"
    how: str


class Perish(Value):
    """One death. A group loses one head."""

    do: Literal["perish"] = "perish"
    how: str = "died"


class Grievance(Value):
    """The retainer has been ill-treated, and will say so on leaving."""

    do: Literal["grievance"] = "grievance"


class MarkPlace(Value):
    do: Literal["mark_place"] = "mark_place"
    cause: str


class PayOwed(Value):
    do: Literal["pay_owed"] = "pay_owed"


class Excuse(Value):
    """Overdue pay may wait for the next payday."""

    do: Literal["excuse"] = "excuse"


class Gift(Value):
    """The employer pays a sum that the GM may change. With no `amount`, a week's wages."""

    do: Literal["gift"] = "gift"
    kind: Literal["bonus", "wergild"] = "bonus"
    amount: int | None = None


class Repute(Value):
    """The employer's own reputation moves."""

    do: Literal["repute"] = "repute"
    by: int


class TakeClass(Value):
    do: Literal["take_class"] = "take_class"
    key: str


class SetTerms(Value):
    """Whichever of the two is given. The wage is for the period that it has now.

    A wage above nothing is a raise, and never lowers the one that they have.
    """

    do: Literal["set_terms"] = "set_terms"
    wage: int | None = None
    share: Fraction | None = None


class MakeCheck(Value):
    do: Literal["make_check"] = "make_check"
    check: str
    options: tuple[tuple[str, str | bool], ...] = ()


class Behave(Value):
    """Something done in plain sight that changes nothing. `how` is in the past tense: "froze"."""

    do: Literal["behave"] = "behave"
    how: str


class Resheet(Value):
    """Changes to the retainer's sheet, or to their leader's."""

    do: Literal["resheet"] = "resheet"
    changes: tuple[tuple[str, Any], ...]
    leader: bool = False

    @classmethod
    def of(cls, **changes: Any) -> "Resheet":
        return cls(changes=tuple(changes.items()))


class SetHitPoints(Value):
    do: Literal["set_hit_points"] = "set_hit_points"
    to: int


class Answer(Value):
    label: str
    effects: tuple["Effect", ...] = ()


class Ask(Value):
    """A question for the GM. `text` continues a sentence that the retainer's name opens."""

    do: Literal["ask"] = "ask"
    topic: str
    text: str
    answers: tuple[Answer, ...]


Effect = Annotated[
    Shift
    | ShiftOnce
    | Hire
    | Decline
    | Leave
    | Absent
    | Perish
    | Grievance
    | MarkPlace
    | PayOwed
    | Excuse
    | Gift
    | Repute
    | TakeClass
    | SetTerms
    | Behave
    | Resheet
    | SetHitPoints
    | MakeCheck
    | Ask,
    Field(discriminator="do"),
]
