"""The type of each row in a campaign file, made from its model's fields."""

from datetime import datetime
from functools import cache
from typing import Annotated, Any, Literal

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
    with_config,
)
from typing_extensions import TypedDict

from campaigns.models import Campaign, Clock
from campaigns.models.json_field import TypedJSONField
from campaigns.models.json_types import Amount, Count, Day, SignedAmount
from exchange.campaign_file import format
from retainers.models import (
    Engagement,
    Entry,
    Expedition,
    Item,
    Participant,
    Retainer,
    ScoreEvent,
    WrittenEntry,
)
from retainers.models.fraction_field import FractionField
from retainers.models.json_types import Payday, Period, Score, Share
from retainers.models.ledger import ENTRY_KINDS
from rules import heraldry, limits


def _whole(least: int, most: int) -> Any:
    return Annotated[StrictInt, Field(ge=least, le=most)]


def _text(longest: int | None) -> Any:
    return Annotated[StrictStr, Field(max_length=longest)]


def _one_of(*options: object) -> Any:
    return Literal[options]


_DAYS = {"day", "today", "began", "ended", "due_since", "died_on", "fate_day"}
_NARROWER: dict[type[models.Model], dict[str, Any]] = {
    Campaign: dict.fromkeys(format.AS_OBJECTS, dict[str, Any]),
    Clock: {"segments": _whole(1, 100), "filled": _whole(0, 100)},
    Engagement: {"per": Period, "payday": Payday, "wage": Amount, "upkeep": Amount, "due": Amount},
    Entry: {"kind": _one_of(*ENTRY_KINDS), "amount": _whole(1, limits.AMOUNT)},
    Expedition: {"house_json": _text(10 * limits.HOUSE_FILE)},
    Item: {"count": _whole(0, limits.ITEM_COUNT), "gained": Amount, "spent": Amount},
    Participant: {"level": Count},
    Retainer: {"heads": _whole(1, limits.HEADS)},
    WrittenEntry: {"text": _text(limits.ENTRY)},
    ScoreEvent: {"score": Score},
}
"""The columns that hold something other than their kind of field would allow."""
_BY_CLASS: dict[type, Any] = {
    models.BooleanField: StrictBool,
    models.BigIntegerField: SignedAmount,
    models.IntegerField: _whole(-limits.LAST_DAY, limits.LAST_DAY),
    models.DateTimeField: Annotated[
        AwareDatetime, BeforeValidator(lambda text: datetime.fromisoformat(str(text)))
    ],
    FractionField: Share,
    models.TextField: _text(limits.NOTE),
    models.UUIDField: _text(limits.NOTE),
    models.ForeignKey: _text(limits.NOTE),
}


def _type_of(field: "models.Field[Any, Any]") -> Any:
    if isinstance(field, TypedJSONField):
        return field.shape
    if narrower := _NARROWER.get(field.model, {}).get(field.name):
        return narrower
    if field.name in _DAYS:
        return Day
    if field.name == "arms":
        return _whole(0, heraldry.ARMS - 1)
    if field.choices:
        return _one_of(*(key for key, _ in field.flatchoices))
    if isinstance(field, models.CharField):
        return _text(field.max_length)
    for kind, shape in _BY_CLASS.items():
        if isinstance(field, kind):
            return shape
    raise TypeError(f"A campaign file has no type for {field}.")


@cache
def row_schema(model: type[models.Model]) -> TypeAdapter[format.Row]:
    keys = {}
    for field in format.fields(model):
        name = format.AS_OBJECTS.get(field.name, field.name) if model is Campaign else field.name
        keys[name] = _type_of(field) | None if field.null else _type_of(field)
    declare: Any = TypedDict  # mypy can't follow one whose keys are worked out.
    return TypeAdapter(with_config(ConfigDict(extra="forbid"))(declare(model.__name__, keys)))
