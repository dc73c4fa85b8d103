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

from rules.games import system_names

PARTS = ("systems", "bulk", "browser", "load", "growth")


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


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench", description="Measure against the yardstick.")
    parser.add_argument("--part", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument(
        "--system", nargs="+", choices=list(system_names()), default=list(system_names())
    )
    parser.add_argument("--only", default="", help="a pattern for the names of the measures to run")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name, _own_database():
        os.environ |= {"DJANGO_SETTINGS_MODULE": "retinue.settings", "RETINUE_DATA_DIR": name}
        django.setup()
        call_command("migrate", verbosity=0)
        from bench import browser, bulk, growth, load, systems

        folder = Path(name)
        if "bulk" in options.part:  # First, since its commands read all that is stored.
            bulk.report(folder)
        for system in options.system if "systems" in options.part else ():
            systems.report(folder, system, options.only)
        if "browser" in options.part:
            browser.report()
        if "load" in options.part:
            load.report(folder, options.system[0])
        if "growth" in options.part:
            growth.report(options.only)


main()
