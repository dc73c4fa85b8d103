"""Telling whether a server is using the database, before its tables are changed or replaced.

Each worker locks a file, which the system unlocks however the worker ends. On PostgreSQL it also
keeps a heartbeat, which other machines can see.
"""

import re
import socket
from contextlib import suppress
from datetime import timedelta
from itertools import count
from pathlib import Path
from threading import Thread
from time import monotonic, sleep

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, InterfaceError, connection
from filelock import BaseFileLock, FileLock, Timeout

from campaigns.models import User
from campaigns.web.links import absolute
from retinue.models import Heartbeat
from retinue.pooler import is_pooled

FIRST_LOCK = "serving"
"""The only one that release 0.1 takes or looks for."""
BEAT = 2.0
"""Seconds between a worker's heartbeats."""
SILENCE = timedelta(seconds=10)
"""With no heartbeat for this long, every server has stopped."""

_held: list[BaseFileLock] = []
"""A lock that nothing refers to is released."""


def announce() -> None:
    """Say that this process is serving, and where, until it ends."""
    lock = _lock_a_free_file()
    with suppress(OSError):  # On a full disk it can still show pages.
        lock.with_suffix(".url").write_text(absolute(""), encoding="utf-8")
    if connection.vendor == "postgresql":
        Thread(target=_keep_beating, name="heartbeat", daemon=True).start()


def url() -> str:
    """For a command's links. Only a live server knows its `--host` and `--port`."""
    usual = absolute("")
    if settings.PUBLIC_URL:
        return usual
    files = [lock.with_suffix(".url") for lock in _locked_files()]
    live = filter(None, (file.read_text(encoding="utf-8") for file in files if file.exists()))
    return min(live, key=lambda each: ("//127.0.0.1:" in each, each != usual), default=usual)


def refuse_if_serving(purpose: str) -> None:
    if server := _find_server():
        raise CommandError(f"Can’t {purpose} while {server}. Stop it first.")


def _find_server() -> str:
    if locked := _locked_files():
        return f"Retinue is serving from {locked[0].parent}"
    if connection.vendor != "postgresql":
        return ""
    tables = connection.introspection.table_names()
    if Heartbeat._meta.db_table in tables:
        if host := _beating_host():
            return f"Retinue is serving this database on {host}"
    elif User._meta.db_table in tables and _has_unnamed_connections():
        return "Retinue 0.1, or a program that gives no name, is connected to this database"
    return ""


def _folder() -> Path:
    """Servers with different data folders can share one SQLite file."""
    if connection.vendor == "sqlite":
        return Path(connection.settings_dict["NAME"]).parent
    return Path(settings.DATA_DIR)


def _lock_a_free_file() -> Path:
    path, numbers = _folder() / FIRST_LOCK, count(2)
    while True:
        with suppress(Timeout):
            lock = FileLock(path, blocking=False, thread_local=False)
            lock.acquire()
            _held.append(lock)
            return path
        path = path.with_name(f"{FIRST_LOCK}-{next(numbers)}")


def _locked_files() -> list[Path]:
    files = {*_folder().glob(f"{FIRST_LOCK}*"), *settings.DATA_DIR.glob(FIRST_LOCK)}
    ours = [file for file in files if re.fullmatch(rf"{FIRST_LOCK}(-\d+)?", file.name)]
    return sorted(filter(_is_locked, ours))


def _is_locked(file: Path) -> bool:
    try:
        # The wait is for another command that is asking the same.
        with FileLock(file, timeout=0.1):
            return False
    except Timeout:
        return True


def _keep_beating() -> None:
    while True:
        try:
            Heartbeat.objects.beat(socket.gethostname())
        except (DatabaseError, InterfaceError):
            connection.close()  # Requests and /healthz report a database that is down.
        sleep(BEAT)


def _beating_host() -> str:
    """A recent beat may be a server's last, so this waits for another or for the silence."""
    recent = Heartbeat.objects.within(SILENCE)
    first, deadline = recent.first(), monotonic() + SILENCE.total_seconds()
    while first and monotonic() < deadline and (latest := recent.first()):
        if latest.time != first.time:
            return latest.host
        sleep(0.2)
    return ""


def _has_unnamed_connections() -> bool:
    """Release 0.1 has no heartbeat, and no `application_name` for the connection that it keeps.

    A pooler's connections outlast its clients, and so tell nothing.
    """
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity "
            "WHERE datname = current_database() AND usename = session_user "
            "AND backend_type = 'client backend' AND application_name = '' "
            "AND pid <> pg_backend_pid()"
        )
        return bool(cursor.fetchone()) and not is_pooled(connection)
