"""The campaigns that are measured, made through the product's own actions."""

from uuid import uuid4

from django.db import connection
from django.test import Client

from campaign_setup.demo import story
from campaigns.acts import acting
from campaigns.models import Campaign, Membership, User
from retainers.actions import clock
from retainers.actions.seats import give_employers
from retainers.models import Employer, Entry


def accounts() -> tuple[User, User]:
    """A new GM and a new player."""
    gm, player = (
        User.objects.create_user(f"{role}-{uuid4().hex[:8]}") for role in ("gm", "player")
    )
    return gm, player


def cookie(user: User) -> str:
    client = Client()
    client.force_login(user)
    return f"sessionid={client.cookies['sessionid'].value}"


def campaign(gm: User, player: User, system: str, size: int) -> Campaign:
    made = story.play(gm, system, size)
    seat = Membership.objects.create(campaign=made, user=player, role=Membership.Role.PLAYER)
    give_employers(seat, [Employer.of(made).in_play()[0]])
    return made


def lengthen(made: Campaign, gm: User, rows: int) -> None:
    """Play day after day until the ledger has this many rows."""
    if connection.vendor == "sqlite":  # Only this process, which is not the one that is timed.
        connection.cursor().execute("PRAGMA cache_size=-400000")
    while made.system.pay and Entry.of(made).count() < rows:
        for _ in range(20):
            with acting(made.id, gm) as act:
                clock.advance(act, 1, paying="all")
