"""One game's figures: those with targets of their own, then every route at two sizes."""

import re
from collections.abc import Iterable
from pathlib import Path
from statistics import median
from urllib.parse import urljoin

from bench import measures, routes, servers, stock
from bench.measures import Measure
from bench.stage import Stage

LEDGER_ROWS = 100_000
Figures = dict[str, tuple[float, float, float | None]]
"""Milliseconds, yardsticks and the target, by name."""


def timed(
    chosen: Iterable[Measure], yardstick: servers.Client, only: str, most: int = 1_000
) -> Figures:
    figures: Figures = {}
    for name, target, run, times in chosen:
        if re.search(only, name, re.IGNORECASE):
            run()
            ours, least = [], []
            for _ in range(min(times, most)):
                ours.append(run())
                # The first request after a pause is slow, which would flatter the ratio.
                least.append([yardstick.get("/") for _ in range(3)][-1])
            figures[name] = (median(ours) * 1000, median(ours) / median(least), target)
    return figures


def row(name: str, figure: float, target: float | None, unit: str = "", ms: str = "") -> str:
    goal = "" if target is None else f"{target:g}{unit}" + (" MISSED" if figure > target else "")
    return f"| {name} | {ms} | {figure:.1f}{unit} | {goal} |"


def _print(figures: Figures) -> None:
    for name, (ms, ratio, target) in figures.items():
        print(row(name, ratio, target, ms=f"{ms:.1f}"), flush=True)


def _assets_kb(client: servers.Client, page: str) -> float:
    client.get(page)
    waiting, sizes = re.findall(r'"(/static/[^"]+\.(?:js|css))"', client.text), {}
    while waiting:
        client.get(path := waiting.pop())
        sizes[path] = len(client.body)
        imported = re.findall(r'^@?import[^"\n]*"([^"]+)"', client.text, re.M)
        waiting += {urljoin(path, name) for name in imported} - sizes.keys()
    return sum(sizes.values()) / 1000


def report(folder: Path, system: str, only: str) -> None:
    gm, player = stock.accounts()
    of_12, of_50, of_500, old, *unseen = (
        stock.campaign(gm, player, system, size) for size in (12, 50, 500, 50, *[50] * 6)
    )
    with servers.yardstick(folder) as yardstick, servers.retinue(stock.cookie(gm)) as (client, pid):
        print(f"\n| `{system}` | ms | Yardsticks | Target |\n|---|--:|--:|--:|")
        _print(timed(measures.rosters(client, of_12, of_50, unseen), yardstick, only))
        print(row("Memory of one worker, after those", servers.worker_mib(pid), 90, " MiB"))
        _print(timed(measures.large_roster(client, of_500), yardstick, only))
        print(row("Memory of one worker, after that too", servers.worker_mib(pid), 90, " MiB"))
        _print(timed(measures.a_year(client, of_500), yardstick, only))
        assets = _assets_kb(client, of_50.get_absolute_url())
        print(row("JavaScript and CSS, gzipped", assets, 35, " KB"))
        sized = []
        for campaign, most in ((old, routes.TIMES), (of_500, 2)):
            stock.lengthen(campaign, gm, LEDGER_ROWS)
            stage = Stage(campaign, gm, player, client.port)
            sized.append(timed(routes.everything(stage, only), yardstick, "", most))
    small, large = sized
    print(f"\n| `{system}`, by route | ms | With 50 | Target | With 500 |\n|---|--:|--:|--:|--:|")
    for name, (ms, ratio, target) in small.items():
        with_500 = f"{large[name][1]:.1f}" if name in large else ""
        print(f"{row(name, ratio, target, ms=f'{ms:.1f}')} {with_500} |", flush=True)
