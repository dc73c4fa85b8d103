"""Running a management command beside the server, where it can't hold up a request."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

NICENESS = 10


@contextmanager
def running_command(*arguments: str, with_errors: bool = False) -> Iterator[subprocess.Popen[str]]:
    """A new interpreter at low priority, whose output is piped. It ends with the block."""
    with subprocess.Popen(  # noqa: S603
        [sys.executable, "-P", "-m", "django", *arguments],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "PYTHONIOENCODING": "utf-8"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT if with_errors else None,
        encoding="utf-8",
        creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
    ) as process:
        try:
            if sys.platform != "win32":
                with suppress(OSError):  # The server may be nicer than that already.
                    os.setpriority(os.PRIO_PROCESS, process.pid, NICENESS)
            yield process
        finally:
            process.kill()
