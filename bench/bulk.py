"""Long work, each piece at two sizes, to show that it grows no faster than its input."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from django.urls import reverse

from bench import ledgers, servers
from bench.options import Options
from bench.servers import TimingClient
from campaign_setup.actions import create_campaign
from campaigns.models import User
from tests.tour.inputs import EXPORTS
from tests.tour.stage import Stage, accounts, cookie, sample_campaign

ROSTER_ROWS, LEDGER_ROWS = (1_250, 5_000), (25_000, 100_000)
Figure = tuple[str, float, float | None]


def _roster(rows: int) -> str:
    lines = (
        f"Hireling {n},Captain {n % 150},Fighter,{1 + n % 3},{1 + n % 9} gp/day,1/2,{4 + n % 6},red"
        for n in range(rows)
    )
    return "\n".join(["Name,Employer,Class,Level,Wage,Share,Loyalty,Colour", *lines])


def _importing(client: TimingClient, gm: User, folder: Path, rows: int) -> Iterator[Figure]:
    campaign, text = create_campaign(gm, "Imported", "ose"), _roster(rows)
    url = reverse("import_roster", args=[campaign.id])
    yield "Roster: preview, on the page", client.post(url, text=text, preview=1), None
    yield "Roster: import, on the page", client.post(url, text=text, seen=client.seen), None
    (file := folder / "roster.csv").write_text(text)
    yield "Roster: `retinue read-roster`", *servers.command("read-roster", file, "--system", "ose")


def _exporting(
    client: TimingClient, gm: User, player: User, folder: Path, rows: int
) -> Iterator[Figure]:
    campaign = sample_campaign(gm, player, "ose", max(rows // 200, 10))
    ledgers.lengthen(campaign, gm, rows)
    stage = Stage(campaign, gm, player, partial(TimingClient, client.port))
    for route in EXPORTS:
        yield f"Page: {route}", client.get(stage.url(route)), None
    file = folder / "campaign.json"
    yield "`retinue export`", *servers.command("export", campaign.id, output=file)
    yield "`retinue import`", *servers.command("import", file, "--owner", gm.username)


def _print(title: str, sizes: list[int], small: list[Figure], large: list[Figure]) -> None:
    print(f"\n| {title} | {sizes[0]:,} | {sizes[1]:,} |\n|---|--:|--:|")
    for figures in zip(small, large, strict=True):
        cells = (f"{s:.2f} s" + (f", {mib:.0f} MiB" if mib else "") for _, s, mib in figures)
        print(f"| {figures[0][0]} | {' | '.join(cells)} |", flush=True)


def report(folder: Path, options: Options) -> None:
    roster_rows, ledger_rows = ([*map(options.size, sizes)] for sizes in (ROSTER_ROWS, LEDGER_ROWS))
    gm, player = accounts()
    with servers.retinue(cookie(gm)) as (client, _):
        _print(
            "Rows of a roster",
            roster_rows,
            *(list(_importing(client, gm, folder, n)) for n in roster_rows),
        )
        sized = (list(_exporting(client, gm, player, folder, n)) for n in ledger_rows)
        _print("Ledger rows, with a retainer to each 200", ledger_rows, *sized)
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
