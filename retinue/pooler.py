"""Working through a connection pooler, such as PgBouncer, with no setting to say so.

A pooler may give each transaction to another of PostgreSQL's sessions, so nothing can be left in
one: no prepared statement, cursor, lock or `SET`.
"""

from typing import Any

_is_pooled: dict[str, bool] = {}
"""By the database's alias. Asking for every request would cost a query."""


def is_pooled(connection: Any) -> bool:
    """A pooler greets its client with a made-up process id. Call this once connected."""
    if connection.alias not in _is_pooled:
        session = connection.connection
        (process,) = session.execute("SELECT pg_backend_pid()", prepare=False).fetchone()
        _is_pooled[connection.alias] = process != session.info.backend_pid
    return _is_pooled[connection.alias]


def adapt_connection(connection: Any, **signal: Any) -> None:
    if connection.vendor == "postgresql" and is_pooled(connection):
        connection.connection.prepare_threshold = None
        connection.settings_dict["DISABLE_SERVER_SIDE_CURSORS"] = True
