import os
from argparse import ArgumentParser
from typing import Any
from uuid import UUID

from django.core.management import BaseCommand

from campaigns.jobs import running


class Command(BaseCommand):
    help = "Carry out one long import or export. The server runs this by itself."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("job", type=UUID)

    def handle(self, *, job: UUID, **options: Any) -> None:
        try:
            running.run(job, running.PipedProgress())
        except (BrokenPipeError, KeyboardInterrupt):
            # The server has stopped. An ordinary exit would complain of the pipe once more.
            os._exit(1)
