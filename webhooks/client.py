"""One request to Discord. `http.client` follows no redirect, and logs no address."""

import json
import math
from contextlib import closing, suppress
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection
from typing import Any, NamedTuple
from urllib.parse import urlencode, urlsplit

from django.conf import settings

from webhooks.address import Address

TIMEOUT_SECONDS = 10
LONGEST_REPLY = 2**16
LONGEST_WAIT_SECONDS = 24 * 3600
NO_LINK_PREVIEWS = 4


class Request(NamedTuple):
    """Posts a `text`; or with a `message_id`, edits that message, or deletes it if it has none."""

    text: str = ""
    message_id: str = ""

    @property
    def method(self) -> str:
        if not self.message_id:
            return "POST"
        return "PATCH" if self.text else "DELETE"


@dataclass(frozen=True)
class Answer:
    status: int = 0
    """0 if none came."""
    code: int | None = None
    """Discord's own number for an error. A proxy's or a firewall's error has none."""
    message_id: str = ""
    wait: float = 0
    """Seconds until the rate limit allows another request."""
    is_global: bool = False
    """Whether that limit is on all of this site's requests."""


def send(address: Address, request: Request) -> Answer:
    api = urlsplit(settings.DISCORD_API)
    connect = HTTPSConnection if api.scheme == "https" else HTTPConnection
    headers = {
        "User-Agent": f"DiscordBot ({settings.PUBLIC_URL or 'retinue'}, 1)",
        "Content-Type": "application/json",
    }
    try:
        with closing(connect(api.netloc, timeout=TIMEOUT_SECONDS)) as connection:
            path = api.path + _path(address, request)
            connection.request(request.method, path, _body(request), headers)
            return _read(connection.getresponse())
    except (OSError, HTTPException):
        return Answer()


def _path(address: Address, request: Request) -> str:
    path, query = f"/webhooks/{address.id}/{address.token}", {}
    if request.message_id:
        path += f"/messages/{request.message_id}"
    else:
        query["wait"] = "true"
    if address.thread_id:
        query["thread_id"] = address.thread_id
    return f"{path}?{urlencode(query)}" if query else path


def _body(request: Request) -> bytes | None:
    """An edit inherits no `allowed_mentions`, so it needs them too."""
    body = {"content": request.text, "allowed_mentions": {"parse": []}, "flags": NO_LINK_PREVIEWS}
    return json.dumps(body).encode() if request.text else None


def _read(reply: HTTPResponse) -> Answer:
    body: dict[str, Any] = {}
    with suppress(ValueError, TypeError):
        body = {**json.loads(reply.read(LONGEST_REPLY))}
    waits = []
    if reply.status >= 400:
        waits += [body.get("retry_after") or reply.getheader("Retry-After")]
    if reply.getheader("X-RateLimit-Remaining") == "0":
        waits += [reply.getheader("X-RateLimit-Reset-After")]
    code, message_id = body.get("code"), str(body.get("id"))
    return Answer(
        status=reply.status,
        code=code if isinstance(code, int) else None,
        message_id=message_id if message_id.isascii() and message_id.isdecimal() else "",
        wait=max(map(_seconds, waits), default=0),
        is_global=body.get("global") is True,
    )


def _seconds(given: Any) -> float:
    with suppress(ValueError, TypeError):
        if math.isfinite(seconds := float(given)):
            return min(max(seconds, 0), LONGEST_WAIT_SECONDS)
    return 0
