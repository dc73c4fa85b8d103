"""The server's front, called as Granian calls it but within the test's own process."""

import asyncio
from dataclasses import dataclass, field

from django.core.handlers.wsgi import WSGIHandler
from django.db import connections

from retinue.front.app import Front


@dataclass
class Exchange:
    """One request, whose body the test sends piece by piece."""

    incoming: asyncio.Queue = field(default_factory=asyncio.Queue)
    reading: asyncio.Event = field(default_factory=asyncio.Event)
    task: asyncio.Task | None = None
    status: int | None = None
    headers: dict = field(default_factory=dict)
    content: bytes = b""

    def send(self, chunk=b"", *, more=False):
        self.incoming.put_nowait({"type": "http.request", "body": chunk, "more_body": more})
        return self

    def hang_up(self):
        self.incoming.put_nowait({"type": "http.disconnect"})
        return self

    async def take(self, message):
        if "status" in message:
            self.status, self.headers = message["status"], dict(message["headers"])
        else:
            await self.reading.wait()
            self.content += message["body"]

    async def answer(self, within=20):
        await asyncio.wait_for(asyncio.shield(self.task), within)
        return self.status, self.content.decode()


class Server:
    def __init__(self, application=None):
        self.application = application or WSGIHandler()
        self.front = Front(self._leaving_no_connection)

    def _leaving_no_connection(self, environ, start_response):
        try:
            return self.application(environ, start_response)
        finally:
            connections.close_all()

    def begin(self, method, url, headers=(), *, reading=True):
        path, _, query = url.partition("?")
        scope = {
            "type": "http",
            "http_version": "1.1",
            "scheme": "http",
            "method": method,
            "path": path,
            "query_string": query.encode(),
            "headers": [
                (name.lower().encode(), str(value).encode())
                for name, value in [("Host", "localhost"), *dict(headers).items()]
            ],
            "client": ("127.0.0.1", 50_000),
            "server": ("127.0.0.1", 8000),
        }
        exchange = Exchange()
        if reading:
            exchange.reading.set()
        exchange.task = asyncio.create_task(self.front(scope, exchange.incoming.get, exchange.take))
        return exchange

    def get(self, url, headers=(), **options):
        return self.begin("GET", url, headers, **options).send()
