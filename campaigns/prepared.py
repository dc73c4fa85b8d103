"""Querysets that are compiled to SQL once.

Building and compiling a queryset takes several times as long as running a small one, and
the roster and every write run a dozen. `tests/campaigns/test_prepared.py` holds this to the
plain ORM.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar
from uuid import UUID, uuid4

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from campaigns.row_reader import RowReader

P = ParamSpec("P")
Row = TypeVar("Row")

BATCHES = (1, 8, 64)


def prepared(build: Callable[P, "QuerySet[Any, Row]"]) -> Callable[P, list[Row]]:
    """Make a function that builds a queryset return its rows instead.

    Positional arguments (UUIDs, integers or texts) must go into filters just as they are.
    Keyword arguments may shape the query in any way, and each value is compiled apart.
    """

    @lru_cache(maxsize=64)
    def compiled(kinds: tuple[type, ...], **shape: Any) -> _Compiled:
        field_specs = [_blank(kind) for kind in kinds]
        return _Compiled(build(*field_specs, **shape), field_specs)  # type: ignore[arg-type]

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


def _parameter(value: object) -> Any:
    """Both databases take a UUID in hex."""
    return value.hex if isinstance(value, UUID) else value


class _Compiled:
    def __init__(self, queryset: "QuerySet[Any, Any]", field_specs: list[object]) -> None:
        compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.parameters = compiler.as_sql()
        self.read = RowReader(queryset, compiler)
        positions = {_parameter(spec): position for position, spec in enumerate(field_specs)}
        self.sources = [positions.get(_parameter(parameter)) for parameter in self.parameters]
        if set(positions.values()) - set(self.sources):
            raise TypeError("A positional argument did not reach the SQL unchanged.")

    def rows(self, values: tuple[object, ...]) -> list[Any]:
        parameters = [
            fixed if source is None else _parameter(values[source])
            for fixed, source in zip(self.parameters, self.sources, strict=True)
        ]
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.execute(self.sql, parameters)
            return self.read(cursor.fetchall())
