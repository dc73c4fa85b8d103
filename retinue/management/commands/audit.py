from typing import Any

from django.core.management import CommandError

from campaigns.models import Campaign
from retainers.audit import faults
from retinue.management.base import OperatorCommand
from rules.wording import counted


class Command(OperatorCommand):
    help = "Check every balance and score against its history. Exits with 1 if any disagrees."

    def handle(self, **options: Any) -> None:
        campaigns, found = list(Campaign.objects.all()), 0
        for campaign in campaigns:
            for fault in faults(campaign):
                self.stdout.write(f"{campaign} ({campaign.id}): {fault}")
                found += 1
        if found:
            raise CommandError(f"{counted(found, 'fault')} found.")
        self.stdout.write(f"{counted(len(campaigns), 'campaign')} checked: the books agree.")
