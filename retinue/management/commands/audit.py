from typing import Any

from django.core.management import CommandError

from campaigns.models import Campaign
from retinue.management.base import OperatorCommand, report_faults
from rules.wording import pluralize


class Command(OperatorCommand):
    help = "Check every balance and score against its history. Exits with 1 if any disagrees."

    def handle(self, **options: Any) -> None:
        if found := report_faults(self):
            raise CommandError(f"{pluralize(found, 'fault')} found.")
        self.stdout.write(
            f"{pluralize(Campaign.objects.count(), 'campaign')} checked: the books agree."
        )
