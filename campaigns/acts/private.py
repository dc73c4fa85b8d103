"""What is between one player and the GM."""

from collections.abc import Iterable
from uuid import UUID

from django.db.models import F

from campaigns.acts.draft import Draft
from campaigns.models import Membership


def refresh_pages_of(act: Draft, member_ids: Iterable[UUID | None]) -> None:
    """A secret act moves no public revision, yet these members must see what it changes."""
    members = set(filter(None, member_ids))

    def move_revisions() -> None:
        Membership.objects.filter(pk__in=members).update(private_revision=F("private_revision") + 1)
        act.member.private_revision += act.member.id in members

    if members:
        act.also(move_revisions)
