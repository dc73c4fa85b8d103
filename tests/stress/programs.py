"""Other people's servers, run for one test on this machine's loopback."""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager
from time import monotonic, sleep

import pytest


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def running(program, *arguments, port, **options):
    found = shutil.which(program, path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    if not found:
        pytest.skip(f"needs {program}")
    with subprocess.Popen([found, *arguments], **options) as process:
        try:
            wait_until(lambda: socket.create_connection(("127.0.0.1", port)).close())
            yield
        finally:
            process.kill()


def wait_until(attempt):
    """Tries again for as long as it raises `OSError`, within reason."""
    deadline = monotonic() + 30
    while True:
        try:
            return attempt()
        except OSError:
            if monotonic() > deadline:
                raise
            sleep(0.1)
