import os
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection

from campaigns.accounts import links
from campaigns.models import User
from retinue import locks, network, server, upgrade
from retinue.management.base import OperatorCommand
from rules.games import open_rulebook, system_names


class Command(OperatorCommand):
    help = "Run Retinue, setting it up first if need be."
    starts_an_instance = True

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets phones connect")
        parser.add_argument("--port", type=int, default=settings.PORT)
        parser.add_argument("--workers", type=int, default=1)

    def handle(self, *, host: str, port: int, workers: int, **options: Any) -> None:
        if workers < 1 or not 0 < port < 2**16:
            raise CommandError("--workers must be at least 1, and --port from 1 to 65535.")
        for game in system_names():  # A bad game file is refused now, and not by some later page.
            open_rulebook(game)
        try:
            address = network.claim(host, port)
        except OSError as fault:
            raise CommandError(
                f"Can’t listen on {host}, port {port}: {fault.strerror}. Try another --port."
            ) from None
        with locks.folder_lock():
            call_command("collectstatic", interactive=False, verbosity=0, ignore=["ext", "*-4*"])
        others = network.address_for_others(address)
        public = settings.PUBLIC_URL or (network.url(others, port) if others else "")
        here = settings.PUBLIC_URL or network.url(
            "127.0.0.1" if address in network.EVERYWHERE else address, port
        )

        self.stdout.write(f"Retinue is at {here}/ and keeps its data in {settings.DATA_DIR}")
        if others:
            self.stdout.write(f"Phones on the same network can open {public}/")
        if not User.objects.filter(is_operator=True).exists():
            self.stdout.write(f"Make your account here: {here}{links.set_up_path()}")
        self.stdout.flush()

        sqlite_file = upgrade.sqlite_file() if connection.vendor == "sqlite" else None
        connection.close()
        # Each worker is a new interpreter, which reads its settings from the environment.
        os.environ.update(RETINUE_URL=public, RETINUE_PORT=str(port))
        server.serve(address, port, workers, sqlite_file)
