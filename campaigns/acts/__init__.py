"""The one way to change a campaign."""

from campaigns.acts.acting import AlreadyDone, KeyReused, Once, acting, find_member
from campaigns.acts.draft import Draft, Objection

__all__ = ["AlreadyDone", "Draft", "KeyReused", "Objection", "Once", "acting", "find_member"]
