"""Sizes and shapes far from the usual. No route may grow faster than its input."""

from bench import routes, servers, stock
from bench.stage import Stage
from campaigns.acts import acting
from campaigns.models import Campaign, User
from exchange.roster_import.plans import Plan, import_roster
from exchange.roster_import.reading import Choices, Roster
from retainers.models import Employer

WORST = 6
TIMES = 3


def _joined_by(campaign: Campaign, gm: User, count: int, employers: int) -> Campaign:
    """The sample's first character is among those whom they serve."""
    with acting(campaign.id, gm) as act:
        names = [
            Employer.of(campaign).in_play()[0].name,
            *(f"Captain {n}" for n in range(1, employers)),
        ]
        rows = (f"Guard {n},{names[n % employers]},1 gp/day,5 sp" for n in range(count))
        text = "\n".join(["Name,Employer,Wage,Upkeep", *rows])
        import_roster(act, Plan(act.campaign, Roster(text, act.system, Choices())))
    return campaign


def _least_ms(small: Stage, large: Stage, only: str) -> dict[str, list[float]]:
    """The two sizes take turns, so that a busy spell of the machine slows both."""
    grown, least = {each.name: each for each in routes.everything(large, only)}, {}
    for each in routes.everything(small, only):
        if each.name in grown:
            turns = [(each.run(), grown[each.name].run()) for _ in range(TIMES)]
            least[each.name] = [min(size) * 1000 for size in zip(*turns, strict=True)]
    return least


def report(only: str) -> None:
    gm, player = stock.accounts()

    def played(retainers: int, employers: int, ledger_rows: int = 0) -> Campaign:
        campaign = _joined_by(stock.campaign(gm, player, "ose", 10), gm, retainers - 10, employers)
        stock.lengthen(campaign, gm, ledger_rows)
        return campaign

    shapes = {
        "Retainers: 490 to 4,900": lambda n: played(490 * n, 15 * n),
        "One employer’s retinue: 60 to 600": lambda n: played(60 * n, 1),
        "Ledger rows: 100,000 to 1,000,000": lambda n: played(200, 15, 100_000 * n),
    }
    with servers.retinue("") as (client, _):
        for title, make in shapes.items():
            small, large = (Stage(make(n), gm, player, client.port) for n in (1, 10))
            least = _least_ms(small, large, only)
            growth = {name: after / before for name, (before, after) in least.items()}
            print(f"\n| {title} | ms | ms | Times |\n|---|--:|--:|--:|")
            for name in sorted(growth, key=lambda name: -growth[name])[:WORST]:
                before, after = least[name]
                print(f"| {name} | {before:.0f} | {after:.0f} | {growth[name]:.1f} |", flush=True)
