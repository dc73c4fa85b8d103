from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from exchange.campaign_file import importing
from retinue.management.base import OperatorCommand, PrintedProgress, find_user, read_file, refusing


class Command(OperatorCommand):
    help = "Make a new campaign of an exported one, and print its id."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--owner", required=True, metavar="USER")

    def handle(self, *, file: Path, owner: str, **options: Any) -> None:
        user, progress = find_user(owner), PrintedProgress(self)
        with refusing():
            contents = importing.read_and_validate(read_file(file), progress)
            campaign = importing.create_campaign(contents, user, progress)
        self.stdout.write(str(campaign.id))
