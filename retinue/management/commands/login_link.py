from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from campaigns.accounts.links import sign_in_path
from campaigns.models import User
from campaigns.web.links import absolute
from retinue.management.base import OperatorCommand


class Command(OperatorCommand):
    help = "Print a link that signs a user in. It works once, within a day."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("user", help="a user name")

    def handle(self, *, user: str, **options: Any) -> None:
        if not (account := User.objects.filter(username__iexact=user).first()):
            raise CommandError(f"There is no user called {user}.")
        if not account.is_active:
            raise CommandError(f"{account} is disabled. The operator can enable them again.")
        self.stdout.write(absolute(sign_in_path(account)))
