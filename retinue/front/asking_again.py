"""Holding a program's request, with no thread, while a job makes its answer."""

import asyncio

from campaigns.jobs.waiting import ASK_AGAIN
from retinue.front.bridge import Reply
from retinue.front.deadlines import Deadlines
from retinue.front.protocol import Message, Scope

PAUSE = 0.5
"""Seconds between one asking and the next."""
_HEADER = ASK_AGAIN.lower().encode()


async def next_request(scope: Scope, reply: Reply, deadlines: Deadlines) -> Scope | None:
    """After a pause, the request to make in place of sending this reply, if it names one."""
    path = next((value for name, value in reply.headers if name == _HEADER), None)
    if not path:
        return None
    await asyncio.sleep(PAUSE)
    if deadlines.stopping:
        reply.status = 503  # A program could take the empty 202 for its file.
        return None
    reply.file.close()
    return scope | {
        "method": "HEAD" if scope["method"] == "HEAD" else "GET",
        "path": path.decode(),
        "query_string": b"",
        "headers": [each for each in scope["headers"] if not each[0].startswith(b"content-")],
    }


async def no_body() -> Message:
    return {"type": "http.request", "body": b""}
