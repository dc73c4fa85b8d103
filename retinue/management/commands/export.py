import sys
from argparse import ArgumentParser
from typing import Any
from uuid import UUID

from django.core.management import CommandError

from campaigns.models import Campaign
from campaigns.snapshot import snapshot
from exchange.campaign_file import writing
from retinue.management.base import OperatorCommand, PrintedProgress


class Command(OperatorCommand):
    help = "Write one campaign, secrets and all, to standard output as JSON."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("campaign", type=UUID, help="its id, which follows /c/ in its address")

    def handle(self, *, campaign: UUID, **options: Any) -> None:
        if not Campaign.objects.filter(pk=campaign).exists():
            raise CommandError(f"There is no campaign with the id {campaign}.")
        with snapshot():
            writing.write(campaign, sys.stdout.buffer, PrintedProgress(self))
