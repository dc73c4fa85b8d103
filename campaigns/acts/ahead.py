"""Having the ORM make a statement before SQLite's one write lock is taken.

Making a bulk write's statement takes twice as long as running it.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.db import connection

from campaigns.models import direct_writes


class _Made(Exception):
    """Carries a statement and its parameters, which have not been run."""


def worked_out_ahead(write: Callable[[], object], rows: int) -> Callable[[], None]:
    """`write` is a call of the ORM that writes so many rows in one statement.

    The instances never learn that they were saved, so read the rows afresh to use them again.
    """
    try:
        with direct_writes(), connection.execute_wrapper(_hold_back):
            write()
    except _Made as made:
        return partial(_run, *made.args, rows=rows)
    raise RuntimeError(f"{write} wrote nothing.")


def _hold_back(execute: Callable[..., Any], sql: str, params: Any, *_: Any) -> None:
    """A bulk write begins a transaction first, which would take the lock."""
    if not sql.startswith("BEGIN"):
        raise _Made(sql, params)


def _run(sql: str, params: Any, *, rows: int) -> None:
    with connection.cursor() as cursor:
        cursor.execute(sql, params)
        cursor.fetchall()  # SQLite counts the rows only once it has returned their ids.
        if cursor.rowcount != rows:
            raise RuntimeError(f"A statement wrote {cursor.rowcount} rows of {rows}.")
