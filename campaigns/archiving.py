"""Archiving, deleting and restoring campaigns. None of it is an act."""

from uuid import UUID

from django.apps import apps
from django.db import connection, transaction
from django.utils import timezone

from campaigns.acts.lock import lock_campaigns
from campaigns.memberships import move_revisions, must_be_owner
from campaigns.models import Act, Campaign, GameRow, Membership, Record, User


def set_archived(owner: Membership, archived: bool) -> None:
    _change(owner, archived=archived)


def delete(owner: Membership) -> None:
    _change(owner, deleted=timezone.now())
    transaction.on_commit(purge_expired)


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
    for campaign in Campaign.objects.past_restoring():
        purge(campaign)


@transaction.atomic
def purge(campaign: Campaign) -> None:
    """The campaign's own row goes first, because until then the ledger refuses to be deleted."""
    campaign.members.all().delete()
    owned = [model for model in apps.get_models() if issubclass(model, Act | GameRow | Record)]
    pk = Campaign._meta.pk.get_db_prep_value(campaign.pk, connection)
    with connection.cursor() as cursor:
        for model, column in ((Campaign, "id"), *((model, "campaign_id") for model in owned)):
            cursor.execute(f"DELETE FROM {model._meta.db_table} WHERE {column} = %s", [pk])  # noqa: S608
