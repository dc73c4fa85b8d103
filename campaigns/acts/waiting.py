"""Waiting for a campaign, and for SQLite's one write lock, but never for long."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from uuid import UUID

from django.conf import settings
from django.db import OperationalError, connection, transaction
from filelock import FileLock, Timeout

from campaigns.models import Campaign

LOCK_NOT_AVAILABLE = "55P03"


class Busy(Exception):
    """The campaign could not be had in time. Nothing was written, and no key was spent."""

    message = "This campaign is busy, so nothing was changed. Try again in a moment."


def lock_campaigns(ids: Iterable[UUID]) -> None:
    """Until the transaction ends. On SQLite, beginning it has locked them all.

    An act may be being drafted meanwhile, so move the revision of whatever is changed.
    """
    if connection.features.has_select_for_update:
        campaigns = Campaign.with_incomplete.filter(pk__in=ids).order_by("pk")
        with _busy_on_timeout(), connection.cursor() as cursor:
            cursor.execute("SELECT set_config('lock_timeout', %s, true)", [str(_patience_ms())])
            list(campaigns.select_for_update(no_key=True).values_list("pk"))


def has_lock_file(campaign_id: UUID) -> bool:
    return (settings.CAMPAIGN_LOCKS_DIR / campaign_id.hex).exists()


@contextmanager
def lock_file(campaign_id: UUID) -> Iterator[None]:
    """Stands in for the lock on a row, which SQLite lacks. Take it before any transaction."""
    lock = FileLock(settings.CAMPAIGN_LOCKS_DIR / campaign_id.hex)
    try:
        held = lock.acquire(settings.LOCK_WAIT, poll_interval=0.005)
    except Timeout:
        raise Busy from None
    with held:
        yield


@contextmanager
def write_transaction() -> Iterator[None]:
    """As `atomic` on SQLite, which would otherwise wait as long as suits a command."""
    with ExitStack() as stack:
        _set_busy_timeout(_patience_ms())
        try:
            with _busy_on_timeout():
                stack.enter_context(transaction.atomic())
        finally:
            _set_busy_timeout(connection.settings_dict["OPTIONS"]["timeout"] * 1000)
        yield


def is_lock_timeout(fault: Exception) -> bool:
    return (
        getattr(fault.__cause__, "sqlstate", None) == LOCK_NOT_AVAILABLE
        or getattr(fault.__cause__, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY
    )


def _patience_ms() -> int:
    return int(settings.LOCK_WAIT * 1000)


def _set_busy_timeout(milliseconds: int) -> None:
    with connection.cursor() as cursor:
        cursor.execute(f"PRAGMA busy_timeout = {milliseconds}")


@contextmanager
def _busy_on_timeout() -> Iterator[None]:
    try:
        yield
    except OperationalError as fault:
        if is_lock_timeout(fault):
            raise Busy from fault
        raise
