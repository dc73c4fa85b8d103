"""Querysets that are compiled to SQL once.

Building and compiling a queryset takes several times as long as running a small one, and
the roster and every write run a dozen. `tests/campaigns/test_prepared.py` holds this to the
plain ORM.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar
from uuid import UUID, uuid4

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import BooleanField, JSONField, QuerySet, TextField, UUIDField
from django.db.models.functions import Cast
from pydantic_core import from_json

P = ParamSpec("P")
Row = TypeVar("Row")

BATCHES = (1, 8, 64)
_UUID: "UUIDField[UUID, UUID]" = UUIDField()


def prepared(build: Callable[P, "QuerySet[Any, Row]"]) -> Callable[P, list[Row]]:
    """Make a function that builds a queryset return its rows instead.

    Positional arguments (UUIDs, integers or texts) must go into filters just as they are.
    Keyword arguments may shape the query in any way, and each value is compiled apart.
    """

    @lru_cache(maxsize=64)
    def compiled(kinds: tuple[type, ...], **shape: Any) -> _Compiled:
        blanks = [_blank(kind) for kind in kinds]
        return _Compiled(build(*blanks, **shape), blanks)  # type: ignore[arg-type]

    @wraps(build)
    def run(*values: P.args, **shape: P.kwargs) -> list[Row]:
        return compiled(tuple(map(type, values)), **shape).rows(values)  # type: ignore[arg-type]

    return run


def among(query: Callable[..., list[Row]], first: UUID, ids: Iterable[UUID]) -> list[Row]:
    """The rows of `query(first, *ids)`. The ids go in batches, of only a few sizes."""
    waiting, found = list(dict.fromkeys(ids)), []
    for start in range(0, len(waiting), BATCHES[-1]):
        batch = waiting[start : start + BATCHES[-1]]
        size = next(size for size in BATCHES if size >= len(batch))
        found += query(first, *batch, *[batch[-1]] * (size - len(batch)))
    return found


def as_text(column: str) -> Cast:
    """A JSON column left undecoded, which is quicker to load and can key a cache."""
    return Cast(column, TextField())


def _blank(kind: type) -> object:
    """A value that is sure to be recognised among the compiled parameters."""
    unique = uuid4()
    return {UUID: unique, str: unique.hex, int: 2**30 + unique.int % 2**30}[kind]


def _parameter(value: object) -> object:
    if isinstance(value, UUID):
        return _UUID.get_db_prep_value(value, connections[DEFAULT_DB_ALIAS])
    return value


class _Compiled:
    def __init__(self, queryset: "QuerySet[Any, Any]", blanks: list[object]) -> None:
        self.queryset = queryset
        self.compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.parameters = self.compiler.as_sql()
        selected = [column for column, _, _ in self.compiler.select[: self.compiler.col_count]]
        converters = self.compiler.get_converters(selected)
        readers = {position: _reader(*converter) for position, converter in converters.items()}
        self.compiler.get_converters = lambda columns: readers
        self.compiler.apply_converters = _read_by_column
        positions = {_parameter(blank): position for position, blank in enumerate(blanks)}
        self.sources = [positions.get(parameter) for parameter in self.parameters]
        if set(positions.values()) - set(self.sources):
            raise TypeError("A positional argument did not reach the SQL unchanged.")

    def rows(self, values: tuple[object, ...]) -> list[Any]:
        """Let the ORM turn the results into rows, with a compiler whose work is done."""
        parameters = [
            fixed if source is None else _parameter(values[source])
            for fixed, source in zip(self.parameters, self.sources, strict=True)
        ]
        compiler, query, queryset = map(_twin, (self.compiler, self.queryset.query, self.queryset))
        compiler.connection = connections[DEFAULT_DB_ALIAS]
        compiler.as_sql = lambda: (self.sql, parameters)
        query.get_compiler = lambda *args, **kwargs: compiler
        queryset._query = query
        return list(queryset)


_QUICK: dict[type, Callable[[Any], Any]] = {
    UUIDField: lru_cache(maxsize=4_096)(UUID),
    JSONField: from_json,
    BooleanField: bool,
}


def _reader(steps: list[Any], column: Any) -> Callable[[Any], Any]:
    """What the ORM would make of a stored value, by a shorter road for the commonest kinds."""
    if quick := _QUICK.get(type(getattr(column.output_field, "target_field", column.output_field))):
        return quick

    def read(value: Any) -> Any:
        for step in steps:
            value = step(value, column, connection)
        return value

    return read


def _read_by_column(rows: Iterable[Any], readers: dict[int, Callable[[Any], Any]]) -> Iterable[Any]:
    columns: list[Iterable[Any]] = list(zip(*rows, strict=True))
    for position, read in readers.items() if columns else ():
        values = columns[position]
        if None in values:
            columns[position] = [None if value is None else read(value) for value in values]
        else:
            columns[position] = map(read, values)
    return zip(*columns, strict=True)


def _twin(original: object) -> Any:
    """A shallow copy. `copy.copy` would pickle a queryset, and so run it."""
    twin = object.__new__(type(original))
    twin.__dict__.update(original.__dict__)
    return twin
