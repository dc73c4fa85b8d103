"""Writing an act's rows, in a few statements however many they are."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from django.db.models import Model

from campaigns.models import Tracked, direct_writes
from campaigns.models.batches import in_batches


@direct_writes()
def insert(rows: Iterable[Model]) -> None:
    by_model: dict[type[Model], list[Model]] = defaultdict(list)
    for row in rows:
        by_model[type(row)].append(row)
    for model, batch in by_model.items():
        model._base_manager.bulk_create(batch)


@direct_writes()
def update(changes: Iterable[tuple[Tracked, Iterable[str]]]) -> None:
    """Each change is a row, and the columns of it to write."""
    alike: dict[tuple[type[Tracked], frozenset[str]], list[Tracked]] = defaultdict(list)
    for row, columns in changes:
        alike[type(row), frozenset(columns)].append(row)
    for (model, columns), rows in alike.items():
        _update_alike(model, rows, sorted(columns))


def _update_alike(model: type[Tracked], rows: Sequence[Tracked], columns: list[str]) -> None:
    stored = model._base_manager
    first, *others = ({name: getattr(row, name) for name in columns} for row in rows)
    if all(values == first for values in others):
        for ids in in_batches(row.id for row in rows):
            stored.filter(pk__in=ids).update(**first)
    elif any(row.get_deferred_fields() for row in rows):
        stored.bulk_update(rows, columns)
    else:
        # Several times as quick as `bulk_update`, but it needs every column of each row.
        stored.bulk_create(rows, update_conflicts=True, update_fields=columns, unique_fields=["id"])
