"""Long work, each piece at two sizes, to show that it grows no faster than its input."""

from collections.abc import Iterator
from pathlib import Path

from bench import servers, stock
from bench.routes import EXPORTS
from bench.servers import Client
from campaign_setup.actions import create_campaign
from campaigns.models import User
from campaigns.web.links import link

ROSTER_ROWS, LEDGER_ROWS = (1_250, 5_000), (25_000, 100_000)
Figure = tuple[str, float, float | None]


def _roster(rows: int) -> str:
    lines = (
        f"Hireling {n},Captain {n % 150},Fighter,{1 + n % 3},{1 + n % 9} gp/day,1/2,{4 + n % 6},red"
        for n in range(rows)
    )
    return "\n".join(["Name,Employer,Class,Level,Wage,Share,Loyalty,Colour", *lines])


def _importing(client: Client, gm: User, folder: Path, rows: int) -> Iterator[Figure]:
    campaign, text = create_campaign(gm, "Imported", "ose"), _roster(rows)
    url = link("import_roster", campaign)
    yield "Roster: preview, on the page", client.post(url, text=text, preview=1), None
    yield "Roster: import, on the page", client.post(url, text=text, seen=client.seen), None
    (file := folder / "roster.csv").write_text(text)
    yield "Roster: `retinue read-roster`", *servers.command("read-roster", file, "--system", "ose")


def _exporting(client: Client, gm: User, player: User, folder: Path, rows: int) -> Iterator[Figure]:
    campaign = stock.campaign(gm, player, "ose", rows // 200)
    stock.lengthen(campaign, gm, rows)
    for route in sorted(EXPORTS):
        yield f"Page: {route}", client.get(link(route, campaign)), None
    file = folder / "campaign.json"
    yield "`retinue export`", *servers.command("export", campaign.id, output=file)
    yield "`retinue import`", *servers.command("import", file, "--owner", gm.username)


def _print(title: str, sizes: tuple[int, int], small: list[Figure], large: list[Figure]) -> None:
    print(f"\n| {title} | {sizes[0]:,} | {sizes[1]:,} |\n|---|--:|--:|")
    for figures in zip(small, large, strict=True):
        cells = (f"{s:.2f} s" + (f", {mib:.0f} MiB" if mib else "") for _, s, mib in figures)
        print(f"| {figures[0][0]} | {' | '.join(cells)} |", flush=True)


def report(folder: Path) -> None:
    gm, player = stock.accounts()
    with servers.retinue(stock.cookie(gm)) as (client, _):
        _print(
            "Rows of a roster",
            ROSTER_ROWS,
            *(list(_importing(client, gm, folder, n)) for n in ROSTER_ROWS),
        )
        sized = (list(_exporting(client, gm, player, folder, n)) for n in LEDGER_ROWS)
        _print("Ledger rows, with a retainer to each 200", LEDGER_ROWS, *sized)
    print("\n| Command, on all that this run has stored | |\n|---|--:|")
    backup = folder / "all.backup"
    for command in (
        ("login-link", gm),
        ("demo",),
        ("audit",),
        ("backup", backup),
        ("restore", backup, "--replace"),
    ):
        seconds, mib = servers.command(*command)
        print(f"| `retinue {command[0]}` | {seconds:.2f} s, {mib:.0f} MiB |", flush=True)
