"""Effects: changes that the rules call for, as plain values that a ruling can store."""

from fractions import Fraction
from typing import Annotated, Any, Literal

from pydantic import Field

from rules.frozen_model import FrozenModel


class Shift(FrozenModel):
    """A score goes up or down."""

    do: Literal["shift"] = "shift"
    track: str = "loyalty"
    by: int
    reason: str


class ShiftOnce(FrozenModel):
    """A shift that is skipped if the score's history has one for the same reason."""

    do: Literal["shift_once"] = "shift_once"
    track: str = "loyalty"
    by: int
    reason: str


class Hire(FrozenModel):
    """An offer is accepted."""

    do: Literal["hire"] = "hire"


class Decline(FrozenModel):
    """An offer is not taken. One who is `hesitant` wants a better one; `undecided`, any."""

    do: Literal["decline"] = "decline"
    stance: Literal["refused", "hesitant", "undecided"]


class Leave(FrozenModel):
    """Service ends. `how` is in the past tense: "quit"."""

    do: Literal["leave"] = "leave"
    how: str


class Absent(FrozenModel):
    """Still in service, but no longer with the party. `how` is in the past tense: "fled"."""

    do: Literal["absent"] = "absent"
    how: str


class Perish(FrozenModel):
    """One death. A group loses one head."""

    do: Literal["perish"] = "perish"
    how: str = "died"


class Grievance(FrozenModel):
    """The retainer has been ill-treated, and will say so on leaving."""

    do: Literal["grievance"] = "grievance"


class MarkPlace(FrozenModel):
    """The party's reputation suffers in the place where it is."""

    do: Literal["mark_place"] = "mark_place"
    cause: str


class PayOwed(FrozenModel):
    """The employer pays all that is owed."""

    do: Literal["pay_owed"] = "pay_owed"


class DeferPay(FrozenModel):
    """Overdue pay may wait for the next payday."""

    do: Literal["excuse"] = "excuse"


class Gift(FrozenModel):
    """The employer pays a sum that the GM may change. With no `amount`, a week's wages."""

    do: Literal["gift"] = "gift"
    kind: Literal["bonus", "wergild"] = "bonus"
    amount: int | None = None


class ChangeReputation(FrozenModel):
    """The employer's own reputation moves."""

    do: Literal["repute"] = "repute"
    by: int


class TakeClass(FrozenModel):
    """The retainer takes level 1 in a class."""

    do: Literal["take_class"] = "take_class"
    key: str


class RaiseAttribute(FrozenModel):
    """One of the retainer's attributes gains 1, as part of what a level brings."""

    do: Literal["raise_attribute"] = "raise_attribute"
    key: str
    level: int


class SetTerms(FrozenModel):
    """The wage or the share changes. The wage is for the period that it has now.

    A wage above zero is a raise, and never lowers the current one.
    """

    do: Literal["set_terms"] = "set_terms"
    wage: int | None = None
    share: Fraction | None = None


class MakeCheck(FrozenModel):
    """The retainer rolls a check."""

    do: Literal["make_check"] = "make_check"
    check: str
    options: tuple[tuple[str, str | bool], ...] = ()


class Narrate(FrozenModel):
    """A public line in the journal, and no other change. `how` is in the past tense: "froze"."""

    do: Literal["behave"] = "behave"
    how: str


class ChangeSheet(FrozenModel):
    """Changes to the retainer's sheet, or to their leader's."""

    do: Literal["resheet"] = "resheet"
    changes: tuple[tuple[str, Any], ...]
    leader: bool = False

    @classmethod
    def of(cls, **changes: Any) -> "ChangeSheet":
        return cls(changes=tuple(changes.items()))


class SetHitPoints(FrozenModel):
    """The retainer's current hit points are set."""

    do: Literal["set_hit_points"] = "set_hit_points"
    to: int


class Recover(FrozenModel):
    """The things of one who is gone come back, or are `lost`: all, or what is lent or loot.

    With `fallen`, it is the part of a group's things that so many dead had.
    """

    do: Literal["recover"] = "recover"
    what: Literal["all", "owed"]
    fallen: int = Field(0, ge=0)
    lost: bool = False


class GoHungry(FrozenModel):
    """Those on an expedition have had no food for so many days."""

    do: Literal["go_hungry"] = "go_hungry"
    days: int = Field(ge=1)


class IgnoreFood(FrozenModel):
    """An expedition's rations are counted no more."""

    do: Literal["ignore_food"] = "ignore_food"


class Answer(FrozenModel):
    """One choice in a ruling, with its effects."""

    label: str
    effects: tuple["Effect", ...] = ()


class Ask(FrozenModel):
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
    | DeferPay
    | Gift
    | ChangeReputation
    | TakeClass
    | RaiseAttribute
    | SetTerms
    | Narrate
    | ChangeSheet
    | SetHitPoints
    | Recover
    | GoHungry
    | IgnoreFood
    | MakeCheck
    | Ask,
    Field(discriminator="do"),
]
