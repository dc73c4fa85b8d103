"""The ledger, made ready for a page. It reads public fields alone, so players share it."""

from collections.abc import Sequence
from heapq import merge
from itertools import groupby, islice
from typing import Any, NamedTuple
from uuid import UUID

from campaigns.models import Campaign
from campaigns.models.rows import ShownQuerySet
from retainers.actions.ledger import show_purse
from retainers.models import Entry
from retainers.models.ledger import ENTRY_KINDS

PAGE = 25
SIDES = {
    "employer": "employer__name",
    "retainer": "retainer__name",
    "payee": "payee__name",
    "outsider": "outsider",
}


class StatementRow(NamedTuple):
    """One ledger entry, formatted for display."""

    day: str
    what: str
    memo: str
    source: str
    target: str
    amount: str
    owed: str
    purse: str
    void: bool


class StatementPage(NamedTuple):
    """One page of ledger entries."""

    lines: list[StatementRow]
    has_older: bool


def statement_page(
    campaign: Campaign,
    entries: ShownQuerySet[Entry],
    employers: Sequence[UUID] | None = None,
    page: int = 1,
) -> StatementPage:
    """One page of entries, the latest first: all of them, or those of `employers`."""
    found = latest(entries, employers, (page - 1) * PAGE, page * PAGE + 1)
    shown = [_line(campaign, entry, employers or ()) for entry in found[:PAGE]]
    return StatementPage(shown, len(found) > PAGE)


def latest(
    entries: ShownQuerySet[Entry], employers: Sequence[UUID] | None, start: int, stop: int
) -> list[Any]:
    if employers is None:
        return list(entries.public()[start:stop])
    # Each side is read in order from its own index: an OR would sort the whole history.
    each_side = [entries.filter(**{side: pk}) for pk in employers for side in ("employer", "payee")]
    merged = merge(*(side.public()[:stop] for side in each_side), key=lambda entry: -entry.id)
    return list(islice((entry for entry, _ in groupby(merged)), start, stop))


def of_retainer(campaign: Campaign, retainer: UUID, most: int) -> StatementPage:
    entries = Entry.objects.filter(retainer=retainer).order_by("-id").public()[:most]
    return StatementPage([_line(campaign, entry, ()) for entry in entries], False)


def of_act(act: UUID, *, most: int) -> list[Any]:
    return list(Entry.objects.filter(act=act).order_by("id").public()[:most])


def sides(entry: Any) -> tuple[str, str]:
    """The names of those that an entry is from and to."""
    way = ENTRY_KINDS[entry.kind]
    return getattr(entry, SIDES[way.source]), getattr(entry, SIDES[way.target])


def _line(campaign: Campaign, entry: Any, employers: Sequence[UUID]) -> StatementRow:
    way, coinage = ENTRY_KINDS[entry.kind], campaign.system.coinage
    source, target = sides(entry)
    purse = entry.payee_purse_after if entry.payee_id in employers else entry.purse_after
    return StatementRow(
        day=str(entry.day),
        what=way.label,
        memo=entry.memo,
        source=source,
        target=target,
        amount=coinage.show(entry.amount),
        owed=coinage.show(entry.owed_after) if way.debt and not entry.act__undone else "",
        purse=show_purse(coinage, purse) if way.purse and not entry.act__undone else "",
        void=entry.act__undone,
    )
