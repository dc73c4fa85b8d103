"""Inviting and removing members, and changing their roles.

These are not acts, but open pages must notice them. Each function takes members that were read
while the campaign was locked.
"""

from collections.abc import Iterable
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import F
from django.db.models.functions import Now

from campaigns import link_holders, quotas
from campaigns.acts.waiting import lock_campaigns
from campaigns.models import Campaign, JoinRequest, Membership, User
from campaigns.models.campaign import new_live_token
from rules.refusal import Refusal

Role = Membership.Role


def move_revisions(campaign_ids: Iterable[UUID], *, for_players: bool = True) -> None:
    """Open pages then refresh, and kept ones are drawn again."""
    Campaign.objects.filter(pk__in=campaign_ids).update(
        revision=F("revision") + 1,
        public_revision=F("public_revision") + int(for_players),
        revised=Now(),
    )


def must_be_gm(member: Membership) -> None:
    if not member.is_gm:
        raise PermissionDenied("Only the GM can do that.")


def must_be_owner(member: Membership) -> None:
    if not member.is_owner:
        raise PermissionDenied("Only the campaign’s owner can do that.")


def invite(inviter: Membership, role: str = Role.PLAYER) -> Membership:
    if role == Role.GM:
        must_be_owner(inviter)
    quotas.check_links(inviter.campaign)
    invitation = Membership.objects.create(campaign=inviter.campaign, role=role)
    show_link(inviter, invitation)
    return invitation


def show_link(gm: Membership, link: Membership) -> None:
    if link.is_gm:
        must_be_owner(gm)
    link_holders.record(gm, [link])
    move_revisions([gm.campaign_id])


@transaction.atomic
def accept(invitation: Membership, user: User) -> bool:
    """Whether they are now at the table. Someone who was already leaves the invitation unused."""
    if not (account := User.objects.lock(user.pk)) or not account.is_active:
        return False
    lock_campaigns([invitation.campaign_id])
    members = Membership.objects.without_deleted_campaigns().filter(campaign=invitation.campaign_id)
    if members.filter(user=user).exists():
        return True
    unclaimed = members.filter(pk=invitation.pk, user=None)
    if not unclaimed.update(user=user, read_to=invitation.campaign.revision):
        return False
    invitation.sightings.all().delete()
    _note_seated(invitation.campaign_id, user)
    return True


def admit(request: JoinRequest) -> Membership:
    """Make a player of someone who asked by the table's link."""
    campaign = Campaign.objects.get(members=request.link_id)
    _note_seated(campaign.id, request.user)
    return Membership.objects.create(
        campaign=campaign, user=request.user, role=Role.PLAYER, read_to=campaign.revision
    )


def _note_seated(campaign: UUID, user: User) -> None:
    user.join_requests.filter(link__campaign=campaign).update(
        state=JoinRequest.State.SEATED, characters=[]
    )
    move_revisions([campaign])


def remove(remover: Membership, member: Membership) -> str:
    """Anyone but the owner can leave, and only the owner can remove another GM.

    Returns the links that were revoked with them, in words.
    """
    if member.is_gm and member != remover:
        must_be_owner(remover)
    if member.is_owner:
        raise Refusal("A campaign can’t be left without its owner. Hand it over first.")
    revoked = link_holders.revoke_known_to(member)
    member.delete()
    move_revisions([remover.campaign_id])
    return revoked


def set_role(owner: Membership, member: Membership, role: str) -> str:
    """Making someone the owner hands the campaign over, and the old owner becomes a co-GM.

    Returns the links that were revoked, in words.
    """
    must_be_owner(owner)
    if role not in {Role.OWNER, Role.GM, Role.PLAYER} or member == owner:
        raise Refusal("Choose another member, and a role for them.")
    if not member.user or not member.user.is_active:
        raise Refusal("Only a member with a working account can be given a role.")
    if role == Role.OWNER:
        quotas.check_new_owner(member.user)
        link_holders.record(owner, link_holders.known_to(owner))
        Membership.objects.filter(pk=owner.pk).update(role=Role.GM)
    revoked = link_holders.revoke_known_to(member) if role == Role.PLAYER else ""
    # A new token makes their open pages reload, as whatever they are now.
    Membership.objects.filter(pk=member.pk).update(role=role, live_token=new_live_token())
    move_revisions([owner.campaign_id])
    return revoked
