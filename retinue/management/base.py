from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from campaigns.models import User
from retinue.upgrade import upgrade
from rules.refusal import Refusal


class OperatorCommand(BaseCommand):
    """A command that works on a fresh install, because it brings the database up to date first."""

    requires_system_checks: list[str] = []

    def say(self, progress: str) -> None:
        """On standard error, which leaves the output to be piped."""
        self.stderr.write(progress, style_func=str)

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            upgrade()
        except DatabaseError as fault:
            raise CommandError(f"The database can’t be opened: {fault}") from None
        return super().execute(*args, **options)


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
    if not (user := User.objects.filter(username__iexact=name).first()):
        raise CommandError(f"There is no user called {name}.")
    if not user.is_active:
        raise CommandError(f"{user} is disabled. The operator can enable them again.")
    return user
