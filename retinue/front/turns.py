"""Sharing the request threads out, so that no one group has them all.

Requests wait here, in the event loop, where waiting holds nothing. Each queue has one thread at a
time: a group has a queue for reads and one for writes, and all who send a password share one.
So do all who start a sample campaign.
"""

import asyncio
import re
from collections.abc import AsyncIterator
from concurrent.futures import Executor
from contextlib import asynccontextmanager, suppress
from functools import lru_cache
from weakref import WeakValueDictionary

from django.conf import settings
from django.db import Error, close_old_connections
from django.http import parse_cookie
from django.urls import Resolver404, resolve

from campaigns.tokens import keys
from retinue.front.deadlines import Deadlines
from retinue.front.protocol import Scope, header

HASHING_ROUTES = {
    "account",
    "account_change_password",
    "account_login",
    "account_reset_password_from_key",
    "account_set_password",
    "account_signup",
    "join",
    "set_up",
    "sign_up_by_link",
}
"""Those whose POST may hash a password, which keeps a whole core busy for a quarter of a second."""
CAMPAIGN_PATH = re.compile(r"/c/([\da-f-]{36})/")


class Turns:
    def __init__(self, deadlines: Deadlines, threads: Executor) -> None:
        self._deadlines, self._threads = deadlines, threads
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def take(self, scope: Scope) -> AsyncIterator[bool]:
        """Wait for a turn. False is a turn only to say that the campaign is busy."""
        is_write = scope["method"] == "POST"
        campaign = await self._campaign(scope)
        if not (campaign and is_write):
            async with self._queue(campaign or _other_group(scope)):
                yield True
        elif await self._comes_soon(writes := self._queue(f"writing {campaign}")):
            try:
                yield True
            finally:
                writes.release()
        else:
            async with self._queue(campaign):
                yield False

    def _queue(self, name: str) -> asyncio.Lock:
        """A request of no group waits for nobody."""
        return self._queues.setdefault(name, asyncio.Lock()) if name else asyncio.Lock()

    async def _comes_soon(self, queue: asyncio.Lock) -> bool:
        with suppress(TimeoutError):
            async with self._deadlines.within(settings.QUEUE_WAIT):
                return await queue.acquire()
        return False

    async def _campaign(self, scope: Scope) -> str:
        """The id of the one that a request is about, if any. Django checks who is asking."""
        if found := CAMPAIGN_PATH.match(scope["path"]):
            return found[1]
        secret = header(scope, b"authorization").partition(" ")[2]
        if scope["path"].startswith("/api/") and secret.startswith(keys.PREFIX):
            loop = asyncio.get_running_loop()
            with suppress(LookupError, Error):
                return await loop.run_in_executor(self._threads, _campaign_of_token, secret)
        return ""


def _other_group(scope: Scope) -> str:
    """Outside a campaign, a browser is a group of its own. Its static files need no turn."""
    if scope["path"].startswith(settings.STATIC_URL):
        return ""
    with suppress(Resolver404):
        route = resolve(scope["path"]).url_name if scope["method"] == "POST" else None
        if route in HASHING_ROUTES:
            return "passwords"
        if route == "sample":
            return "samples"
    session = parse_cookie(header(scope, b"cookie")).get(settings.SESSION_COOKIE_NAME)
    return f"session {session}" if session else ""


@lru_cache(maxsize=4096)
def _campaign_of_token(secret: str) -> str:
    """A token's campaign never changes. An unknown token raises, and so is not remembered."""
    close_old_connections()
    if not (token := keys.find(secret)):
        raise LookupError
    return str(token.member.campaign_id)
