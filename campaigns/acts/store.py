"""Writing an act's rows, in a few statements however many they are."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import TypeVar

from django.db import connection
from django.db.models import Model

from campaigns.acts.ahead import worked_out_ahead
from campaigns.models import Tracked, direct_writes
from campaigns.models.batches import BATCH, in_batches
from campaigns.models.columns import stored_fields

Write = Callable[[], object]
Row = TypeVar("Row", bound=Model)

MANY = 500
"""With fewer rows of a kind, the ORM is too quick to keep anyone waiting."""


def inserts(rows: Iterable[Model]) -> Iterator[Write]:
    by_model: dict[type[Model], list[Model]] = defaultdict(list)
    for row in rows:
        by_model[type(row)].append(row)
    for model, alike in by_model.items():
        yield from _in_bulk(model._base_manager.bulk_create, alike)


def updates(changes: Iterable[tuple[Tracked, Iterable[str]]]) -> Iterator[Write]:
    """Each change is a row, and the columns of it to write."""
    alike: dict[tuple[type[Tracked], frozenset[str]], list[Tracked]] = defaultdict(list)
    for row, columns in changes:
        alike[type(row), frozenset(columns)].append(row)
    for (model, columns), rows in alike.items():
        yield from _updates(model, rows, sorted(columns))


@direct_writes()
def run(writes: Iterable[Write]) -> None:
    for write in writes:
        write()


def _updates(model: type[Tracked], rows: Sequence[Tracked], columns: list[str]) -> Iterator[Write]:
    stored = model._base_manager
    first, *others = ({name: getattr(row, name) for name in columns} for row in rows)
    if all(values == first for values in others):
        for ids in in_batches(row.id for row in rows):
            yield partial(stored.filter(pk__in=ids).update, **first)
    elif any(row.get_deferred_fields() for row in rows):
        yield from _in_bulk(partial(stored.bulk_update, fields=columns), rows)
    else:
        # Several times as quick as `bulk_update`, but it needs every column of each row.
        upsert = partial(
            stored.bulk_create, update_conflicts=True, update_fields=columns, unique_fields=["id"]
        )
        yield from _in_bulk(upsert, rows)


def _in_bulk(write: Callable[[Sequence[Row]], object], rows: Sequence[Row]) -> Iterator[Write]:
    """Where SQLite's lock is yet to be taken, the statements for many rows are made now."""
    if len(rows) < MANY or connection.vendor != "sqlite" or connection.in_atomic_block:
        yield partial(write, rows)
        return
    # So few that the ORM writes them in one statement.
    size = BATCH // len(stored_fields(type(rows[0])))
    for start in range(0, len(rows), size):
        batch = rows[start : start + size]
        yield worked_out_ahead(partial(write, batch), len(batch))
