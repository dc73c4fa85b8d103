"""The request bodies of the API. A field that is left out takes the default of the page's form."""

from typing import Annotated, Literal
from uuid import UUID

from pydantic import Field, StrictBool, StrictInt

from rules import limits
from rules.frozen_model import FrozenModel

Amount = Annotated[
    str, Field(description="Text as on a page, such as “2 gp 5 sp”, and never a number.")
]
Share = Annotated[str, Field(description="Such as “1/2” or “15%”.")]
Dice = Annotated[
    list[StrictInt] | str,
    Field(description="Real dice: their faces, or what the page takes. Leave it out to roll."),
]
Values = Annotated[dict[str, StrictBool | StrictInt | str], Field(max_length=100)]


class Body(FrozenModel):
    overrule: StrictBool = Field(False, description="Go past a limit of the game. For a GM.")


class NewEmployer(Body):
    name: str
    sheet: Values = Field(default_factory=dict)


class WithTerms(Body):
    employer: UUID
    wage: Amount | None = None
    per: Literal["day", "week", "month", "adventure", "task"] | None = None
    share: Share | None = None
    upkeep: Amount | None = None


class NewRetainer(WithTerms):
    name: str
    kind: Literal["retainer", "hireling", "mercenary", "animal", "vehicle"] | None = None
    heads: StrictInt | None = None
    sheet: Values = Field(default_factory=dict, description="Any other field of “Add retainer”.")
    scores: dict[str, StrictInt] = Field(default_factory=dict, max_length=20)


class SearchBody(Body):
    source: str = Field(description="One of the campaign’s `sources`.")
    job: str | None = Field(None, description="One of the campaign’s `jobs`. Left out, anyone.")
    payer: UUID | None = Field(None, description="The employer who pays, or makes the save.")
    weeks: StrictInt | None = Field(None, description="For a search that is paid by the week.")
    dice: Dice | None = Field(None, description="For how many come.")
    chance_dice: Dice | None = None
    fee_dice: Dice | None = None
    save_dice: Dice | None = None
    days_dice: Dice | None = None


class OfferBody(WithTerms):
    options: Values = Field(default_factory=dict, description="Those of the hiring check.")
    dice: Dice | None = None
    heads: StrictInt | None = Field(None, description="How many of a group. Left out, all.")
    roll: StrictBool = Field(True, description="False hires them without a roll.")


class RollAgainBody(Body):
    dice: Dice | None = None


class CheckBody(Body):
    check: str | None = Field(None, description="One of the campaign’s `checks`, or their first.")
    options: Values = Field(default_factory=dict, description="Such as `modifier`.")
    dice: Dice | None = None


class ShiftBody(Body):
    cause: str | None = Field(None, description="One of the campaign’s `causes`; or give `by`.")
    track: str | None = Field(None, description="Which score, if they have several.")
    by: StrictInt | None = None
    reason: str | None = None


class FactorsBody(Body):
    factors: dict[str, str] = Field(
        max_length=200,
        description="A grade for any of the campaign’s `factors`, or an empty text to clear one.",
    )


class HitPointsBody(Body):
    hp: str = Field(description="As typed on the roster: “5”, or a change such as “-3” or “+2”.")


class AdvanceBody(Body):
    days: StrictInt = Field(ge=1, le=limits.DAYS_IN_AN_ADVANCE)
    paying: Literal["due", "all"] | None = None


class DebtBody(Body):
    seen: StrictInt | None = Field(
        None, description="What you saw owed, in the smallest coin. Refused if that has moved."
    )


class PaymentBody(DebtBody):
    amount: Amount | None = Field(None, description="All that is owed, if left out.")
    advance: bool | None = Field(
        None, description="Where gifts earn XP: whether a sum over the debt is an advance instead."
    )


class PayAllBody(DebtBody):
    employer: UUID | None = Field(None, description="All who are not away, if left out.")


class SplitBody(Body):
    hoard: Amount
    held_back: Amount | None = None
    whole_coins: StrictBool | None = Field(None, description="Split without making change.")
    name: str | None = None
    shares: dict[UUID, Share | None] | None = Field(
        None,
        description="Who takes part, by employer or retainer id. Null is their agreed share. "
        "If left out, it is everyone present.",
    )


class AnswerBody(Body):
    choice: StrictInt = Field(description="Its position among the ruling’s `answers`, from 0.")
    how: str | None = Field(None, description="How they died, for an answer that kills.")
    amount: Amount | None = None
    dice: Dice | None = None
