"""Storing the rows of a campaign file, a few at a time."""

from collections.abc import Iterator
from typing import Any

from django.db import connection, connections, models

from campaigns.models import Campaign, Record
from campaigns.models.columns import stored_fields
from campaigns.models.ownership import back_links, owned_models, rows_in_a_step
from exchange.campaign_file import format
from exchange.campaign_file.format import Row

_TAKEN_AS_THEY_ARE = (
    *(models.BooleanField, models.CharField, models.IntegerField, models.TextField),
    *(models.ForeignKey, models.UUIDField),  # Both databases take an id as 32 hex digits.
)


def store(campaign: Campaign, tables: dict[str, list[Row]]) -> Iterator[int]:
    """Yields how many rows each step added. Every link holds after every step."""
    in_order = [model for model in owned_models() if model in format.TABLE_OF]
    for model in in_order:
        for rows in _steps(model, tables):
            _insert(model, rows, campaign)
            yield len(rows)
    for model in in_order:
        for link in back_links(model):
            for rows in _steps(model, tables):
                _fill_in(model, link.attname, rows)
                yield 0


def _steps(model: type[models.Model], tables: dict[str, list[Row]]) -> Iterator[list[Row]]:
    rows, size = tables[format.TABLE_OF[model]], rows_in_a_step(model)
    return (rows[start : start + size] for start in range(0, len(rows), size))


def _insert(model: type[models.Model], rows: list[Row], campaign: Campaign) -> None:
    """`bulk_create` takes several times as long, to convert values that are checked already."""
    is_numbered = issubclass(model, Record)
    fields = [field for field in stored_fields(model) if not (field.primary_key and is_numbered)]
    fixed = {"campaign_id": campaign.id.hex} | {link.attname: None for link in back_links(model)}
    columns = [
        [fixed[field.attname]] * len(rows) if field.attname in fixed else _column(field, rows)
        for field in fields
    ]
    quote = connection.ops.quote_name
    names = ", ".join(quote(str(field.column)) for field in fields)
    blanks = ", ".join(["%s"] * len(fields))
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {quote(model._meta.db_table)} ({names}) VALUES ({blanks})",  # noqa: S608
            list(zip(*columns, strict=True)),
        )


def _column(field: "models.Field[Any, Any]", rows: list[Row]) -> list[object]:
    column, default = field.attname, field.get_default()
    values = [row.get(column, default) for row in rows]
    if isinstance(field, _TAKEN_AS_THEY_ARE):
        return values
    database = connections["default"]
    return [field.get_db_prep_save(value, database) for value in values]


def _fill_in(model: type[models.Model], column: str, rows: list[Row]) -> None:
    quote = connection.ops.quote_name
    with connection.cursor() as cursor:
        cursor.executemany(
            f"UPDATE {quote(model._meta.db_table)} SET {quote(column)} = %s WHERE id = %s",  # noqa: S608
            [(row[column], row["id"]) for row in rows],
        )
