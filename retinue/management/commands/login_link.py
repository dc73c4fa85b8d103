from argparse import ArgumentParser
from typing import Any

from campaigns.accounts.links import sign_in_path
from retinue import servers
from retinue.management.base import OperatorCommand, find_user


class Command(OperatorCommand):
    help = "Print a link that signs a user in. It works once, within a day."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("user", help="a user name")

    def handle(self, *, user: str, **options: Any) -> None:
        self.stdout.write(servers.url() + sign_in_path(find_user(user)))
