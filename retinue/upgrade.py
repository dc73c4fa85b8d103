"""Bringing the database up to date, once, however many processes start together."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

ADVISORY_LOCK = int.from_bytes(b"retinue")


def folder_lock() -> FileLock:
    return FileLock(settings.DATA_DIR / "lock")


@cache
def serving_lock() -> FileLock:
    """One of a server's workers holds it, so that a restore can tell."""
    return FileLock(settings.DATA_DIR / "serving", blocking=False, thread_local=False)


@contextmanager
def schema_lock() -> Iterator[None]:
    """Held in PostgreSQL itself, since the processes may be on several machines."""
    if connection.vendor != "postgresql":
        with folder_lock():
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
    try:
        yield
    finally:
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [ADVISORY_LOCK])


def stamped(name: str) -> Path:
    """A path in the data folder, with the time in place of the braces."""
    return Path(settings.DATA_DIR / name.format(datetime.now(UTC).strftime("%Y%m%d-%H%M%S")))


def upgrade() -> None:
    with schema_lock():
        executor = MigrationExecutor(connection)
        if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
            return
        if connection.vendor == "sqlite" and executor.loader.applied_migrations:
            with closing(sqlite3.connect(stamped("before-upgrade-{}.sqlite3"))) as copy:
                connection.connection.backup(copy)
        call_command("migrate", verbosity=0, skip_checks=True)
