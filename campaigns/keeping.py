"""Archiving and deleting campaigns, and deleting accounts. None of it is an act."""

from datetime import timedelta

from django.apps import apps
from django.db import connection, transaction
from django.db.models import QuerySet
from django.utils import timezone

from campaigns.models import Act, Campaign, GameRow, Membership, Record, User
from campaigns.seating import reseating
from rules.refusal import Refusal
from rules.wording import listed

RESTORABLE_FOR = timedelta(days=30)
FORGOTTEN = "a former member"


def set_archived(owner: Membership, archived: bool) -> None:
    with reseating(owner, as_owner=True):
        Campaign.objects.filter(pk=owner.campaign_id).update(archived=archived)


def delete(owner: Membership) -> None:
    with reseating(owner, as_owner=True):
        Campaign.objects.filter(pk=owner.campaign_id).update(deleted=timezone.now())
    purge_expired()


def restorable(user: User) -> QuerySet[Campaign]:
    owned = Campaign.objects.filter(members__user=user, members__role=Membership.Role.OWNER)
    return owned.filter(deleted__gt=timezone.now() - RESTORABLE_FOR)


def purge_expired() -> None:
    for campaign in Campaign.objects.filter(deleted__lte=timezone.now() - RESTORABLE_FOR):
        _purge(campaign)


@transaction.atomic
def _purge(campaign: Campaign) -> None:
    """The campaign's own row goes first, because until then the ledger refuses to be deleted."""
    campaign.members.all().delete()
    owned = [model for model in apps.get_models() if issubclass(model, Act | GameRow | Record)]
    pk = Campaign._meta.pk.get_db_prep_value(campaign.pk, connection)
    with connection.cursor() as cursor:
        for model, column in ((Campaign, "id"), *((model, "campaign_id") for model in owned)):
            cursor.execute(f"DELETE FROM {model._meta.db_table} WHERE {column} = %s", [pk])  # noqa: S608


@transaction.atomic
def delete_account(user: User) -> None:
    """Campaigns that nobody else is in go with it. The journals of the rest forget the name."""
    owned = Campaign.objects.filter(members__user=user, members__role=Membership.Role.OWNER)
    owned = owned.select_for_update(of=["self"], no_key=True)
    in_use = [
        campaign.name
        for campaign in owned
        if not campaign.deleted and campaign.members.exclude(user=None).exclude(user=user).exists()
    ]
    if in_use:
        raise Refusal(f"Others play in {listed(in_use)}. Hand it over or delete it first.")
    for campaign in owned:
        _purge(campaign)
    for member in user.memberships.all():
        with reseating(member):
            member.delete()
    Act.objects.filter(actor=user.username).update(actor=FORGOTTEN)
    user.delete()
