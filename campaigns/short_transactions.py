"""Writing a great many rows without keeping other writers waiting."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic, sleep

from django.conf import settings
from django.db import connection, transaction
from filelock import FileLock

LONGEST_SECONDS = 0.1
GAP_SECONDS = 0.11
"""A writer that waits for SQLite's lock tries again as seldom as every 0.1 s."""


def in_short_transactions(steps: Iterator[object]) -> None:
    """Run a generator that yields after each small write. The work may stop at any yield.

    Inside a transaction, it all becomes part of that one.
    """
    if connection.in_atomic_block:
        for _ in steps:
            pass
        return
    has_more = True
    while has_more:
        with _turn(), transaction.atomic():
            deadline = monotonic() + LONGEST_SECONDS
            has_more = any(monotonic() > deadline for _ in steps)


@contextmanager
def _turn() -> Iterator[None]:
    """Long writers take turns at SQLite's one lock, so that none fills another's gap."""
    if connection.vendor != "sqlite":
        yield
        return
    with FileLock(settings.DATA_DIR / "long-write").acquire(poll_interval=0.01):
        yield
        sleep(GAP_SECONDS)
    sleep(0.02)  # The file lock has no queue, so a rival needs a moment to find it free.
