"""The locks that keep an instance's processes out of each other's way."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import connection, transaction
from filelock import FileLock

SCHEMA_LOCK = int.from_bytes(b"retinue2")
"""Release 0.1 uses b"retinue", which it may have left locked in a pooler's connection."""


def folder_lock() -> FileLock:
    return FileLock(settings.DATA_DIR / "lock")


@contextmanager
def schema_lock() -> Iterator[None]:
    """On PostgreSQL it is a transaction's, which reaches every machine and passes any pooler."""
    if connection.vendor != "postgresql":
        with folder_lock():
            yield
        return
    with transaction.atomic():
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [SCHEMA_LOCK])
        yield
