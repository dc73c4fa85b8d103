"""Archiving, deleting and restoring campaigns. None of it is an act."""

from uuid import UUID

from django.db import transaction
from django.utils import timezone

from campaigns import purging
from campaigns.acts.waiting import lock_campaigns
from campaigns.memberships import move_revisions, must_be_owner
from campaigns.models import Campaign, Membership, User


def set_archived(owner: Membership, archived: bool) -> None:
    _change(owner, archived=archived)


def delete(owner: Membership) -> None:
    _change(owner, deleted=timezone.now())


def _change(owner: Membership, **values: object) -> None:
    """`owner` was read while the campaign was locked."""
    must_be_owner(owner)
    Campaign.objects.filter(pk=owner.campaign_id).update(**values)
    move_revisions([owner.campaign_id])
    owner.campaign.refresh_from_db()


@transaction.atomic
def restore(user: User, campaign_id: UUID) -> Campaign | None:
    """The campaign, if it is theirs and now stands, whether or not this call brought it back."""
    lock_campaigns([campaign_id])
    theirs = Campaign.objects.owned_by(user).filter(pk=campaign_id)
    theirs.restorable().update(deleted=None)
    return theirs.filter(deleted=None).first()


def purge_expired() -> None:
    """It can take minutes, but holds up no other writer unless it is called in a transaction."""
    purging.discard(Campaign.objects.past_restoring())
    purging.purge_discarded()
