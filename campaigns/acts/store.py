"""Writing an act's rows, in a few statements however many they are.

Turning rows into a statement's parameters takes four times as long as running it. So that is done
beforehand, while other campaigns can still write to SQLite, which rules out `bulk_create`.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import AutoField, Model

from campaigns.models import Tracked, direct_writes
from campaigns.models.batches import MOST_VARIABLES, in_batches
from campaigns.models.columns import stored_fields

Write = Callable[[], object]


def inserts(rows: Iterable[Model]) -> Iterator[Write]:
    """A row that the database numbers, such as a line of the ledger, does not learn its id."""
    by_model: dict[type[Model], list[Model]] = defaultdict(list)
    for row in rows:
        by_model[type(row)].append(row)
        row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS
    for model, alike in by_model.items():
        yield from _inserts(model, alike)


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
        yield partial(stored.bulk_update, rows, columns)
    else:
        # Several times as quick as `bulk_update`, but it needs every column of each row.
        changed = ", ".join(f'"{column}" = EXCLUDED."{column}"' for column in columns)
        yield from _inserts(model, rows, f" ON CONFLICT (id) DO UPDATE SET {changed}")


def _inserts(model: type[Model], rows: Sequence[Model], on_conflict: str = "") -> Iterator[Write]:
    database = connections[DEFAULT_DB_ALIAS]  # `connection` would look it up for every value.
    fields = [field for field in stored_fields(model) if not isinstance(field, AutoField)]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    one_row = f"({', '.join(['%s'] * len(fields))})"
    size = MOST_VARIABLES // len(fields)
    for start in range(0, len(rows), size):
        batch = rows[start : start + size]
        values = ", ".join([one_row] * len(batch))
        sql = f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES {values}{on_conflict}'  # noqa: S608
        parameters = [
            field.get_db_prep_save(field.pre_save(row, add=True), database)
            for row in batch
            for field in fields
        ]
        yield partial(_execute, sql, parameters)


def _execute(sql: str, parameters: list[Any]) -> None:
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
