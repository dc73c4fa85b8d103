import argparse
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

import django
import psycopg
from django.core.management import call_command

from bench.options import Options
from rules.games import system_names

USUAL_PARTS = ("systems", "browser")
LONG_PARTS = ("bulk", "load", "growth")
USUAL_GAMES = ("ose", "ix", "blitz", "osric")
"""One of each engine, and the one with the most rules."""


@contextmanager
def _own_database() -> Iterator[None]:
    """With `DATABASE_URL`, one is made on that server for the run, and dropped after it."""
    if not (server := os.environ.get("DATABASE_URL")):
        yield
        return
    name = f"retinue_bench_{uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        os.environ["DATABASE_URL"] = f"{server.rpartition('/')[0]}/{name}"
        try:
            yield
        finally:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="bench", description="Measure against the yardstick.")
    parser.add_argument(
        "--part",
        nargs="+",
        choices=(*USUAL_PARTS, *LONG_PARTS),
        default=USUAL_PARTS,
        help=f"by default, {' and '.join(USUAL_PARTS)}",
    )
    parser.add_argument(
        "--system",
        nargs="+",
        choices=system_names(),
        default=USUAL_GAMES,
        help=f"by default, {', '.join(USUAL_GAMES)}",
    )
    parser.add_argument("--only", default="", help="a pattern for the names of the routes to time")
    parser.add_argument(
        "--quick", action="store_true", help="one repeat on little data, to see that it all runs"
    )
    return parser.parse_args()


def main() -> None:
    asked = _arguments()
    options = Options(asked.only, asked.quick)
    with tempfile.TemporaryDirectory() as name, _own_database():
        os.environ |= {"DJANGO_SETTINGS_MODULE": "retinue.settings", "RETINUE_DATA_DIR": name}
        django.setup()
        call_command("migrate", verbosity=0)
        from bench import browser, bulk, growth, load, systems

        folder = Path(name)
        if "bulk" in asked.part:  # First, since its commands read all that is stored.
            bulk.report(folder, options)
        for system in asked.system if "systems" in asked.part else ():
            systems.report(folder, system, options)
        if "browser" in asked.part:
            browser.report(options)
        if "load" in asked.part:
            load.report(folder, asked.system[0], options)
        if "growth" in asked.part:
            growth.report(options)


main()
