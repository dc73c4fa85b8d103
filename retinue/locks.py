"""The locks that keep an instance's processes out of each other's way."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from django.conf import settings
from django.db import connection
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
