"""The one way to change a campaign."""

from campaigns.acts.actions import action
from campaigns.acts.draft import Draft, Objection
from campaigns.acts.lock import (
    AlreadyDone,
    IdempotencyKey,
    KeyReused,
    acting,
    find_member,
    rehearsing,
)
from campaigns.acts.signals import act_committed

__all__ = [
    "AlreadyDone",
    "Draft",
    "IdempotencyKey",
    "KeyReused",
    "Objection",
    "act_committed",
    "acting",
    "action",
    "find_member",
    "rehearsing",
]
