"""Turns a query's results into what its queryset would give, by a plan that is made once."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from operator import itemgetter
from typing import Any
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS
from django.db.models import BooleanField, JSONField, QuerySet, UUIDField, query
from django.db.models.utils import create_namedtuple_class
from pydantic_core import from_json

Step = Callable[[Any], Any]

_QUICK: dict[type, Step] = {
    UUIDField: lru_cache(maxsize=4_096)(UUID),
    JSONField: from_json,
    BooleanField: bool,
}


class RowReader:
    """`compiler` has compiled the queryset."""

    def __init__(self, queryset: "QuerySet[Any, Any]", compiler: Any) -> None:
        converters = compiler.get_converters([column for column, _, _ in compiler.select])
        self._converters = {
            position: _converter(steps, column, compiler.connection)
            for position, (steps, column) in converters.items()
        }
        self._make = _maker(queryset, compiler)

    def __call__(self, found: Sequence[Sequence[Any]]) -> list[Any]:
        """A column at a time, which keeps the inner loop out of Python."""
        if not found:
            return []
        columns: list[Iterable[Any]] = list(zip(*found, strict=True))
        for position, convert in self._converters.items():
            values = columns[position]
            if None in values:
                columns[position] = [None if each is None else convert(each) for each in values]
            else:
                columns[position] = map(convert, values)
        return list(map(self._make, zip(*columns, strict=True)))


def _converter(steps: list[Any], column: Any, connection: Any) -> Step:
    """What the ORM would make of a stored value, by a shorter road for the commonest kinds."""
    if quick := _QUICK.get(type(getattr(column.output_field, "target_field", column.output_field))):
        return quick

    def convert(value: Any) -> Any:
        for step in steps:
            value = step(value, column, connection)
        return value

    return convert


def _maker(queryset: Any, compiler: Any) -> Step:
    match queryset._iterable_class:
        case query.ValuesListIterable:
            return tuple
        case query.FlatValuesListIterable:
            return itemgetter(0)
        case query.NamedValuesListIterable:
            return partial(tuple.__new__, create_namedtuple_class(*queryset._fields))
        case query.ModelIterable if not compiler.annotation_col_map:
            return _instance_maker(compiler.klass_info, compiler.select)
    raise TypeError("Only tuples, single values and instances without annotations can be read.")


def _instance_maker(about: dict[str, Any], selected: list[Any]) -> Step:
    own = slice(about["select_fields"][0], about["select_fields"][-1] + 1)
    names = [column.target.attname for column, _, _ in selected[own]]
    related = query.get_related_populators(about, selected, DEFAULT_DB_ALIAS)  # type: ignore[attr-defined]

    def make(values: Sequence[Any]) -> Any:
        row = about["model"].from_db(DEFAULT_DB_ALIAS, names, values[own])
        for each in related:
            each.populate(values, row)
        return row

    return make
