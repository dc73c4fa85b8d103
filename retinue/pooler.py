"""Working through a connection pooler, such as PgBouncer, with no setting to say so.

A pooler may give each transaction to another of PostgreSQL's sessions, so nothing can be left in
one: no prepared statement, cursor, lock or `SET`.
"""

from typing import Any


def is_pooled(connection: Any) -> bool:
    """A pooler greets its client with a made-up process id."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_backend_pid()")
        return bool(cursor.fetchone()[0] != connection.connection.info.backend_pid)


def adapt_connection(connection: Any, **signal: Any) -> None:
    if connection.vendor == "postgresql" and is_pooled(connection):
        connection.connection.prepare_threshold = None
        connection.settings_dict["DISABLE_SERVER_SIDE_CURSORS"] = True
