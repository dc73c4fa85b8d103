"""The types of this app's JSON columns."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, StrictBool, StrictInt, StrictStr
from typing_extensions import TypedDict

from campaigns.models.json_types import Amount, Count, Day, SignedAmount, Text
from rules import limits, spells
from rules.checks import Tone
from rules.effects import Answer
from rules.history import Term
from rules.items import Traits
from rules.terms import PERIODS
from rules.wages import Duty

Period: Any = Literal[*PERIODS]
Payday = Literal["", "day", "week", "month"]
Share = Annotated[StrictStr, Field(pattern=r"^[0-9]{1,13}(/[1-9][0-9]{0,8})?$")]
Score = Annotated[StrictInt, Field(ge=-limits.SCORE, le=limits.SCORE)]
Change = Annotated[StrictInt, Field(ge=-limits.HEADS, le=limits.AMOUNT)]

StoredSheet = dict[str, StrictBool | SignedAmount | Text]
Scores = dict[str, StrictInt]
LevelGains = dict[str, dict[str, SignedAmount]]
Picks = dict[str, dict[str, Text]]
"""A `rules.factors.Picks` for each score."""
Counted = dict[str, dict[str, tuple[Text, Score]]]
"""For each score that is a sum, a `rules.factors.Line` by factor."""
LatestFight = dict[Literal["day", "strength", "passes"], Count]

StoredFact = tuple[Term, Day, Change, Day | None, Literal[""] | Period, Count]
"""A `rules.history.Fact`."""
StoredStretch = tuple[Day, Amount, Count, Amount, Count, Duty, StrictBool, Count, StrictBool]
"""A `rules.wages.Stretch`."""
Timeline = Annotated[list[StoredStretch], Field(min_length=1)]
Condition = tuple[Text, Annotated[StrictInt, Field(ge=0, le=limits.TURNS_IN_A_DAY)]]
"""Its name, and the turns that are left. With 0, it lasts until it is ended."""
StoredSpell = tuple[Annotated[StrictInt, Field(ge=1, le=spells.HIGHEST_LEVEL)], Text, StrictBool]
"""A `rules.spells.Spell`."""


class ShownResult(TypedDict):
    """A roll's outcome, with as much of its working as a card shows."""

    label: Text
    tone: Tone
    dice: list[tuple[Text, StrictInt | Text, Text]]
    reading: Text
    by_hand: StrictBool


class Bargain(TypedDict, total=False):
    """What a candidate asks for, or was last offered."""

    wage: Amount
    per: Period
    share: Share
    employer: Text
    leader: Text
    upkeep: Amount
    payday: Payday
    autopay: StrictBool
    from_cut: StrictBool
    options: StoredSheet
    rolls: Count


class RequestTerms(TypedDict, total=False):
    """What a player asks for. Each kind of request has its own few."""

    words: Text
    wage: Amount
    per: Period
    share: Share
    heads: Count
    for_party: StrictBool
    amount: Amount
    source: Text
    job: Text


def _whole_answer(stored: dict[str, Any]) -> dict[str, Any]:
    if Answer.model_validate(stored).model_dump(mode="json") != stored:
        raise ValueError("An answer is not whole")
    return stored


Answers = Annotated[
    list[Annotated[dict[str, Any], AfterValidator(_whole_answer)]], Field(min_length=1)
]


def _whole_traits(stored: dict[str, Any]) -> dict[str, Any]:
    return Traits.model_validate(stored).as_json()


StoredTraits = Annotated[dict[str, Any], AfterValidator(_whole_traits)]
