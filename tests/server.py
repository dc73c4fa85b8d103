"""The real `retinue` command, with a data folder and a database of its own."""

import json
import os
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from time import monotonic, sleep
from urllib.error import URLError
from urllib.request import urlopen
from uuid import uuid4

import psycopg

ROOT = Path(__file__).parents[1]


class Instance:
    def __init__(self, folder, command=(sys.executable, str(ROOT / "manage.py")), **environment):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.folder, self.command, self.url = folder, command, f"http://127.0.0.1:{self.port}"
        self.environment = os.environ | environment
        self.environment |= {
            "RETINUE_DATA_DIR": str(folder / "data"),
            "RETINUE_PORT": str(self.port),
        }
        if server := os.environ.get("DATABASE_URL"):
            name = f"retinue_{uuid4().hex}"
            with psycopg.connect(server, autocommit=True) as connection:
                connection.execute(f"CREATE DATABASE {name}")
            self.environment["DATABASE_URL"] = f"{server.rpartition('/')[0]}/{name}"

    def run(self, *arguments):
        return subprocess.run(
            [*self.command, *arguments],
            env=self.environment,
            cwd=self.folder,
            capture_output=True,
            text=True,
            timeout=120,
        )

    def demo(self, *arguments):
        done = self.run("demo", "--json", *arguments)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    @property
    def log(self):
        return (self.folder / "log").read_text()

    @contextmanager
    def serving(self, *arguments):
        with (self.folder / "log").open("w") as log:
            self.process = subprocess.Popen(
                [*self.command, "serve", *arguments],
                env=self.environment,
                cwd=self.folder,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        try:
            self._wait()
            yield self
        finally:
            self.kill()

    def kill(self):
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()

    def _wait(self):
        deadline = monotonic() + 90
        while self.process.poll() is None and monotonic() < deadline:
            try:
                urlopen(f"{self.url}/healthz", timeout=30).close()
                return
            except (URLError, ConnectionError):
                sleep(0.1)
        raise AssertionError(f"The server did not start:\n{self.log}")
