"""The type of every value in a campaign file."""

from datetime import datetime
from functools import cache
from typing import Annotated, Any, Literal, NotRequired

from django.db import models
from pydantic import (
    AwareDatetime,
    BeforeValidator,
    ConfigDict,
    Field,
    StrictBool,
    StrictInt,
    StrictStr,
    TypeAdapter,
)
from typing_extensions import TypedDict

from campaigns.models import Act, Campaign, Clock
from exchange.campaign_file import format
from retainers.models import Engagement, Entry, Expedition, Participant, Ruling, ScoreEvent
from retainers.models.ledger import WAYS
from rules import limits
from rules.checks import Tone
from rules.history import Term
from rules.terms import PERIODS
from rules.wages import Duty


def _whole(least: int, most: int) -> Any:
    return Annotated[StrictInt, Field(ge=least, le=most)]


def _one_of(*options: object) -> Any:
    return Literal[options]


def _record(name: str, /, **keys: Any) -> Any:
    return TypedDict(name, keys)  # type: ignore[operator]


Text: Any = StrictStr
Day = _whole(0, limits.LAST_DAY)
Count = _whole(0, limits.LAST_DAY)
Amount = _whole(0, limits.AMOUNT)
Share: Any = Annotated[StrictStr, Field(pattern=r"^[0-9]{1,13}(/[1-9][0-9]{0,8})?$")]
Odds: Any = Annotated[StrictStr, Field(pattern=r"^(0|1|[0-9]{1,99}/[1-9][0-9]{0,99})$")]
Sheet: Any = dict[str, StrictBool | _whole(-limits.AMOUNT, limits.AMOUNT) | Text]  # type: ignore[misc]
Scores: Any = dict[str, StrictInt]
Bargain = _record(
    "Bargain",
    wage=NotRequired[Amount],
    per=NotRequired[_one_of(*PERIODS)],
    share=NotRequired[Share],
    employer=NotRequired[Text],
    leader=NotRequired[Text],
    upkeep=NotRequired[Amount],
    payday=NotRequired[_one_of("", "day", "week", "month")],
    autopay=NotRequired[StrictBool],
    from_cut=NotRequired[StrictBool],
    options=NotRequired[Sheet],
)
Working = _record(
    "Working",
    aim=Text,
    modifiers=list[tuple[Text, StrictInt]],
    chances=list[tuple[Text, Text, Tone, Odds]],
    dice=list[tuple[Text, StrictInt | Text, Text]],
    reading=Text,
    outcome=Text,
    label=Text,
    tone=Tone,
    why=NotRequired[list[Text]],
    colours=NotRequired[list[tuple[Text, Text]]],
    also=NotRequired[list[tuple[Text, Text]]],
    caveat=NotRequired[Text],
    pool=NotRequired[Scores],
)
Stretch: Any = tuple[Day, Amount, Count, Amount, Count, Duty, StrictBool, Count, StrictBool]  # type: ignore[valid-type]
Change, Period = _whole(-limits.HEADS, limits.AMOUNT), _one_of("", *PERIODS)
Fact: Any = tuple[Term, Day, Change, Day | None, Period, Count]  # type: ignore[valid-type]
Moment: Any = Annotated[
    AwareDatetime, BeforeValidator(lambda text: datetime.fromisoformat(str(text)))
]

_BY_NAME = {
    **dict.fromkeys(("day", "today", "began", "ended", "due_since", "died_on", "fate_day"), Day),
    **dict.fromkeys(("sheet", "sheet_before", "xp_options"), Sheet),
    **dict.fromkeys(("scores", "starts", "basis", "hit_points"), Scores),
    **dict.fromkeys(("switches", "public_story", "merits"), list[Text]),
    **dict.fromkeys(("asks", "last_offer"), Bargain),
    **dict.fromkeys(("company", *format.AS_OBJECTS), dict[str, Any]),
    "share": Share,
    "history": list[Fact],
    "at": Moment,
    "heads": _whole(1, limits.HEADS),
    "trail": list[_whole(-100, 100)],  # type: ignore[misc]
    "fight": dict[Literal["day", "strength", "passes"], Count],  # type: ignore[valid-type]
    "working": Working,
}
_BY_FIELD: dict[tuple[type[models.Model], str], Any] = {
    (Act, "story"): Annotated[list[Text], Field(min_length=1)],
    (Clock, "segments"): _whole(1, 100),
    (Clock, "filled"): _whole(0, 100),
    (Engagement, "per"): _one_of(*PERIODS),
    (Engagement, "payday"): _one_of("", "day", "week", "month"),
    (Engagement, "timeline"): Annotated[list[Stretch], Field(min_length=1)],
    **{(Engagement, name): Amount for name in ("wage", "upkeep", "due")},
    (Entry, "kind"): _one_of(*WAYS),
    (Entry, "amount"): _whole(1, limits.AMOUNT),
    (Expedition, "valuables"): list[tuple[Text, Amount, Text]],  # type: ignore[valid-type]
    (Expedition, "differences"): list[tuple[Day, list[Text]]],  # type: ignore[valid-type]
    (Expedition, "house_json"): Annotated[StrictStr, Field(max_length=10 * limits.HOUSE_FILE)],
    (Expedition, "working"): list[Text],
    (Participant, "level"): Count,
    (Ruling, "answers"): Annotated[list[dict[str, Any]], Field(min_length=1)],
    (ScoreEvent, "score"): _whole(-100, 100),
}


def _type_of(model: type[models.Model], field: "models.Field[Any, Any]") -> Any:
    if known := _BY_FIELD.get((model, field.name)) or _BY_NAME.get(field.name):
        return known
    if field.choices:
        return _one_of(*(key for key, _ in field.flatchoices))
    if isinstance(field, models.BooleanField):
        return StrictBool
    if isinstance(field, models.IntegerField):
        most = limits.AMOUNT if isinstance(field, models.BigIntegerField) else limits.LAST_DAY
        return _whole(-most, most)
    assert not isinstance(field, models.JSONField), f"{field} needs a shape."
    longest = field.max_length if isinstance(field, models.CharField) else limits.NOTE
    return Annotated[StrictStr, Field(max_length=longest)]


@cache
def row_schema(model: type[models.Model]) -> TypeAdapter[format.Row]:
    keys = {}
    for field in format.fields(model):
        name = format.AS_OBJECTS.get(field.name, field.name) if model is Campaign else field.name
        keys[name] = _type_of(model, field) | None if field.null else _type_of(model, field)
    shape = _record(model.__name__, **keys)
    shape.__pydantic_config__ = ConfigDict(extra="forbid")
    return TypeAdapter(shape)
