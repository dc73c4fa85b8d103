from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from retinue import backups
from retinue.management.base import OperatorCommand, contents, database_name


class Command(OperatorCommand):
    help = "Write every account and campaign to one file. Safe while serving."
    upgrades_first = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **options: Any) -> None:
        if file.exists():
            raise CommandError(f"{file} exists already. Choose another name.")
        try:
            counts = backups.write(file, self.say)
        except OSError as fault:
            raise CommandError(f"Can’t write {file}: {fault.strerror}") from None
        held = contents(counts["campaigns.User"], counts["campaigns.Campaign"])
        self.stdout.write(f"Backed up to {file}: {held}, from {database_name()}.")
