import argparse
import os
import re
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from statistics import median
from typing import TYPE_CHECKING

import django
from django.core.management import call_command

from bench import servers

if TYPE_CHECKING:
    from bench.measures import Measure

LEDGER_ROWS = 100_000


def row(name: str, figure: float, target: float | None, unit: str = "", ms: str = "") -> None:
    goal = "" if target is None else f"{target:g}{unit}" + (" MISSED" if figure > target else "")
    print(f"| {name} | {ms} | {figure:.1f}{unit} | {goal} |", flush=True)


def report(measures: "Iterable[Measure]", yardstick: servers.Client, only: str) -> None:
    for name, target, run, times in measures:
        if not re.search(only, name, re.IGNORECASE):
            continue
        run()
        ours, least = [], []
        for _ in range(times):
            ours.append(run())
            # The first request after a pause is slow, which would flatter the ratio.
            least.append([yardstick.get("/") for _ in range(3)][-1])
        row(name, median(ours) / median(least), target, ms=f"{median(ours) * 1000:.1f}")


def assets_kb(client: servers.Client, page: str) -> float:
    client.get(page)
    total = 0
    for path in re.findall(r'"(/static/[^"]+\.(?:js|css))"', client.text):
        client.get(path)
        total += len(client.body)
    return total / 1000


def run(folder: Path, system: str, only: str, ledger_rows: int) -> None:
    from bench import measures, stock
    from campaigns.models import User

    call_command("migrate", verbosity=0)
    print("Playing the campaigns to measure…", file=sys.stderr)
    gm, player = (User.objects.create_user(f"{role}-{folder.name}") for role in ("gm", "player"))
    of_12, of_50, of_500, old, *unseen = (
        stock.campaign(gm, player, system, size) for size in (12, 50, 500, 50, *[50] * 8)
    )
    stock.lengthen(old, gm, ledger_rows)
    with servers.yardstick(folder) as yardstick, servers.retinue(stock.cookie(gm)) as (client, pid):
        print("| Work | ms | Yardsticks | Target |\n|---|--:|--:|--:|")
        report(measures.rosters(client, of_12, of_50, unseen), yardstick, only)
        row("Memory of one worker, after those", servers.worker_mib(pid), 90, " MiB")
        report(measures.large(client, of_500), yardstick, only)
        row("Memory of one worker, after 500 too", servers.worker_mib(pid), 90, " MiB")
        row("JavaScript and CSS, gzipped", assets_kb(client, of_50.get_absolute_url()), 35, " KB")
        phone = servers.Client(client.port, stock.cookie(player))
        report(measures.other_pages(client, phone, old), yardstick, only)


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench", description="Measure against the yardstick.")
    parser.add_argument("--system", default="ose")
    parser.add_argument("--only", default="", help="a pattern for the names of the measures to run")
    parser.add_argument("--ledger-rows", type=int, default=LEDGER_ROWS)
    parser.add_argument("--load", action=argparse.BooleanOptionalAction, default=True)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"DJANGO_SETTINGS_MODULE": "retinue.settings", "RETINUE_DATA_DIR": folder}
        django.setup()
        run(Path(folder), options.system, options.only, options.ledger_rows)
        if options.load:
            from bench import load

            load.report(Path(folder), options.system)


main()
