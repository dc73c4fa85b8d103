"""A server on this machine that keeps the rules that Discord documents for webhooks."""

import json
import re
import secrets
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from threading import Thread
from time import monotonic, sleep
from urllib.parse import parse_qsl, urlsplit

from webhooks.delivery import deliver
from webhooks.models import Webhook

ROUTE = re.compile(r"/api/v10/webhooks/(\d+)/([\w-]+)(?:/messages/(\d+))?")
_ids = count(1_200_000_000_000_000_000)


def error(status, code):
    return status, {"message": "An error", "code": code}, {}


class Channel:
    """A webhook, and the messages of its channel or thread."""

    def __init__(self, thread_id=None):
        self.id, self.token, self.thread_id = str(next(_ids)), secrets.token_urlsafe(51), thread_id
        self.messages, self.requests, self.pings = {}, [], 0
        self.is_deleted, self.last_asked = False, monotonic()
        self.mishaps = []
        """For the next requests: an answer to give, or a function to call before answering."""

    @property
    def url(self):
        thread = f"?thread_id={self.thread_id}" if self.thread_id else ""
        return f"https://discord.com/api/webhooks/{self.id}/{self.token}{thread}"

    @property
    def webhook(self):
        return Webhook.objects.get(discord_id=self.id)

    @property
    def texts(self):
        return list(self.messages.values())

    def read(self):
        """Its messages, once the sender has done all that it may do now."""
        deliver(self.webhook.id)
        return self.texts

    def titles(self):
        return [text.splitlines()[0].strip("*# ") for text in self.read()]

    def wait_for(self, count, seconds=20):
        """For a real server's sender."""
        deadline = monotonic() + seconds
        while len(self.messages) != count:
            assert monotonic() < deadline, self.texts
            sleep(0.02)

    def answer(self, method, token, message_id, query, body):
        self.requests.append(method)
        self.last_asked = monotonic()
        mishap = self.mishaps.pop(0) if self.mishaps else None
        if mishap and (answer := mishap() if callable(mishap) else mishap):
            return answer
        if self.is_deleted:
            return error(404, 10015)
        if token != self.token:
            return error(401, 50027)
        if query.get("thread_id") != self.thread_id:
            return error(404, 10008) if message_id else error(400, 220001)
        if method != "POST" and message_id not in self.messages:
            return error(404, 10008)
        if method == "DELETE":
            del self.messages[message_id]
            return 204, None, {}
        return self._write(message_id or str(next(_ids)), body, message_id or "wait" in query)

    def _write(self, message_id, body, is_awaited):
        if not (content := body.get("content", "").strip()):
            return error(400, 50006)
        if len(content.encode("utf-16-le")) // 2 > 2_000:
            return error(400, 50035)
        self.pings += body.get("allowed_mentions") != {"parse": []}
        self.messages[message_id] = content
        return (200, {"id": message_id}, {}) if is_awaited else (204, None, {})


class Handler(BaseHTTPRequestHandler):
    def handle_any(self):
        url = urlsplit(self.path)
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        found = ROUTE.fullmatch(url.path)
        self.server.paths.append(url.path)
        if not self.headers.get("User-Agent", "").startswith("DiscordBot ("):
            answer = 403, None, {}
        elif not found or not (channel := self.server.channels.get(found[1])):
            answer = error(404, 10015 if found else 0)
        else:
            query = dict(parse_qsl(url.query))
            answer = channel.answer(self.command, found[2], found[3], query, body)
        self._reply(*answer)

    do_POST = do_PATCH = do_DELETE = do_GET = handle_any

    def _reply(self, status, body, headers):
        if not status:
            return
        content = b"" if body is None else json.dumps(body).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(content), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *arguments):
        pass


class MockDiscord(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.api = f"http://127.0.0.1:{self.server_port}/api/v10"
        self.channels, self.paths = {}, []

    def __enter__(self):
        Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *fault):
        self.shutdown()
        self.server_close()
        assert not any(channel.pings for channel in self.channels.values())

    def channel(self, **options):
        channel = Channel(**options)
        self.channels[channel.id] = channel
        return channel

    def channel_for(self, game, kinds=None, **options):
        channel = self.channel(**options)
        game.form("webhooks").send(url=channel.url)
        if kinds is not None:
            assert game.post("change_webhook", channel.webhook, kinds=kinds).status == 303
        return channel
