"""Holding `GET /live?after=N` until that member's revision is no longer N.

One loop asks the database, for all of a worker's pages, which campaigns have just been revised.
That works across workers and machines, and through any connection pooler.
"""

import asyncio
import logging
import random
import re
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta
from http import HTTPStatus
from time import monotonic
from typing import Any, TypeVar

from django.db import connections

from campaigns.models import Campaign, Membership
from campaigns.web.live import PATH
from retinue.front.deadlines import Deadlines
from retinue.front.protocol import Scope, Send, header

HOLD = 25.0
"""Seconds at most. Proxies give up on a silent request after 30 or more."""
POLL = 0.03
"""Seconds between two looks at the database."""
RECENT = timedelta(seconds=5)
"""A revision is stamped a little before it is committed, so each look goes back this far."""
SWEEP = 10.0
"""Seconds between checks of every page, which catch a slower commit or a purged campaign."""
RETRY = 0.5
"""Seconds after a look that failed."""

Result = TypeVar("Result")
logger = logging.getLogger(__name__)


@dataclass(eq=False)
class Page:
    token: str
    after: int
    campaign: str = ""
    """Empty until the token has been looked up."""
    answer: asyncio.Future[int | HTTPStatus] = field(default_factory=asyncio.Future)

    def tell(self, answer: int | HTTPStatus) -> None:
        if not self.answer.done():
            self.answer.set_result(answer)


def waiting_page(scope: Scope) -> Page | None:
    if scope["path"] != PATH or scope["method"] != "GET":
        return None
    asked = re.fullmatch(rb"after=(-?\d{1,18})", scope["query_string"])
    # Tokens are looked up together, so one that the database can't take would fail them all.
    token = re.fullmatch(r"[\w-]{1,40}", header(scope, b"x-live-token"), re.ASCII)
    return Page(token[0], int(asked[1])) if asked and token else None


class LivePages:
    def __init__(self, deadlines: Deadlines) -> None:
        self._deadlines = deadlines
        self._thread = ThreadPoolExecutor(1, "live")
        self._watcher: asyncio.Task[None] | None = None
        self._arrived: set[Page] = set()
        self._by_campaign: dict[str, set[Page]] = defaultdict(set)
        self._recent: dict[str, int] = {}
        self._next_sweep = 0.0

    async def hold(self, page: Page, send: Send) -> None:
        answer = await self._wait(page)
        status, body = (answer, b"") if isinstance(answer, HTTPStatus) else (200, b"%d" % answer)
        headers = [
            (b"cache-control", b"no-store"),
            (b"content-type", b"text/plain"),
            (b"content-length", b"%d" % len(body)),
        ]
        await send({"type": "http.response.start", "status": int(status), "headers": headers})
        await send({"type": "http.response.body", "body": body})

    async def _wait(self, page: Page) -> int | HTTPStatus:
        self._arrived.add(page)
        if not self._watcher or self._watcher.done():
            self._watcher = asyncio.create_task(self._watch())
        try:
            # Pages that came together, as after a restart, drift apart.
            async with self._deadlines.within(HOLD * random.uniform(0.8, 1)):  # noqa: S311
                return await page.answer
        except TimeoutError:
            return page.after if page.campaign else HTTPStatus.SERVICE_UNAVAILABLE
        finally:
            self._forget(page)

    def _forget(self, page: Page) -> None:
        self._arrived.discard(page)
        if table := self._by_campaign.get(page.campaign):
            table.discard(page)
            if not table:
                del self._by_campaign[page.campaign]

    async def _watch(self) -> None:
        is_failing = False
        while self._arrived or self._by_campaign:
            try:
                await self._look()
                is_failing = False
            except Exception as fault:
                if not is_failing:
                    logger.error("Live pages can’t read the database: %s", fault)
                is_failing, self._next_sweep = True, 0
                for page in self._arrived:
                    page.tell(HTTPStatus.SERVICE_UNAVAILABLE)
                with suppress(Exception):
                    await self._in_thread(connections.close_all)
            await asyncio.sleep(RETRY if is_failing else POLL)
        self._thread.submit(connections.close_all)

    async def _look(self) -> None:
        # The pages are chosen before they are read, or one could be told of an older revision.
        revised = await self._revised()
        pages = self._arrived.union(*(self._by_campaign.get(each, ()) for each in revised))
        if not pages:
            return
        tokens = {page.token for page in pages}
        members = await self._in_thread(Membership.objects.live_revisions, tokens)
        for page in pages:
            member = members.get(page.token)
            if not member:
                page.tell(HTTPStatus.NOT_FOUND)
            elif member.revision != page.after:
                page.tell(member.revision)
            elif page in self._arrived:
                self._arrived.remove(page)
                page.campaign = member.campaign
                self._by_campaign[page.campaign].add(page)

    async def _revised(self) -> list[str]:
        """The campaigns whose pages may have news."""
        before = self._recent
        self._recent = await self._in_thread(Campaign.objects.revised_within, RECENT)
        if monotonic() >= self._next_sweep:
            self._next_sweep = monotonic() + SWEEP
            return list(self._by_campaign)
        return [campaign for campaign, _ in self._recent.items() - before.items()]

    async def _in_thread(self, query: Callable[..., Result], *arguments: Any) -> Result:
        return await asyncio.get_running_loop().run_in_executor(self._thread, query, *arguments)
