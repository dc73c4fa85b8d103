"""Writes an act's rows, with one statement for each table and set of columns.

The ORM's bulk writes compile a new statement for every batch, which costs several times
as much as running it.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any, TypeAlias
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Field, JSONField, Model
from pydantic_core import to_json

Column: TypeAlias = "Field[Any, Any]"
_NEEDS_NO_PREPARING = frozenset({int, str, bool, type(None)})


@cache
def columns(model: type[Model]) -> dict[str, Column]:
    """A model's stored fields, under both names of a foreign key."""
    fields = model._meta.concrete_fields
    return {name: field for field in fields for name in (field.name, field.attname)}


def insert(rows: Iterable[Model]) -> None:
    by_model: dict[type[Model], list[Model]] = defaultdict(list)
    for row in rows:
        by_model[type(row)].append(row)
        row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS
    for model, batch in by_model.items():
        insert_values(model, map(vars, batch))


def insert_values(
    model: type[Model], rows: Iterable[Mapping[str, Any]], *, numbered: bool = False
) -> None:
    """Each row has a value for every column. Only `numbered` rows have their automatic id."""
    _run(*_insert_statement(model, numbered), rows)


def update(changes: Iterable[tuple[Model, tuple[str, ...]]]) -> None:
    by_shape: dict[tuple[type[Model], tuple[str, ...]], list[Model]] = defaultdict(list)
    for row, names in changes:
        by_shape[type(row), names].append(row)
    for (model, names), batch in by_shape.items():
        _run(*_update_statement(model, names), map(vars, batch))


@cache
def _insert_statement(model: type[Model], numbered: bool) -> tuple[str, list[Column]]:
    fields = [
        field
        for field in model._meta.concrete_fields
        if numbered or field != model._meta.auto_field
    ]
    names = ", ".join(f'"{field.column}"' for field in fields)
    values = ", ".join(["%s"] * len(fields))
    return f'INSERT INTO "{model._meta.db_table}" ({names}) VALUES ({values})', fields  # noqa: S608


@cache
def _update_statement(model: type[Model], names: tuple[str, ...]) -> tuple[str, list[Column]]:
    fields = [columns(model)[name] for name in names]
    settings = ", ".join(f'"{field.column}" = %s' for field in fields)
    statement = f'UPDATE "{model._meta.db_table}" SET {settings} WHERE "id" = %s'  # noqa: S608
    return statement, [*fields, model._meta.pk]


def _run(statement: str, fields: Sequence[Column], rows: Iterable[Mapping[str, Any]]) -> None:
    connection = connections[DEFAULT_DB_ALIAS]
    parameters = (
        [
            value
            if type(value := row[field.attname]) in _NEEDS_NO_PREPARING
            else _prepared(value, field, connection)
            for field in fields
        ]
        for row in rows
    )
    with connection.cursor() as cursor:
        cursor.executemany(statement, parameters)  # type: ignore[arg-type]


def _prepared(value: object, field: Column, connection: BaseDatabaseWrapper) -> Any:
    """Both databases take ids and JSON as text, which is quicker to make than the field would."""
    if type(value) is UUID:
        return value.hex
    if type(field) is JSONField:
        return to_json(value).decode()
    return field.get_db_prep_save(value, connection)
