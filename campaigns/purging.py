"""Removing campaigns for good: each is hidden at once, and its rows are then deleted bit by bit."""

from collections.abc import Iterator
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from campaigns.models import Campaign, direct_writes
from campaigns.models.ownership import back_links, owned_models, path_to_campaign, rows_in_a_step
from campaigns.short_transactions import in_short_transactions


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
    tables = {
        model: model._base_manager.filter(**{str(path_to_campaign(model)): pk})
        for model in reversed(owned_models())
    }
    for model, rows in tables.items():
        for link in back_links(model):
            linked = rows.exclude(**{link.name: None})
            while ids := list(linked.values_list("pk", flat=True)[: rows_in_a_step(model)]):
                model._base_manager.filter(pk__in=ids).update(**{link.name: None})
                yield True
    for model, rows in tables.items():
        while ids := list(rows.values_list("pk", flat=True)[: rows_in_a_step(model)]):
            model._base_manager.filter(pk__in=ids).only("pk").delete()
            yield True
