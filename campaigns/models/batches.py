"""Finding rows by any number of ids."""

from collections.abc import Iterable
from typing import Any, TypeVar
from uuid import UUID

from django.db.models import QuerySet

Row = TypeVar("Row")

BATCH = 900
"""Some builds of SQLite allow a statement only 999 variables."""


def with_ids(rows: "QuerySet[Any, Row]", ids: Iterable[UUID], column: str = "pk") -> list[Row]:
    """Those of `rows` whose `column` is one of `ids`. Their order holds only within a batch."""
    unique = list(dict.fromkeys(ids))
    batches = (unique[start : start + BATCH] for start in range(0, len(unique), BATCH))
    return [row for batch in batches for row in rows.filter(**{f"{column}__in": batch})]
