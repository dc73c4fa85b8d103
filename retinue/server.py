"""Runs the workers on Granian, until Ctrl-C or SIGTERM."""

import sqlite3
import sys
from contextlib import closing, suppress
from pathlib import Path

from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

CONNECTIONS = 65_536
"""Per worker. Every open page has one."""


def serve(address: str, port: int, workers: int, sqlite_file: Path | None) -> None:
    allow_open_files()
    server = Granian(
        "retinue.asgi:application",
        interface=Interfaces.ASGI,
        websockets=False,
        address=address,
        port=port,
        workers=workers,
        backlog=4096,
        backpressure=CONNECTIONS,
        respawn_failed_workers=True,
        workers_kill_timeout=5,
        log_level=LogLevels.warning,
    )
    if sqlite_file:
        server.on_shutdown(lambda: _leave_one_file(sqlite_file))
    server.serve()


def allow_open_files() -> None:
    """A shell allows 1,024 on Linux and 256 on macOS, which may refuse more than 10,240."""
    if sys.platform != "win32":
        import resource  # noqa: PLC0415 - Windows has neither the module nor the limit

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in (10_240, CONNECTIONS):
            allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            if soft != resource.RLIM_INFINITY and allowed > soft:
                with suppress(ValueError, OSError):
                    resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))


def _leave_one_file(path: Path) -> None:
    """Workers end without closing the database, which leaves the last acts in its -wal file."""
    try:
        with closing(sqlite3.connect(path, timeout=30)) as database:
            is_busy, *_ = database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        fault = "another program is using it" if is_busy else ""
    except sqlite3.Error as error:
        fault = str(error)
    if fault:
        sys.exit(f"The last acts are still in {path}-wal ({fault}). Keep both files together.")
