"""Long ledgers, made through the product's own actions."""

from django.db import connection

from campaigns.acts import acting
from campaigns.models import Campaign, User
from retainers.actions import clock
from retainers.models import Entry


def lengthen(made: Campaign, gm: User, rows: int) -> None:
    """Play day after day until the ledger has this many rows."""
    if connection.vendor == "sqlite":  # Only this process, which is not the one that is timed.
        connection.cursor().execute("PRAGMA cache_size=-400000")
    while made.system.pay and Entry.of(made).count() < rows:
        for _ in range(20):
            with acting(made.id, gm) as act:
                clock.advance(act, 1, paying="all")
