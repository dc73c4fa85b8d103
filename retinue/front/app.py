"""The ASGI application that Granian runs."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from wsgiref.types import WSGIApplication

from django.conf import settings

from retinue.front import asking_again, bridge
from retinue.front.bodies import BodyReader
from retinue.front.deadlines import Deadlines
from retinue.front.live import LivePages, waiting_page
from retinue.front.protocol import Receive, Scope, Send
from retinue.front.turns import Turns

BLOCK = 2**17
UNREAD = 60.0
"""Seconds for which a client may leave a reply unread."""


class Front:
    def __init__(self, django: WSGIApplication) -> None:
        self.deadlines = Deadlines()
        self._django = django
        self._threads = ThreadPoolExecutor(settings.THREADS, "request")
        self._turns = Turns(self.deadlines, self._threads)
        self._bodies = BodyReader(self.deadlines)
        self._live = LivePages(self.deadlines)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._start_and_stop(receive, send)
        elif page := waiting_page(scope):
            await self._live.hold(page, send)
        else:
            while again := await self._ask_django(scope, receive, send):
                scope, receive = again, asking_again.no_body

    async def _start_and_stop(self, receive: Receive, send: Send) -> None:
        await receive()
        self.deadlines.stop_on_signals()
        await send({"type": "lifespan.startup.complete"})
        await receive()
        await send({"type": "lifespan.shutdown.complete"})

    async def _ask_django(self, scope: Scope, receive: Receive, send: Send) -> Scope | None:
        """Sends the reply, or else returns the request that is to be made in its place."""
        loop = asyncio.get_running_loop()
        async with self._bodies.read(scope, receive) as body, self._turns.take(scope) as has_turn:
            reply = await loop.run_in_executor(
                self._threads, bridge.call, self._django, scope, body, has_turn
            )
        if again := await asking_again.next_request(scope, reply, self.deadlines):
            return again
        with reply.file, suppress(TimeoutError):
            await self._send(reply, send)
        if body.fault and body.fault.is_still_arriving:
            await self._bodies.discard_the_rest(receive)
        return None

    async def _send(self, reply: bridge.Reply, send: Send) -> None:
        await send(
            {"type": "http.response.start", "status": reply.status, "headers": reply.headers}
        )
        block = reply.file.read(BLOCK)
        if len(block) < BLOCK:
            await send({"type": "http.response.body", "body": block})
            return
        while True:
            async with self.deadlines.within(UNREAD):
                await send({"type": "http.response.body", "body": block, "more_body": bool(block)})
                await asyncio.sleep(0)  # Sending to a client that has gone never waits.
            if not block:
                return
            block = reply.file.read(BLOCK)
