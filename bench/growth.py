"""Sizes and shapes far from the usual. No route may grow faster than its input."""

from functools import partial

from bench import ledgers, servers, systems
from bench.options import Options
from campaigns.models import Campaign
from tests.tour.stage import Stage, accounts, add_guards, sample_campaign

WORST = 6
TIMES = 3


def _least_ms(small: Stage, large: Stage, options: Options) -> dict[str, list[float]]:
    """The two sizes take turns, so that a busy spell of the machine slows both."""
    least = {}
    for before, after in zip(systems.routes(small), systems.routes(large), strict=True):
        if options.wants(before.name):
            turns = [(before.take(), after.take()) for _ in range(options.repeats(TIMES))]
            least[before.name] = [min(size) * 1000 for size in zip(*turns, strict=True)]
    return least


def report(options: Options) -> None:
    gm, player = accounts()

    def played(guards: int, employers: int, ledger_rows: int = 0) -> Campaign:
        campaign = sample_campaign(gm, player, "ose", 10)
        add_guards(campaign, gm, guards, employers)
        ledgers.lengthen(campaign, gm, ledger_rows)
        return campaign

    shapes = [
        ("More retainers", 480, lambda size: played(size, max(size // 32, 1))),
        ("More in one retinue", 60, lambda size: played(size, 1)),
        ("Ledger rows", 100_000, lambda size: played(options.size(200), 15, size)),
    ]
    with servers.retinue() as (client, _):
        connect = partial(servers.TimingClient, client.port)
        for title, usual, make in shapes:
            sizes = options.size(usual), 10 * options.size(usual)
            small, large = (Stage(make(size), gm, player, connect) for size in sizes)
            least = _least_ms(small, large, options)
            growth = {name: after / before for name, (before, after) in least.items()}
            print(f"\n| {title} | ms at {sizes[0]:,} | ms at {sizes[1]:,} | Times |")
            print("|---|--:|--:|--:|")
            for name in sorted(growth, key=lambda name: -growth[name])[:WORST]:
                before, after = least[name]
                print(f"| {name} | {before:.0f} | {after:.0f} | {growth[name]:.1f} |", flush=True)
