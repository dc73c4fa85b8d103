"""The chores that a serving instance does once a day. Any worker may be the one to do each."""

import logging
from collections.abc import Callable, Iterator
from threading import Thread
from time import sleep
from typing import Any

from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.management import CommandError
from django.db import DatabaseError, connection
from django.db.models import QuerySet
from django.utils import timezone

from campaigns import archiving
from campaigns.models import Chore, Receipt, SignInLink, User
from campaigns.short_transactions import in_short_transactions
from retinue import daily_backups

logger = logging.getLogger(__name__)

LOOK_EVERY_SECONDS = 30
"""Often, since a laptop may be served for only an evening, and may sleep."""
ROWS_IN_A_STEP = 500


def start_thread() -> None:
    Thread(target=_keep_house, name="housekeeping", daemon=True).start()


def _keep_house() -> None:
    while True:
        sleep(LOOK_EVERY_SECONDS)
        try:
            do_due_chores()
        except Exception as fault:
            _log("Housekeeping", fault)
        finally:
            connection.close()


def do_due_chores() -> None:
    """With none due, it only reads."""
    _do(Chore.Name.CLEARING, _clear_expired)
    if settings.BACKUPS and User.objects.exists():
        _do(Chore.Name.BACKUP, daily_backups.make)


def _do(name: str, work: Callable[[], str | None]) -> None:
    if not (chore := Chore.objects.claim(name)):
        return
    try:
        result = work()
    except Exception as fault:
        _log(f"The daily {name}", fault)
        chore.fail(str(fault) or repr(fault))
    else:
        chore.succeed(result or "")


def _log(what: str, fault: Exception) -> None:
    """Only a bug gets a traceback."""
    is_foreseen = isinstance(fault, CommandError | DatabaseError | OSError)
    logger.error("%s failed: %s", what, fault, exc_info=None if is_foreseen else fault)


def _clear_expired() -> None:
    for expired in (
        Session.objects.filter(expire_date__lt=timezone.now()),
        SignInLink.objects.expired(),
        Receipt.objects.expired(),
    ):
        in_short_transactions(_deleting(expired))
    archiving.purge_expired()


def _deleting(rows: QuerySet[Any]) -> Iterator[None]:
    while keys := list(rows.values_list("pk", flat=True)[:ROWS_IN_A_STEP]):
        rows.filter(pk__in=keys).delete()
        yield
