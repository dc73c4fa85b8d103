from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError, connection

from campaigns import disk_space
from campaigns.models import Campaign, User
from campaigns.progress import Progress
from retainers.audit import faults
from retinue import disk
from retinue.cli import nothing_in
from retinue.upgrade import has_accounts, sqlite_file, upgrade
from rules.games.game_file import BadGameFile
from rules.refusal import Refusal
from rules.wording import pluralize


class OperatorCommand(BaseCommand):
    """A command that works on the database, which it first brings up to date."""

    requires_system_checks: list[str] = []
    starts_an_instance = False
    """Otherwise an empty database is refused: it is nearly always the wrong one."""
    upgrades_first = True

    def say(self, progress: str) -> None:
        """On standard error, which leaves the output to be piped."""
        self.stderr.write(progress, style_func=str)

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            if not self.starts_an_instance and not has_accounts():
                raise CommandError(nothing_in(database_name()))
            if self.upgrades_first and (copy := upgrade()):
                self.say(f"The database was upgraded. What it held before is kept in {copy}")
            output = super().execute(*args, **options)
            self.stdout.flush()
        except DatabaseError as fault:
            reason = "the disk is full" if disk_space.is_the_cause_of(fault) else fault
            raise CommandError(f"Can’t use {database_name()}: {reason}") from None
        except OSError as fault:
            raise CommandError(disk.in_words(fault)) from None
        except BadGameFile as fault:
            raise CommandError(fault) from None
        return output


class PrintedProgress(Progress):
    """Says how far a command has come, at every 20,000th row."""

    EVERY = 20_000

    def __init__(self, command: OperatorCommand) -> None:
        super().__init__()
        self.command, self.said = command, 0

    def report(self) -> None:
        if (reached := self.done // self.EVERY) > self.said:
            self.command.say(str(self))
        self.said = reached


def database_name() -> str:
    if connection.vendor == "sqlite":
        return str(sqlite_file())
    return f"the PostgreSQL database “{connection.settings_dict['NAME']}”"


def contents(accounts: int, campaigns: int) -> str:
    return f"{pluralize(accounts, 'account')} and {pluralize(campaigns, 'campaign')}"


def report_faults(command: BaseCommand) -> int:
    """Audit every campaign, print each fault, and return how many there are."""
    found = [
        f"{each} ({each.id}): {fault}" for each in Campaign.objects.all() for fault in faults(each)
    ]
    for line in found:
        command.stdout.write(line)
    return len(found)


@contextmanager
def refusing() -> Iterator[None]:
    """Report a refusal as a command's error, which exits with 1."""
    try:
        yield
    except Refusal as refusal:
        raise CommandError(refusal.message) from None


def read_file(path: Path, most: int = -1) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(most)
    except OSError as fault:
        raise CommandError(f"Can’t read {path}: {fault.strerror}") from None


def find_user(name: str) -> User:
    if not (users := User.objects.named(name)):
        raise CommandError(f"There is no user called {name}.")
    user, *others = users
    if others:
        raise CommandError(f"{name} could be {' or '.join(map(str, users))}. Type it exactly.")
    if not user.is_active:
        raise CommandError(f"{user} is disabled. The operator can enable them again.")
    return user
