"""A club's busiest evening: many campaigns stored, many pages open, and writes all the while."""

import asyncio
import sys
import time
from dataclasses import dataclass, field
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
from campaigns.models import Campaign, Membership, User
from retainers.actions import arrivals, employers
from retainers.actions.engagements import Position
from retainers.actions.seats import give_employers
from rules.terms import Terms
from tests.tour.client import CSRF
from tests.tour.stage import cookie

STORED, TABLES, PAGES_EACH = 1_000, 100, 5
WRITES_A_SECOND, SECONDS, TARGET = 5, 30, 25


@dataclass
class Tally:
    polls: int = 0
    refreshes: int = 0
    errors: int = 0
    writes: list[float] = field(default_factory=list)


@dataclass
class Page:
    """An open tab, on a connection of its own."""

    port: int
    path: str
    cookie: str
    token: str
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


async def _watch(page: Page, tally: Tally, start: float) -> None:
    seen = None
    for second in range(SECONDS):
        await asyncio.sleep(max(start + second - time.perf_counter(), 0))
        revision = await page.send(tally, "GET /live", f"X-Live-Token: {page.token}\r\n")
        tally.polls += time.perf_counter() < start + SECONDS
        if seen not in {None, revision}:
            await page.send(tally, f"GET {page.path}", page.as_htmx)
            tally.refreshes += 1
        seen = revision


async def _write(gm: Page, tally: Tally, at: float) -> None:
    """On its own connection and at its own time, so that a slow one delays no other."""
    await asyncio.sleep(at - time.perf_counter())
    page, body = (
        Page(gm.port, gm.path, gm.cookie, gm.token),
        urlencode({"key": uuid4().hex, "days": 1}),
    )
    await page.send(tally, f"POST {page.path}advance/", page.as_htmx, body)
    tally.writes.append(time.perf_counter() - at)
    assert page.stream
    page.stream[1].close()


async def _evening(pages: list[Page]) -> Tally:
    tally, rng, start = Tally(), Random(0), time.perf_counter() + 1
    gms = pages[::PAGES_EACH]
    await asyncio.gather(
        *(_watch(page, tally, start + rng.random()) for page in pages),
        *(
            _write(rng.choice(gms), tally, start + 1 + n / WRITES_A_SECOND)
            for n in range((SECONDS - 1) * WRITES_A_SECOND)
        ),
    )
    return tally


@transaction.atomic
def _table(number: int, system: str, is_open: bool) -> list[Membership]:
    """Four characters with ten retainers among them. An open table has its four players too."""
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
    for character in cast if is_open else ():
        player = User.objects.create(username=f"player-{uuid4().hex[:12]}")
        seat = Membership.objects.create(
            campaign=campaign, user=player, role=Membership.Role.PLAYER
        )
        give_employers(seat, [character])
    return list(campaign.members.order_by("created")) if is_open else []


def report(folder: Path, system: str, options: Options) -> None:
    count, tables = options.size(STORED), options.size(TABLES)
    print(f"Storing {count:,} campaigns…", file=sys.stderr)
    members = [member for n in range(count) for member in _table(n, system, n < tables)]
    seats = [
        (reverse("roster", args=[m.campaign_id]), cookie(m.user), m.live_token) for m in members
    ]
    stored = Campaign.objects.count()
    connections.close_all()
    with servers.yardstick(folder) as yardstick, servers.retinue(workers=2) as (client, _):
        for path, session, _ in seats[:40]:
            servers.TimingClient(client.port, session).get(path)
        idle = median(yardstick.get("/") for _ in range(300))
        tally = asyncio.run(_evening([Page(client.port, *seat) for seat in seats]))
    slow = quantiles(tally.writes, n=20)[-1]
    print(
        f"\n{stored:,} campaigns, {len(seats)} pages open, {WRITES_A_SECOND} writes a second, "
        f"2 workers, {SECONDS} s:\n"
        f"{tally.polls / SECONDS:.0f} polls a second, {tally.refreshes} refreshes, "
        f"{tally.errors} errors. "
        f"A write's 95th percentile is {slow * 1000:.0f} ms, or {slow / idle:.1f} idle yardsticks "
        f"(target {targets.verdict(slow / idle, TARGET)})."
    )
