"""The two servers under measurement, and a client that times them."""

import http.client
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

from tests.tour.client import Client, Reply

IDLE_SECONDS = 20
"""The server closes a connection that has been idle for a little longer."""


class TimingClient(Client):
    """One kept-alive connection, which asks for gzip as a browser does. A cost is in seconds."""

    def __init__(self, port: int, cookie: str = "", **headers: str) -> None:
        super().__init__(cookie, **{"Accept-Encoding": "gzip"}, **headers)
        self.port, self.last_used = port, 0.0
        self.connection = http.client.HTTPConnection("127.0.0.1", port)

    def exchange(
        self, method: str, path: str, body: str, headers: Mapping[str, str]
    ) -> tuple[Reply, float]:
        if time.monotonic() - self.last_used > IDLE_SECONDS:
            self.connection.close()
        self.last_used, start = time.monotonic(), time.perf_counter()
        self.connection.request(method, path, body.encode() or None, headers)
        reply = self.connection.getresponse()
        content = reply.read()
        return Reply(reply.status, content, reply.headers), time.perf_counter() - start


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
def yardstick(folder: Path) -> Iterator[TimingClient]:
    script = str(Path(__file__).with_name("yardstick.py"))
    with _running(script, "{port}", str(folder)) as (process, port):
        assert process.stdout
        yield TimingClient(port, process.stdout.readline().strip())


@contextmanager
def retinue(cookie: str = "", workers: int = 1) -> Iterator[tuple[TimingClient, int]]:
    """A client, and the id of the server's parent process."""
    script = str(Path(__file__).parents[1] / "manage.py")
    with _running(script, "serve", "--port", "{port}", "--workers", str(workers)) as (
        process,
        port,
    ):
        yield TimingClient(port, cookie), process.pid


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
