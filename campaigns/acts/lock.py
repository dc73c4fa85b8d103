"""Locking a campaign, and opening an act on it."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from random import Random, SystemRandom
from typing import NamedTuple
from uuid import UUID, uuid4

from django.db import connection, transaction

from campaigns.acts.draft import Draft
from campaigns.acts.waiting import Busy, has_lock_file, lock_campaigns, lock_file, write_transaction
from campaigns.models import Act, Campaign, Membership, User
from campaigns.models.write_guard import refuse_writes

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


class Overtaken(Busy):
    """The campaign changed while an act was being drafted, so the act must be drafted again.

    On SQLite, a write that begins its own transaction, such as disabling an account, can do that.
    """


def find_member(campaign_id: UUID, user: User) -> Membership:
    """The user's membership, with its campaign. Raises `Membership.DoesNotExist`."""
    member = Membership.objects.select_related("campaign__place").get(
        campaign=campaign_id, user=user.pk, campaign__deleted=None, user__is_active=True
    )
    member.user = user
    return member


@contextmanager
def locked(campaign_id: UUID, user: User) -> Iterator[Membership]:
    """Lock the campaign in a transaction, and then read the user's membership. May raise `Busy`.

    It takes two queries: one that waited for the lock would give the membership as it was before.
    """
    with _lock(campaign_id, user), _transaction():
        yield find_member(campaign_id, user)


@contextmanager
def acting(
    campaign_id: UUID, user: User, once: IdempotencyKey | None = None, rng: Random | None = None
) -> Iterator[Draft]:
    """Lock the campaign and draft one act, which is written when the block ends without error.

    Read the rows to be changed inside the block, so that they are current. May raise `Busy`.
    """
    with _lock(campaign_id, user):
        member = find_member(campaign_id, user)
        if once:
            _refuse_a_spent_key(member, once)
        draft = Draft(member, *(once or IdempotencyKey(uuid4().hex, "")), rng=rng or dice)
        unmoved = Campaign.with_incomplete.filter(pk=campaign_id, revision=member.campaign.revision)
        with connection.execute_wrapper(refuse_writes):
            yield draft
            draft.finish()
        writes = draft.seal()
        if writes:
            could_be_overtaken = not connection.in_atomic_block
            with _transaction():
                if could_be_overtaken and not unmoved.exists():
                    raise Overtaken
                draft.commit(writes)


@contextmanager
def _lock(campaign_id: UUID, user: User) -> Iterator[None]:
    """A transaction on SQLite would lock every campaign, so none begins here unless one has."""
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        if not has_lock_file(campaign_id):
            find_member(campaign_id, user)  # A made-up id must leave no file behind.
        with lock_file(campaign_id):
            yield
    else:
        with transaction.atomic():
            lock_campaigns([campaign_id])
            yield


def _transaction() -> AbstractContextManager[None]:
    return nullcontext() if connection.in_atomic_block else write_transaction()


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
