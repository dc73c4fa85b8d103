"""The one way to change a campaign."""

from campaigns.acts.draft import Draft, Objection
from campaigns.acts.lock import AlreadyDone, KeyReused, Once, acting, find_member, rehearsing

__all__ = [
    "AlreadyDone",
    "Draft",
    "KeyReused",
    "Objection",
    "Once",
    "acting",
    "find_member",
    "rehearsing",
]
