"""Removing campaigns for good: each is hidden at once, and its rows are then deleted bit by bit."""

from collections.abc import Iterator
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from campaigns.models import Campaign, direct_writes
from campaigns.models.ownership import back_links, owned_models, path_to_campaign, rows_in_a_step
from campaigns.short_transactions import in_short_transactions

STEPS_IN_A_SEARCH = 20


def discard(campaigns: QuerySet[Campaign]) -> None:
    """Nobody can see or restore them after this, and an import into one of them stops."""
    if campaigns.exists():  # Even an update of nothing would wait for SQLite's lock.
        now = timezone.now()
        campaigns.update(deleted=now, incomplete=now)


def purge_discarded() -> None:
    """It may be stopped at any moment, and may run in several processes at once."""
    for pk in Campaign.with_incomplete.discarded().values_list("pk", flat=True):
        purge(pk)


@direct_writes()
def purge(pk: UUID) -> None:
    """Does nothing unless the campaign has been discarded."""
    in_short_transactions(_while_it_lasts(pk, _deletions(pk)))


def _while_it_lasts(pk: UUID, steps: Iterator[bool]) -> Iterator[None]:
    """Each step locks the campaign, so that two purges of it can't deadlock."""
    campaign = Campaign.with_incomplete.discarded().filter(pk=pk).select_for_update()
    while campaign.exists() and next(steps, False):
        yield


def _deletions(pk: UUID) -> Iterator[bool]:
    tables = [
        model._base_manager.filter(**{str(path_to_campaign(model)): pk})
        for model in reversed(owned_models())
    ]
    for rows in tables:
        for link in back_links(rows.model):
            for step in _until_none_is_left(rows.exclude(**{link.name: None})):
                step.update(**{link.name: None})
                yield True
    for rows in tables:
        for step in _until_none_is_left(rows):
            step.only("pk").delete()
            yield True


def _until_none_is_left(rows: QuerySet[Any]) -> Iterator[QuerySet[Any]]:
    """One search serves many steps, since PostgreSQL may scan the whole table for each."""
    size = rows_in_a_step(rows.model)
    while ids := list(rows.values_list("pk", flat=True)[: size * STEPS_IN_A_SEARCH]):
        for start in range(0, len(ids), size):
            yield rows.model._base_manager.filter(pk__in=ids[start : start + size])
