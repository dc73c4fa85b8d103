"""Changes to who sits at the table. They are not acts, but open pages must notice them."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import uuid5

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import F

from campaigns.models import Campaign, Membership, User
from campaigns.models.campaign import new_live_token
from rules.refusal import Refusal

Role = Membership.Role


@contextmanager
def reseating(member: Membership, *, as_owner: bool = False) -> Iterator[None]:
    """Moves both revisions, which also locks the member's campaign until the block ends."""
    with transaction.atomic():
        Campaign.objects.filter(pk=member.campaign_id).update(
            revision=F("revision") + 1, public_revision=F("public_revision") + 1
        )
        if as_owner and not _is_owner_now(member):
            raise PermissionDenied("Only the campaign’s owner can do that.")
        yield
    member.campaign.refresh_from_db()


def _is_owner_now(member: Membership) -> bool:
    """Asked under the lock, since ownership may have passed on since the member was read."""
    return Membership.objects.filter(pk=member.pk, role=Role.OWNER).exists()


def invite(inviter: Membership, key: str, role: str = Role.PLAYER) -> Membership:
    """The id follows from the one-time key, so a double click makes one invitation."""
    with reseating(inviter, as_owner=role == Role.GM):
        invitation, _ = Membership.objects.get_or_create(
            id=uuid5(inviter.id, key), campaign=inviter.campaign, defaults={"role": role}
        )
    return invitation


def accept(invitation: Membership, user: User) -> bool:
    """False if someone else got there first."""
    with reseating(invitation):
        unclaimed = Membership.objects.filter(pk=invitation.pk, user=None)
        return bool(unclaimed.update(user=user, read_to=invitation.campaign.revision))


def remove(remover: Membership, member: Membership) -> None:
    """Anyone but the owner can leave. Only the owner can remove another GM."""
    with reseating(remover, as_owner=member.is_gm and member != remover):
        if _is_owner_now(member):
            raise Refusal("A campaign can’t be left without its owner. Hand it over first.")
        member.delete()
        _close_links_seen_by(member)


def _close_links_seen_by(leaving: Membership) -> None:
    """A GM could have kept any open invitation or read-only link, and come back by it."""
    if leaving.is_gm:
        Membership.objects.filter(campaign=leaving.campaign_id, user=None).delete()


def set_role(owner: Membership, member: Membership, role: str) -> None:
    """Making someone the owner hands the campaign over, and the old owner becomes a co-GM."""
    if role not in {Role.OWNER, Role.GM, Role.PLAYER} or member == owner:
        raise Refusal("Choose another member, and a role for them.")
    with reseating(owner, as_owner=True):
        if role == Role.OWNER:
            Membership.objects.filter(pk=owner.pk).update(role=Role.GM)
        # A new token makes their open pages reload, as whatever they are now.
        active = Membership.objects.filter(pk=member.pk, user__is_active=True)
        if not active.update(role=role, live_token=new_live_token()):
            raise Refusal("Only a member with a working account can be given a role.")
        if role == Role.PLAYER:
            _close_links_seen_by(member)
    owner.refresh_from_db(fields=["role"])
