"""One game's server figures: the rosters, an expedition, every route, the assets, and memory."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from statistics import median
from urllib.parse import urljoin

from django.db import connection
from django.urls import reverse

from bench import ledgers, servers, taps, targets
from bench.measure import Measure
from bench.options import Options
from bench.servers import TimingClient
from campaigns.models import Campaign
from retainers.models import Entry
from tests.routes import ROUTES
from tests.tour import inputs, steps
from tests.tour.stage import Stage, accounts, cookie, sample_campaign

LEDGER_ROWS = 100_000
AT_THE_TABLE = {"check", "attack", "hit_points", "pay", "order"}
"""A check, an attack, a hit and a payment. A game of companies has orders in place of checks."""


def report(folder: Path, system: str, options: Options) -> None:
    gm, player = accounts()
    of_50, of_500, old = (sample_campaign(gm, player, system, size) for size in (50, 500, 50))
    ledgers.lengthen(old, gm, options.size(LEDGER_ROWS))
    with servers.yardstick(folder) as yardstick, servers.retinue(cookie(gm)) as (client, pid):
        stage = Stage(old, gm, player, partial(TimingClient, client.port))
        _heading(f"`{system}` on {connection.display_name}")
        for size, campaign in ((50, of_50), (500, of_500)):  # Before days pass and lights go out.
            _print(taps.measures(client, campaign, size), yardstick, options)
        _print(_rosters(client, of_50, of_500), yardstick, options)
        _heading(f"{len(stage.serving)} retainers and {Entry.of(old).count():,} ledger rows")
        _print(routes(stage), yardstick, options)
        print("\n| After all that | | Target |\n|---|--:|--:|")
        for name, figure, target in (
            ("MiB of one worker, with the API loaded", servers.worker_mib(pid), targets.WORKER_MIB),
            ("KB of JavaScript and CSS, gzipped", _assets_kb(client, of_50), targets.ASSETS_KB),
        ):
            print(f"| {name} | {figure:.1f} | {targets.verdict(figure, target)} |")
    unused = [route for route in ROUTES if inputs.lacks(stage.system, route)]
    print(f"\n`{system}` has no use for: {', '.join(unused)}.", flush=True)


def _rosters(gm: TimingClient, of_50: Campaign, of_500: Campaign) -> Iterator[Measure]:
    def advance(campaign: Campaign, **typed: object) -> float:
        return gm.post(reverse("advance", args=[campaign.id]), **typed)

    def view(campaign: Campaign) -> float:
        return gm.get(campaign.get_absolute_url())

    def view_after_a_day(campaign: Campaign) -> float:
        advance(campaign, days=1)  # A day's wages change every row.
        return view(campaign)

    after_a_day = partial(view_after_a_day, of_50)
    yield Measure("Roster of 50, after a change", targets.ROSTER_OF_50, after_a_day, 50)
    again = partial(view, of_50)
    yield Measure("Roster of 50, viewed again", targets.ROSTER_OF_50_AGAIN, again, 100)
    token = {"X-Live-Token": of_50.members.get(role="owner").live_token}
    yield Measure("Live check, nothing changed", None, partial(gm.get, "/live", token), 100)
    after_a_day = partial(view_after_a_day, of_500)
    yield Measure("Roster of 500, after a change", targets.ROSTER_OF_500, after_a_day, 15)
    if of_500.system.pay:
        a_year = partial(advance, of_500, days=360, paying="all")
        yield Measure("A year’s pay for 500", targets.A_YEAR_FOR_500, a_year)


def routes(stage: Stage) -> Iterator[Measure]:
    """Every route but the exports, which are long work."""

    def after_a_change(step: steps.Step) -> float:
        stage.send("stay_behind")
        stage.undo()
        return step.take()

    for step in steps.pages(stage):
        if step.route not in inputs.EXPORTS:
            yield Measure(step.name, targets.PAGE_OR_ACT, partial(after_a_change, step))
    for step in (*steps.acts(stage), *steps.api_calls(stage)):
        usual = targets.PAGE_OR_ACT + targets.EACH_PERSON * step.people
        target = targets.CHECK_HIT_OR_PAYMENT if step.route in AT_THE_TABLE else usual
        yield Measure(step.name, target, step.take)


def _heading(title: str) -> None:
    print(f"\n| {title} | ms | Yardsticks | Target |\n|---|--:|--:|--:|")


def _print(measures: Iterable[Measure], yardstick: TimingClient, options: Options) -> None:
    for name, target, take, repeats in measures:
        if not options.wants(name):
            continue
        take()
        ours, least = [], []
        for _ in range(options.repeats(repeats)):
            ours.append(take())
            # The first request after a pause is slow, which would flatter the ratio.
            least.append([yardstick.get("/") for _ in range(3)][-1])
        ratio = median(ours) / median(least)
        verdict = targets.verdict(ratio, target and targets.on_this_database(target))
        print(f"| {name} | {median(ours) * 1000:.1f} | {ratio:.1f} | {verdict} |", flush=True)


def _assets_kb(client: TimingClient, campaign: Campaign) -> float:
    """All that the roster loads, with whatever that imports."""
    client.get(campaign.get_absolute_url())
    waiting, sizes = set(re.findall(r'"(/static/[^"]+\.(?:js|css))"', client.text)), {}
    while waiting:
        client.get(path := waiting.pop())
        sizes[path] = len(client.reply.body)
        imported = re.findall(r'^@?import[^";]*"([^"]+)"', client.text, re.MULTILINE)
        waiting |= {urljoin(path, name) for name in imported} - sizes.keys()
    return sum(sizes.values()) / 1000
