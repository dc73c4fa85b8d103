from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from filelock import Timeout

from campaigns.models import Campaign, User
from retinue import backups, upgrade
from retinue.management.base import OperatorCommand
from rules.wording import counted


class Command(OperatorCommand):
    help = "Load a backup from either database. Stop the server first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--replace", action="store_true", help="overwrite what is there now")

    def handle(self, *, file: Path, replace: bool, **options: Any) -> None:
        migrations = backups.check(file)
        try:
            upgrade.serving_lock().acquire()
        except Timeout:
            raise CommandError("Retinue is serving from this data folder. Stop it first.") from None
        if User.objects.exists():
            if not replace:
                raise CommandError(
                    f"This instance holds {_contents()}. Add --replace to overwrite them."
                )
            backups.write(kept := upgrade.stamped("before-restore-{}.backup"))
            self.stdout.write(f"What was here is kept in {kept}")
        with upgrade.schema_lock():
            backups.restore(file, migrations, self.say)
        self.stdout.write(f"Restored {_contents()}.")


def _contents() -> str:
    accounts, campaigns = User.objects.count(), Campaign.objects.count()
    return f"{counted(accounts, 'account')} and {counted(campaigns, 'campaign')}"
