"""A club's busiest evening: many campaigns stored, many pages open, and writes all the while."""

import asyncio
import sys
import time
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import Random
from statistics import median, quantiles
from urllib.parse import urlencode
from uuid import uuid4

from django.db import connections, transaction
from django.urls import reverse

from bench import servers, targets
from bench.options import Options
from campaign_setup.actions import create_campaign
from campaigns.acts import acting
from campaigns.models import Membership, User
from retainers.actions import arrivals, employers
from retainers.actions.engagements import Position
from retainers.actions.seats import give_employers
from retinue.server import allow_open_files
from rules.terms import Terms
from tests.tour.client import CSRF
from tests.tour.stage import cookie

TABLES, PAGES_EACH = 1_000, 5
WRITES_A_SECOND, SECONDS, TARGET = 20, 30, 25
ARRIVING, SETTLING = 5, 3
"""Seconds over which the pages open, and that are left for the last write to reach them."""


@dataclass
class Tally:
    errors: int = 0
    writes: list[float] = field(default_factory=list)
    delays: list[float] = field(default_factory=list)
    """From when a write was due until a page of its table had been sent the result."""
    last_written: dict[str, float] = field(default_factory=dict)


@dataclass
class Page:
    """An open tab, on a connection of its own."""

    port: int
    path: str
    cookie: str
    token: str
    is_gm: bool
    revision: int
    stream: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def send(self, tally: Tally, start: str, headers: str = "", body: str = "") -> bytes:
        self.stream = self.stream or await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.stream
        writer.write(
            f"{start} HTTP/1.1\r\nHost: 127.0.0.1:{self.port}\r\nAccept-Encoding: gzip\r\n{headers}"
            f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        head = (await reader.readuntil(b"\r\n\r\n")).lower()
        tally.errors += not head.startswith(b"http/1.1 200")
        return await reader.readexactly(int(head.split(b"content-length: ")[1].split(b"\r")[0]))

    @property
    def as_htmx(self) -> str:
        return (
            f"Cookie: {self.cookie}; csrftoken={CSRF}\r\nX-CSRFToken: {CSRF}\r\n"
            f"HX-Request: true\r\nHX-Current-URL: http://127.0.0.1:{self.port}{self.path}\r\n"
            "Content-Type: application/x-www-form-urlencoded\r\n"
        )


async def _watch(page: Page, tally: Tally, opens_in: float) -> None:
    await asyncio.sleep(opens_in)
    token = f"X-Live-Token: {page.token}\r\n"
    while True:
        latest = await page.send(tally, f"GET /live?after={page.revision}", token)
        if latest and int(latest) != page.revision:
            shown = f"X-Shown-Revision: {page.revision}\r\n" if page.is_gm else ""
            await page.send(tally, f"GET {page.path}", page.as_htmx + shown)
            tally.delays.append(time.perf_counter() - tally.last_written[page.path])
            page.revision = int(latest)


async def _write(gm: Page, tally: Tally, at: float) -> None:
    """On its own connection and at its own time, so that a slow one delays no other."""
    await asyncio.sleep(at - time.perf_counter())
    page, body = replace(gm, stream=None), urlencode({"key": uuid4().hex, "days": 1})
    tally.last_written[page.path] = at
    shown = f"X-Shown-Revision: {page.revision}\r\n"
    await page.send(tally, f"POST {page.path}advance/", page.as_htmx + shown, body)
    tally.writes.append(time.perf_counter() - at)
    assert page.stream
    page.stream[1].close()


async def _evening(pages: list[Page], writes_a_second: int) -> Tally:
    """No table is written to twice, so each refresh has one write to be timed from."""
    tally, rng, start = Tally(), Random(0), time.perf_counter() + ARRIVING + 1
    writers = rng.sample([page for page in pages if page.is_gm], SECONDS * writes_a_second)
    async with asyncio.TaskGroup() as group:
        watching = [
            group.create_task(_watch(page, tally, rng.random() * ARRIVING)) for page in pages
        ]
        await asyncio.gather(
            *(_write(gm, tally, start + n / writes_a_second) for n, gm in enumerate(writers))
        )
        await asyncio.sleep(SETTLING)
        for task in watching:
            task.cancel()
    return tally


@transaction.atomic
def _table(number: int, system: str) -> list[Membership]:
    """Four characters with ten retainers among them. Each character has a player."""
    gm = User.objects.create(username=f"gm-{number}-{uuid4().hex[:8]}")
    campaign = create_campaign(gm, f"Table {number}", system)
    with acting(campaign.id, gm) as act:
        act.overruling = True
        cast = [employers.add_employer(act, f"Character {n}", {}) for n in range(PAGES_EACH - 1)]
        for n in range(10):
            employer = cast[n % len(cast)]
            arrivals.enlist(
                act, f"Retainer {n}", Position(employer, employer, Terms(wage=100, autopay=True))
            )
    for character in cast:
        player = User.objects.create(username=f"player-{uuid4().hex[:12]}")
        seat = Membership.objects.create(
            campaign=campaign, user=player, role=Membership.Role.PLAYER
        )
        give_employers(seat, [character])
    return list(Membership.objects.filter(campaign=campaign).select_related("campaign", "user"))


def report(folder: Path, system: str, options: Options) -> None:
    tables, rate = options.size(TABLES), options.size(WRITES_A_SECOND)
    print(f"Storing {tables:,} campaigns…", file=sys.stderr)
    members = [member for n in range(tables) for member in _table(n, system)]
    seats = [
        (reverse("roster", args=[m.campaign_id]), cookie(m.user), m.live_token, m.is_gm, m.revision)
        for m in members
    ]
    connections.close_all()
    allow_open_files()
    with servers.yardstick(folder) as yardstick, servers.retinue(workers=2) as (client, server):
        for path, session, *_ in seats[:40]:
            servers.TimingClient(client.port, session).get(path)
        idle = median(yardstick.get("/") for _ in range(300))
        tally = asyncio.run(_evening([Page(client.port, *seat) for seat in seats], rate))
        memory = servers.worker_mib(server)
    slow, delay = quantiles(tally.writes, n=20)[-1], median(tally.delays) * 1000
    print(
        f"\n{len(seats):,} pages open at {tables:,} tables, {rate} writes a second, "
        f"2 workers, {SECONDS} s:\n"
        f"{len(tally.delays):,} refreshes of the {len(tally.writes) * PAGES_EACH:,} that were due, "
        f"{tally.errors} errors, and {memory:.0f} MiB in the larger worker.\n"
        f"From a write until another page has it, the median is {delay:.0f} ms "
        f"(target {targets.verdict(delay, targets.OTHER_DEVICE_MS)}), "
        f"and the 95th percentile {quantiles(tally.delays, n=20)[-1] * 1000:.0f} ms.\n"
        f"A write's 95th percentile is {slow * 1000:.0f} ms, or {slow / idle:.1f} idle yardsticks "
        f"(target {targets.verdict(slow / idle, TARGET)})."
    )
