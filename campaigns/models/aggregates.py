"""Reading many small rows as one.

SQLite's driver gives up the interpreter at every row. While another thread is busy, each row then
waits some milliseconds to get it back.
"""

from typing import Any

from django.db.models import Aggregate, Expression, F, QuerySet, TextField, Value
from django.db.models.functions import Concat


class _Lines(Aggregate):
    function = "STRING_AGG"
    template = "%(function)s(%(expressions)s, ',')"
    output_field = TextField()

    def as_sqlite(self, compiler: Any, connection: Any, **context: Any) -> Any:
        return self.as_sql(compiler, connection, function="GROUP_CONCAT", **context)


def texts(rows: QuerySet[Any], *columns: F | Expression) -> list[list[str]]:
    """As `values_list`, but as the database spells each value. None may hold a space or a comma."""
    spaced = [part for column in columns for part in (column, Value(" "))]
    lines = rows.aggregate(lines=_Lines(Concat(*spaced, output_field=TextField())))["lines"]
    return [line.split() for line in lines.split(",")] if lines else []
