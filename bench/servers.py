"""The two servers under measurement, and a client that times them."""

import gzip
import http.client
import json
import os
import re
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlencode
from uuid import uuid4

CSRF = "b" * 32
IDLE_SECONDS = 20
"""The server closes a connection that has been idle for a little longer."""


class Refused(Exception):
    pass


class Client:
    """One kept-alive connection, which asks for gzip as a browser does."""

    def __init__(self, port: int, cookie: str, **headers: str) -> None:
        self.port = port
        self.connection = http.client.HTTPConnection("127.0.0.1", port)
        self.headers = {
            "Cookie": f"{cookie}; csrftoken={CSRF}",
            "Accept-Encoding": "gzip",
        } | headers
        self.body, self.redirect, self.last_used = b"", "", 0.0

    def get(self, path: str, headers: Mapping[str, str] | None = None) -> float:
        return self._time("GET", path, None, dict(headers or {}))

    def post(self, path: str, on: str | None = None, **values: object) -> float:
        """With `on`, as htmx sends it from that page, so that the reply is the updated screen."""
        headers = {"Content-Type": "application/x-www-form-urlencoded", "X-CSRFToken": CSRF}
        if on:
            page = f"http://127.0.0.1:{self.port}{on}"
            headers |= {"HX-Request": "true", "HX-Current-URL": page, "HX-Target": "dialog"}
        seconds = self._time("POST", path, urlencode({"key": uuid4().hex} | values, True), headers)
        return seconds + (self.get(self.redirect) if self.redirect else 0)

    def post_json(self, path: str, sent: object, headers: Mapping[str, str] | None = None) -> float:
        kind = {"Content-Type": "application/json"}
        return self._time("POST", path, json.dumps(sent), kind | dict(headers or {}))

    @property
    def text(self) -> str:
        return (gzip.decompress(self.body) if self.body[:2] == b"\x1f\x8b" else self.body).decode()

    @property
    def seen(self) -> str:
        """What the last reply's form says that it has shown."""
        return re.findall(r'name="seen" value="([^"]*)"', self.text)[-1]

    def _time(self, method: str, path: str, body: str | None, headers: dict[str, str]) -> float:
        if time.monotonic() - self.last_used > IDLE_SECONDS:
            self.connection.close()
        self.last_used, start = time.monotonic(), time.perf_counter()
        self.connection.request(method, path, body and body.encode(), self.headers | headers)
        reply = self.connection.getresponse()
        self.body = reply.read()
        elapsed = time.perf_counter() - start
        self.redirect = reply.getheader("HX-Redirect", "")
        if reply.status not in {200, 204, 303}:
            raise (RuntimeError if reply.status >= 500 else Refused)(
                f"{method} {path} gave {reply.status}: {self.text[:2000]}"
            )
        return elapsed


@contextmanager
def _running(*command: str) -> Iterator[tuple[subprocess.Popen[str], int]]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    arguments = [sys.executable, *(part.format(port=port) for part in command)]
    process = subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True, start_new_session=True)
    try:
        for _ in range(600):
            with socket.socket() as probe:
                if not probe.connect_ex(("127.0.0.1", port)):
                    break
            time.sleep(0.1)
        yield process, port
    finally:
        os.killpg(process.pid, signal.SIGKILL)


@contextmanager
def yardstick(folder: Path) -> Iterator[Client]:
    script = str(Path(__file__).with_name("yardstick.py"))
    with _running(script, "{port}", str(folder)) as (process, port):
        assert process.stdout
        yield Client(port, process.stdout.readline().strip())


@contextmanager
def retinue(cookie: str, workers: int = 1) -> Iterator[tuple[Client, int]]:
    """A client, and the id of the server's parent process."""
    script = str(Path(__file__).parents[1] / "manage.py")
    with _running(script, "serve", "--port", "{port}", "--workers", str(workers)) as (
        process,
        port,
    ):
        yield Client(port, cookie), process.pid


def worker_mib(parent: int) -> float:
    """The resident memory of the largest process in the server's group."""
    listing = subprocess.check_output(["ps", "-A", "-o", "pgid=,rss="], text=True)
    rows = (line.split() for line in listing.splitlines())
    return max(int(rss) for group, rss in rows if int(group) == parent) / 1024


def command(*arguments: object, output: Path | None = None) -> tuple[float, float]:
    """Run `retinue`, for its seconds and its peak MiB."""
    with (output or Path(os.devnull)).open("w") as sink:
        start = time.perf_counter()
        process = subprocess.Popen(
            [sys.executable, Path(__file__).parents[1] / "manage.py", *map(str, arguments)],
            stdout=sink,
            stderr=subprocess.DEVNULL,
        )
        peak, status = 0.0, Path(f"/proc/{process.pid}/status")
        while process.poll() is None:  # A child's own rusage would include this process's size.
            found = re.search(r"VmHWM:\s*(\d+)", status.read_text()) if status.exists() else None
            peak = int(found[1]) / 1024 if found else peak
            time.sleep(0.01)
    if process.returncode:
        raise RuntimeError(f"retinue {arguments} failed")
    return time.perf_counter() - start, peak
