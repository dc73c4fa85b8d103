"""The tables and columns of a campaign file: the models', less those that are site-specific."""

import re
from functools import cache
from typing import Any

from django.db.models import Field, Model

from campaigns.models import Act, Campaign, Clock, Mark, Place, Preparation, Record, Roll
from campaigns.models.columns import stored_fields
from campaigns.models.json_field import TypedJSONField
from retainers.models import (
    Award,
    Employer,
    Engagement,
    Entry,
    Expedition,
    Item,
    Participant,
    Retainer,
    Ruling,
    ScoreEvent,
    TableRoll,
    WrittenEntry,
)

NAME = "retinue-campaign"
VERSION = 2

Row = dict[str, Any]

TABLES: dict[str, type[Model]] = {
    "places": Place,
    "marks": Mark,
    "clocks": Clock,
    "preparations": Preparation,
    "employers": Employer,
    "retainers": Retainer,
    "engagements": Engagement,
    "expeditions": Expedition,
    "participants": Participant,
    "awards": Award,
    "items": Item,
    "rulings": Ruling,
    "acts": Act,
    "rolls": Roll,
    "entries": WrittenEntry,
    "ledger": Entry,
    "scores": ScoreEvent,
    "table_rolls": TableRoll,
}
TABLE_OF = {model: name for name, model in TABLES.items()}

STAYS_BEHIND = {
    *("campaigns.User", "campaigns.SignInLink", "campaigns.Receipt", "campaigns.Token"),
    *("campaigns.Membership", "campaigns.Sighting", "retainers.Seat", "retainers.Watch"),
    *("campaigns.Chore", "campaigns.Job", "campaigns.JobChunk", "campaigns.JoinRequest"),
}
"""The models of accounts, seats and jobs. A system check refuses any that is in neither list."""

LEFT_OUT: dict[type[Model], set[str]] = {
    Campaign: {"id", "archived", "deleted", "incomplete", "revision", "public_revision", "revised"},
    Act: {"member", "key", "digest", "footprint", "undoable"}
    | {"number", "rolled", *Act.derived([], [])},
    Roll: {"position"},
    Ruling: {"asker"},
    WrittenEntry: {"words"},
}
"""Accounts, undo data, and what follows from the order of the rows."""

AS_OBJECTS = {"house_json": "house_rules", "calendar_json": "calendar"}
"""The campaign's JSON that is stored as text, and its name in the file."""
STORED_ID = re.compile("[0-9a-f]{32}")
FILED_ID = re.compile("(?:employers|retainers)/[0-9]+")


@cache
def fields(model: type[Model]) -> "list[Field[Any, Any]]":
    left_out = {"campaign", "rank", *LEFT_OUT.get(model, ())}
    if issubclass(model, Record):
        left_out.add("id")
    return [field for field in stored_fields(model) if field.name not in left_out]


def holds_ids(field: "Field[Any, Any]") -> bool:
    return isinstance(field, TypedJSONField) and field.holds_ids
