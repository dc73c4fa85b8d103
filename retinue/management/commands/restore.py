from argparse import ArgumentParser
from functools import partial
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.db import DatabaseError

from campaigns.models import Campaign, User
from retinue import backups, locks, restoring, servers, upgrade
from retinue.management.base import OperatorCommand, contents, database_name, report_faults
from rules.wording import pluralize


class Command(OperatorCommand):
    help = "Load a backup from either database: all of it or nothing. Stop the server first."
    starts_an_instance = True
    upgrades_first = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--replace", action="store_true", help="overwrite what is there now")
        parser.add_argument(
            "--despite-faults", action="store_true", help="keep it even if its books disagree"
        )

    def handle(self, *, file: Path, replace: bool, despite_faults: bool, **options: Any) -> None:
        migrations = backups.check(file)
        try:
            with locks.schema_lock():
                servers.refuse_if_serving("restore")
                if upgrade.has_accounts() and not replace:
                    raise CommandError(
                        f"This instance holds {_held()}. Add --replace to overwrite them."
                    )
                write = partial(backups.write, progress=self.say)
                with upgrade.replacing("before-restore-{}.backup", write) as kept:
                    restoring.load(file, migrations, self.say)
                    self.audit(despite_faults)
        except (DatabaseError, OSError) as fault:
            raise CommandError(
                f"Nothing was restored, and {database_name()} is as it was: "
                f"{upgrade.explain(fault)}\n"
                "See “When a restore fails” in docs/hosting.md."
            ) from None
        if kept:
            self.stdout.write(f"What was here is kept in {kept}")
        self.stdout.write(f"Restored {_held()}.")

    def audit(self, despite_faults: bool) -> None:
        if (found := report_faults(self)) and not despite_faults:
            raise CommandError(
                f"Nothing was restored: the backup’s books have {pluralize(found, 'fault')}. "
                "If you have no better backup, add --despite-faults."
            )


def _held() -> str:
    """It reads no column, since the tables may be those of an older version."""
    return contents(User.objects.count(), Campaign.with_incomplete.count())
