"""The process that `retinue serve` becomes. It runs the workers, and never loads Django."""

import sqlite3
import sys
from contextlib import closing

from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels


def serve(address: str, port: str, workers: str, threads: str, sqlite_file: str = "") -> None:
    server = Granian(
        "retinue.wsgi:application",
        interface=Interfaces.WSGI,
        address=address,
        port=int(port),
        workers=int(workers),
        blocking_threads=int(threads),
        backpressure=1024,
        respawn_failed_workers=True,
        workers_kill_timeout=5,
        log_level=LogLevels.warning,
    )
    if sqlite_file:
        server.on_shutdown(lambda: _leave_one_file(sqlite_file))
    server.serve()


def _leave_one_file(path: str) -> None:
    """Workers end without closing the database, which leaves the last acts in its -wal file."""
    try:
        with closing(sqlite3.connect(path, timeout=30)) as database:
            is_busy, *_ = database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        fault = "another program is using it" if is_busy else ""
    except sqlite3.Error as error:
        fault = str(error)
    if fault:
        sys.exit(f"The last acts are still in {path}-wal ({fault}). Keep both files together.")


if __name__ == "__main__":
    serve(*sys.argv[1:])
