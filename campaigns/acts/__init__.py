"""The one way to change a campaign."""

from campaigns.acts.actions import action
from campaigns.acts.draft import Draft, Objection
from campaigns.acts.lock import (
    AlreadyDone,
    IdempotencyKey,
    KeyReused,
    Overtaken,
    acting,
    find_member,
    rehearsing,
)
from campaigns.acts.signals import act_committed
from campaigns.acts.waiting import Busy

__all__ = [
    "AlreadyDone",
    "Busy",
    "Draft",
    "IdempotencyKey",
    "KeyReused",
    "Objection",
    "Overtaken",
    "act_committed",
    "acting",
    "action",
    "find_member",
    "rehearsing",
]
