"""Whether the disk can be written to, and telling a full one from other faults."""

import errno
import os
import shutil
import sqlite3
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, connection

from rules.limits import MB

FULL = "The server’s disk is full, so nothing can be saved. Tell whoever runs this site."
FULL_BELOW = MB
_POSTGRESQL_DISK_FULL = "53100"


def _written_paths() -> list[Path]:
    """On this machine. SQLite's file may be outside the data folder."""
    paths = [settings.DATA_DIR]
    if connection.vendor == "sqlite" and (file := Path(connection.settings_dict["NAME"])).exists():
        paths += [file, file.parent]
    return paths


def is_read_only() -> bool:
    return not all(os.access(path, os.W_OK) for path in _written_paths())


def free_bytes() -> int:
    return min(shutil.disk_usage(path).free for path in _written_paths())


def is_full() -> bool:
    return free_bytes() < FULL_BELOW


def is_the_cause_of(fault: BaseException | None) -> bool:
    """It looks at the earlier faults too, since clearing up after one often fails as well."""
    if isinstance(fault, DatabaseError) and connection.vendor == "sqlite" and is_full():
        return True  # SQLite reports some of its writes to a full disk as I/O errors.
    while fault:
        if (
            getattr(fault, "errno", None) in {errno.ENOSPC, errno.EDQUOT}
            or getattr(fault, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
            or getattr(fault, "sqlstate", None) == _POSTGRESQL_DISK_FULL
        ):
            return True
        fault = fault.__context__
    return False
