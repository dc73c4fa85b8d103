"""Sizes and shapes far from the usual. No route may grow faster than its input."""

from pathlib import Path

from bench import routes, servers, stock
from bench.stage import Stage
from bench.systems import timed
from campaigns.acts import acting
from campaigns.models import Campaign, User
from retainers import loading
from retainers.service import arrivals
from retainers.service.engaging import Post

WORST = 6


def _under_one(campaign: Campaign, gm: User, count: int) -> Campaign:
    with acting(campaign.id, gm) as act:
        act.overruling, served = True, loading.engagements(act.campaign)[0]
        for n in range(count):
            arrivals.enlist(act, f"Guard {n}", Post(served.employer, served.leader, served.terms))
    return campaign


def report(folder: Path, only: str) -> None:
    gm, player = stock.accounts()

    def played(retainers: int, ledger_rows: int = 0) -> Campaign:
        campaign = stock.campaign(gm, player, "ose", retainers)
        stock.lengthen(campaign, gm, ledger_rows)
        return campaign

    shapes = {
        "Ten times the retainers: 490 to 4,900": lambda n: played(490 * n),
        "Ten times the retinue of one employer: 60 to 600": lambda n: _under_one(
            played(10), gm, 60 * n - 4
        ),
        "Ten times the history: 100,000 to 1,000,000 ledger rows": lambda n: played(
            100, 100_000 * n
        ),
    }
    with servers.yardstick(folder) as yardstick, servers.retinue("") as (client, _):
        for title, make in shapes.items():
            stages = (Stage(make(n), gm, player, client.port) for n in (1, 10))
            small, large = (timed(routes.everything(s, only), yardstick, "", 1) for s in stages)
            growth = {name: large[name][0] / small[name][0] for name in small.keys() & large.keys()}
            print(f"\n| {title} | ms | ms | Times |\n|---|--:|--:|--:|")
            for name in sorted(growth, key=lambda name: -growth[name])[:WORST]:
                before, after = small[name][0], large[name][0]
                print(f"| {name} | {before:.0f} | {after:.0f} | {growth[name]:.1f} |", flush=True)
