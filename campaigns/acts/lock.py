"""Locking a campaign, and opening an act on it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from random import Random, SystemRandom
from typing import NamedTuple
from uuid import UUID, uuid4

from django.db import connection, transaction

from campaigns.acts.draft import Draft
from campaigns.models import Act, Campaign, Membership, User

dice: Random = SystemRandom()


class IdempotencyKey(NamedTuple):
    """A one-time key, and a hash of the request that carried it."""

    key: str
    digest: str


class AlreadyDone(Exception):
    """The same request has been carried out before, as `act`."""

    def __init__(self, member: Membership, act: Act) -> None:
        self.member, self.act = member, act


class KeyReused(Exception):
    """The key has been spent on a different request."""


def find_member(campaign_id: UUID, user: User) -> Membership:
    """The user's membership, with its campaign. Raises `Membership.DoesNotExist`."""
    member = Membership.objects.select_related("campaign__place").get(
        campaign=campaign_id, user=user.pk, campaign__deleted=None, user__is_active=True
    )
    member.user = user
    return member


def lock_campaigns(ids: Iterable[UUID]) -> None:
    """Until the transaction ends. On SQLite, beginning it has locked them all."""
    if connection.features.has_select_for_update:
        campaigns = Campaign.objects.filter(pk__in=ids).order_by("pk")
        list(campaigns.select_for_update(no_key=True).values_list("pk"))


@contextmanager
def locked(campaign_id: UUID, user: User) -> Iterator[Membership]:
    """Lock the campaign, and then read the user's membership.

    It takes two queries: one that waited for the lock would give the membership as it was before.
    """
    with transaction.atomic():
        lock_campaigns([campaign_id])
        yield find_member(campaign_id, user)


@contextmanager
def acting(
    campaign_id: UUID, user: User, once: IdempotencyKey | None = None, rng: Random | None = None
) -> Iterator[Draft]:
    """Lock the campaign and draft one act, which is written when the block ends without error.

    Read the rows to be changed inside the block, so that they are current.
    """
    with locked(campaign_id, user) as member:
        if once:
            _refuse_a_spent_key(member, once)
        draft = Draft(member, *(once or IdempotencyKey(uuid4().hex, "")), rng=rng or dice)
        yield draft
        draft.commit()


def _refuse_a_spent_key(member: Membership, once: IdempotencyKey) -> None:
    for first in Act.objects.filter(member=member, key=once.key).defer("footprint"):
        raise AlreadyDone(member, first) if first.digest == once.digest else KeyReused


@contextmanager
def rehearsing(member: Membership) -> Iterator[Draft]:
    """A draft that is never written, so that a preview can run the very action that it previews."""
    draft = Draft(member, "", "", rng=dice)
    draft.overruling = True
    try:
        yield draft
    finally:
        draft.abandon()
