"""A worker's threads for sending: one that watches the outbox, and one for each busy webhook."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Semaphore, Thread
from uuid import UUID

from django.conf import settings
from django.db import DatabaseError, connection

from webhooks.delivery import deliver
from webhooks.models import Webhook

logger = logging.getLogger(__name__)

LOOK_EVERY_SECONDS = 5.0
"""For what another process left unsent. The one that stores an act is woken at once."""

_has_news = Event()
_busy: set[UUID] = set()
_connections = Semaphore(2)


def start_thread() -> None:
    if settings.DISCORD_API:
        Thread(target=_watch, name="webhooks", daemon=True).start()


def wake() -> None:
    _has_news.set()


def _watch() -> None:
    pause = 0.0
    while True:
        _has_news.wait(pause)
        _has_news.clear()
        pause = LOOK_EVERY_SECONDS
        with _logging_faults():
            pause = _start_those_due()


def _start_those_due() -> float:
    """Returns the seconds until it should look again."""
    with _database():
        delays = Webhook.objects.with_work().delays()
    seconds = {pk: delay.total_seconds() for pk, delay in delays.items() if pk not in _busy}
    for pk in (pk for pk, delay in seconds.items() if delay <= 0):
        _busy.add(pk)
        Thread(target=_send, args=[pk], name="webhook", daemon=True).start()
    return min([LOOK_EVERY_SECONDS, *(delay for delay in seconds.values() if delay > 0)])


def _send(pk: UUID) -> None:
    with _logging_faults():
        try:
            deliver(pk, _database)
        finally:
            _busy.discard(pk)
        wake()


@contextmanager
def _database() -> Iterator[None]:
    """However many threads wait for Discord, they hold no connection while they do."""
    with _connections:
        try:
            yield
        finally:
            connection.close()


@contextmanager
def _logging_faults() -> Iterator[None]:
    """Only a bug gets a traceback. A database's own words could quote a row, and so a token."""
    try:
        yield
    except DatabaseError as fault:
        logger.error("Posting to Discord must wait for the database: %s", type(fault).__name__)
    except Exception:
        logger.exception("Posting to Discord failed, and will be tried again.")
