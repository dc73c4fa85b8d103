"""Whether this server can read and save, for a balancer or a monitor."""

import secrets
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.core.cache import cache
from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse

from campaigns import disk_space

TRIAL_BYTES = 2**18


@login_not_required
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        fault = _fault()
    except DatabaseError:
        fault = "The database is not answering."
    except OSError as error:
        fault = f"The data folder can’t be used: {error.strerror}."
    return HttpResponse(fault or "ok", "text/plain; charset=utf-8", status=503 if fault else 200)


def _fault() -> str:
    if disk_space.is_full():
        return "The disk is full."
    if disk_space.is_read_only():
        return "The data folder or the database is read-only."
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    if _marker().exists():
        if not _can_save():
            return "The database’s disk is full."
        _marker().unlink(missing_ok=True)
    return ""


def note_a_full_disk() -> None:
    """The database may be on another machine, where only a failed write shows that."""
    with suppress(OSError):
        _marker().touch()


def _marker() -> Path:
    """A file, so that all the workers agree."""
    return Path(settings.DATA_DIR / "disk-was-full")


def _can_save() -> bool:
    """The cache is a table, and says that nothing was added when the database refuses."""
    key = f"trial:{secrets.token_hex(8)}"
    if was_saved := cache.add(key, secrets.token_bytes(TRIAL_BYTES)):
        cache.delete(key)
    return was_saved
