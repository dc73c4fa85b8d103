from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from retinue.upgrade import upgrade


class OperatorCommand(BaseCommand):
    """A command that works on a fresh install, because it brings the database up to date first."""

    requires_system_checks: list[str] = []

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            upgrade()
        except DatabaseError as fault:
            raise CommandError(f"The database can’t be opened: {fault}") from None
        return super().execute(*args, **options)
