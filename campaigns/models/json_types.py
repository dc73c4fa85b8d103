"""The types that JSON columns are made of."""

from typing import Annotated, NotRequired

from pydantic import Field, StrictInt, StrictStr
from typing_extensions import TypedDict

from rules import limits
from rules.checks import Tone

Text = StrictStr
Day = Annotated[StrictInt, Field(ge=0, le=limits.LAST_DAY)]
Count = Annotated[StrictInt, Field(ge=0, le=limits.LAST_DAY)]
Amount = Annotated[StrictInt, Field(ge=0, le=limits.AMOUNT)]
SignedAmount = Annotated[StrictInt, Field(ge=-limits.AMOUNT, le=limits.AMOUNT)]
Odds = Annotated[StrictStr, Field(pattern=r"^(0|1|[0-9]{1,99}/[1-9][0-9]{0,99})$")]
Story = Annotated[list[Text], Field(min_length=1)]


class Working(TypedDict):
    """A roll's odds beforehand, its dice, and how they were read."""

    aim: Text
    modifiers: list[tuple[Text, StrictInt]]
    chances: list[tuple[Text, Text, Tone, Odds]]
    dice: list[tuple[Text, StrictInt | Text, Text]]
    reading: Text
    outcome: Text
    label: Text
    tone: Tone
    why: NotRequired[list[Text]]
    colours: NotRequired[list[tuple[Text, Text]]]
    also: NotRequired[list[tuple[Text, Text]]]
    caveat: NotRequired[Text]
    pool: NotRequired[dict[str, StrictInt]]
