"""Telling a full disk from other faults."""

import errno
import shutil
import sqlite3
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, connection

from rules.limits import MB

FULL = "The server’s disk is full, so nothing can be saved. Tell whoever runs this site."
FULL_BELOW = MB
_POSTGRESQL_DISK_FULL = "53100"


def folders() -> set[Path]:
    """Those of this machine that the server writes to."""
    if connection.vendor != "sqlite":
        return {settings.DATA_DIR}
    return {settings.DATA_DIR, (settings.DATA_DIR / connection.settings_dict["NAME"]).parent}


def free_bytes() -> int:
    return min(shutil.disk_usage(folder).free for folder in folders())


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
