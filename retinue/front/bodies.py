"""Receiving a request's whole body before Django is called."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from tempfile import SpooledTemporaryFile
from time import monotonic
from typing import IO

from django.conf import settings

from campaigns.web import sizes
from retinue.front.deadlines import Deadlines
from retinue.front.protocol import Receive, Scope, header

IN_MEMORY = 2**16
"""Bytes of one body. A larger one goes to disk."""
ON_DISK = 2**30
"""Bytes of all a worker's bodies together."""
SILENCE = 30.0
"""Seconds for which a sender may pause."""
SLOWEST = 500
"""Bytes a second, on average, once `SILENCE` has passed."""
LINGER = 10.0
"""Seconds for which the rest of a refused body is taken and thrown away."""


@dataclass
class Body:
    file: IO[bytes]
    size: int = 0
    fault: sizes.BodyFault | None = None
    """Why it was not read whole. Django then answers with that, and runs no view."""


class BodyReader:
    def __init__(self, deadlines: Deadlines) -> None:
        self._deadlines = deadlines
        self._bytes_held = 0

    @asynccontextmanager
    async def read(self, scope: Scope, receive: Receive) -> AsyncIterator[Body]:
        # The system's folder for temporary files is often memory too.
        folder = str(settings.DATA_DIR)
        body = Body(SpooledTemporaryFile(IN_MEMORY, dir=folder))  # noqa: SIM115
        try:
            try:
                body.fault = await self._fill(body, scope, receive)
                body.file.seek(0)
            except TimeoutError:
                body.fault = sizes.STOPPING if self._deadlines.stopping else sizes.TOO_SLOW
            except OSError:
                body.fault = sizes.NO_ROOM
            yield body
        finally:
            self._bytes_held -= body.size
            with suppress(OSError):  # On a full disk, closing fails as the write did.
                body.file.close()

    async def _fill(self, body: Body, scope: Scope, receive: Receive) -> sizes.BodyFault | None:
        stated = header(scope, b"content-length")
        if stated.isdecimal() and (fault := sizes.too_large(scope["path"], int(stated))):
            return fault
        began = monotonic()
        while True:
            behind = max(0, monotonic() - began - body.size / SLOWEST)
            async with self._deadlines.within(SILENCE - behind):
                message = await receive()
            if message["type"] == "http.disconnect":
                return sizes.BROKEN_OFF
            chunk = message.get("body", b"")
            body.size += len(chunk)
            self._bytes_held += len(chunk)
            if not stated and (fault := sizes.too_large(scope["path"], body.size)):
                return fault
            if body.size > IN_MEMORY and self._bytes_held > ON_DISK:
                return sizes.NO_ROOM
            body.file.write(chunk)
            if not message.get("more_body"):
                return None

    async def discard_the_rest(self, receive: Receive) -> None:
        """A client that is cut off while it is sending shows that, and not the refusal."""
        with suppress(TimeoutError):
            async with self._deadlines.within(LINGER):
                while (await receive()).get("more_body"):
                    pass
