"""The ledger, made ready for a page. It reads public fields alone, so players share it."""

from collections.abc import Sequence
from heapq import merge
from itertools import groupby, islice
from typing import Any, NamedTuple
from uuid import UUID

from campaigns.models import Campaign
from campaigns.models.rows import ShownQuerySet
from retainers.models import Entry
from retainers.models.ledger import WAYS

PAGE = 25


class Line(NamedTuple):
    day: str
    what: str
    memo: str
    source: str
    target: str
    amount: str
    owed: str
    purse: str
    void: bool


class Sheaf(NamedTuple):
    lines: list[Line]
    has_older: bool


def lines(
    campaign: Campaign,
    entries: ShownQuerySet[Entry],
    employers: Sequence[UUID] | None = None,
    page: int = 1,
    size: int = PAGE,
) -> Sheaf:
    """One page of entries, the latest first: all of them, or those of `employers`."""
    start, stop = (page - 1) * size, page * size + 1
    if employers is None:
        found = list(entries.public()[start:stop])
    else:
        # Each side is read in order from its own index: an OR would sort the whole history.
        sides = [entries.filter(**{side: pk}) for pk in employers for side in ("employer", "payee")]
        merged = merge(*(side.public()[:stop] for side in sides), key=lambda entry: -entry.id)
        found = list(islice((entry for entry, _ in groupby(merged)), start, stop))
    shown = [_line(campaign, entry, employers or ()) for entry in found[:size]]
    return Sheaf(shown, len(found) > size)


def _line(campaign: Campaign, entry: Any, employers: Sequence[UUID]) -> Line:
    way, show = WAYS[entry.kind], campaign.system.coinage.show
    names = {
        "employer": entry.employer__name,
        "retainer": entry.retainer__name,
        "payee": entry.payee__name,
        "outsider": entry.outsider,
    }
    purse = entry.payee_purse_after if entry.payee_id in employers else entry.purse_after
    return Line(
        day=str(entry.day),
        what=way.label,
        memo=entry.memo,
        source=names[way.source],
        target=names[way.target],
        amount=show(entry.amount),
        owed=show(entry.owed_after) if way.debt and not entry.act__undone else "",
        purse=show(purse) if way.purse and not entry.act__undone else "",
        void=entry.act__undone,
    )
