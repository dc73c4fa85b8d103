"""The few backups that a serving instance keeps in its data folder."""

import logging
import re
import shutil
import socket
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.template.defaultfilters import filesizeformat
from django.utils import timezone
from filelock import FileLock

from campaigns.child_process import running_command
from rules.limits import MB

logger = logging.getLogger(__name__)

SPARE = 10 * MB
"""What a backup must leave free, so that it is never what stops a game."""
_WHOLE = r"daily-\d{8}-\d{6}\.backup"
_DRAFT = _WHOLE + r"\.\w+\.part"


def make() -> str:
    """Write a backup, and only then delete the oldest. Returns where it is, in words."""
    folder = settings.DATA_DIR / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    with FileLock(settings.DATA_DIR / "daily-backup"):
        for abandoned in _newest_first(folder, _DRAFT):
            abandoned.unlink(missing_ok=True)
        earlier = _newest_first(folder, _WHOLE)
        _check_room(folder, SPARE + (earlier[0].stat().st_size if earlier else 0))
        path = folder / f"daily-{timezone.now():%Y%m%d-%H%M%S}.backup"
        _write(path)
        _delete_oldest([path, *earlier])
    return f"{path} on {socket.gethostname()}, {filesizeformat(path.stat().st_size)}"


def _newest_first(folder: Path, pattern: str) -> list[Path]:
    ours = (path for path in folder.iterdir() if re.fullmatch(pattern, path.name))
    return sorted(ours, reverse=True)


def _delete_oldest(backups: list[Path]) -> None:
    """By days, since each restore brings on a backup, and must not push out the next to try."""
    days = {path: path.name.split("-")[1] for path in backups}
    today = days[backups[0]]
    # A later day is from a clock that ran ahead, and would otherwise keep its place for long.
    ranked = sorted(dict.fromkeys(days.values()), key=lambda day: day > today)
    kept = ranked[: settings.BACKUPS]
    for path, day in days.items():
        if day not in kept:
            path.unlink(missing_ok=True)


def _check_room(folder: Path, needed: int) -> None:
    if (free := shutil.disk_usage(folder).free) < needed:
        raise CommandError(
            f"The disk is too full: {folder} has {filesizeformat(free)} free, "
            f"and needs {filesizeformat(needed)}."
        )


def _write(path: Path) -> None:
    """In a process of its own, since a thread would share the requests' interpreter lock."""
    with running_command("backup", str(path), with_errors=True) as process:
        output, _ = process.communicate()
    if not process.returncode:
        return
    if refusal := re.search(r"^CommandError: (.+)", output, re.MULTILINE):
        raise CommandError(refusal[1])
    logger.error("The backup’s process said:\n%s", output)
    raise CommandError(f"Its process was cut off, with status {process.returncode}.")
