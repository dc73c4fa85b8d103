"""Finding rows by any number of ids."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeVar
from uuid import UUID

from django.db.models import QuerySet

Row = TypeVar("Row")
Id = TypeVar("Id", UUID, str)

BATCH = 900
"""Some builds of SQLite allow a statement only 999 variables."""


def in_batches(ids: Iterable[Id]) -> Iterator[list[Id]]:
    unique = list(dict.fromkeys(ids))
    return (unique[start : start + BATCH] for start in range(0, len(unique), BATCH))


def with_ids(rows: "QuerySet[Any, Row]", ids: Iterable[UUID], column: str = "pk") -> list[Row]:
    """Those of `rows` whose `column` is one of `ids`. Their order holds only within a batch."""
    return [row for batch in in_batches(ids) for row in rows.filter(**{f"{column}__in": batch})]
