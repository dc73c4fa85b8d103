"""Time limits that all run out together when the worker is told to stop."""

import asyncio
import signal
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from types import FrameType
from typing import Any


class Deadlines:
    def __init__(self) -> None:
        self.stopping = False
        self._running: set[asyncio.Timeout] = set()

    @asynccontextmanager
    async def within(self, seconds: float) -> AsyncIterator[None]:
        """As `asyncio.timeout`."""
        async with asyncio.timeout(0 if self.stopping else seconds) as timeout:
            self._running.add(timeout)
            try:
                yield
            finally:
                self._running.discard(timeout)

    def stop(self) -> None:
        self.stopping = True
        for timeout in self._running:
            if not timeout.expired():
                timeout.reschedule(0)

    def stop_on_signals(self) -> None:
        """ASGI's own notice of a shutdown comes only once every request has ended."""
        loop = asyncio.get_running_loop()

        def handle(servers_handler: Any, number: int, frame: FrameType | None) -> None:
            loop.call_soon_threadsafe(self.stop)
            if callable(servers_handler):
                servers_handler(number, frame)

        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, partial(handle, signal.getsignal(number)))
