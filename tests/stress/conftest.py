import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest

from tests.server import Instance
from tests.stress.bystander import Bystander


class Cluster:
    """A throwaway PostgreSQL, which refuses to run as root."""

    def __init__(self, folder):
        found = [*Path("/usr/lib/postgresql").glob("*/bin/initdb"), shutil.which("initdb")]
        self.bin, self.folder = Path(next(filter(None, found))).parent, folder
        self.user = "postgres" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(folder, self.user)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.url = f"postgres://retinue@127.0.0.1:{self.port}/postgres"
        self._run("initdb", "-U", "retinue", "-A", "trust", "-E", "UTF8", "--locale", "C")

    def control(self, *arguments):
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder}"
        self._run("pg_ctl", "-l", "log", "-w", "-o", options, *arguments)

    def _run(self, program, *arguments):
        command = [self.bin / program, "-D", "data", *arguments]
        subprocess.run(
            command, cwd=self.folder, user=self.user, check=True, stdout=subprocess.DEVNULL
        )


@pytest.fixture(scope="session")
def postgres():
    with tempfile.TemporaryDirectory() as folder:
        cluster = Cluster(folder)
        cluster.control("start")
        yield cluster
        cluster.control("-m", "immediate", "stop")


@pytest.fixture(params=["sqlite", "postgresql"])
def server(request, tmp_path):
    """An instance with its tables, on each database in turn. `bystander` starts it."""
    url = request.getfixturevalue("postgres").url if request.param == "postgresql" else ""
    instance = Instance(tmp_path, DATABASE_URL=url)
    instance.start_with_tables()
    return instance


@pytest.fixture
def bystander(server):
    demo = server.demo()
    with server.serving():
        yield Bystander(server, demo)
