"""Changes to who sits at the table. They are not acts, but open pages must notice them."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import uuid5

from django.db import transaction
from django.db.models import F

from campaigns.models import Campaign, Membership, User
from rules.refusal import Refusal


@contextmanager
def reseating(campaign: Campaign) -> Iterator[None]:
    """Moves both revisions, which also locks the campaign until the block ends."""
    with transaction.atomic():
        Campaign.objects.filter(pk=campaign.pk).update(
            revision=F("revision") + 1, public_revision=F("public_revision") + 1
        )
        yield
    campaign.refresh_from_db()


def invite(inviter: Membership, key: str) -> Membership:
    """The id follows from the one-time key, so a double click makes one invitation."""
    with reseating(inviter.campaign):
        return Membership.objects.get_or_create(
            id=uuid5(inviter.id, key), campaign=inviter.campaign, role=Membership.Role.PLAYER
        )[0]


def accept(invitation: Membership, user: User) -> bool:
    """False if someone else got there first."""
    with reseating(invitation.campaign):
        return bool(Membership.objects.filter(pk=invitation.pk, user=None).update(user=user))


def remove(member: Membership) -> None:
    if member.is_gm:
        raise Refusal("A campaign can’t be left without its GM.")
    with reseating(member.campaign):
        member.delete()
