"""A worker's queue of jobs, and the threads that start, watch and vouch for their processes."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import cycle
from threading import Condition, Event, Thread
from time import sleep
from uuid import UUID

from django.conf import settings
from django.db import DatabaseError, close_old_connections, connection
from filelock import FileLock, Timeout

from campaigns.child_process import running_command
from campaigns.jobs import cleanup, files
from campaigns.models import Job

logger = logging.getLogger(__name__)

AT_ONCE = 2
"""For all the workers that share a data folder. An import can take a gigabyte of memory."""
HEARTBEAT_SECONDS = 5
CLEAR_UP_SECONDS = 30

_waiting: list[Job] = []
_running: dict[int, Job] = {}
"""By account. Each has one at a time, so that none can take every slot."""
_queue_changed = Condition()
"""Also the lock on both of those."""
_needs_clearing_up = Event()


def start_threads() -> None:
    for step in (_beat, _clear_up, *[_take_a_job] * AT_ONCE):
        Thread(target=_repeat, args=[step], name=f"jobs{step.__name__}", daemon=True).start()


def submit(job: Job) -> None:
    with _queue_changed:
        _waiting.append(job)
        _queue_changed.notify()


def _repeat(step: Callable[[], None]) -> None:
    while True:
        try:
            step()
        except Exception:
            logger.exception("Looking after long work failed, and will be tried again.")
        finally:
            connection.close()


def _beat() -> None:
    sleep(HEARTBEAT_SECONDS)
    with _queue_changed:
        unfinished = [job.pk for job in (*_waiting, *_running.values())]
    if unfinished:
        Job.objects.filter(pk__in=unfinished).note()


def _clear_up() -> None:
    _needs_clearing_up.wait(CLEAR_UP_SECONDS)
    _needs_clearing_up.clear()
    cleanup.clear_up()


def _take_a_job() -> None:
    with _queue_changed:
        while not (job := next((each for each in _waiting if each.user_id not in _running), None)):
            _queue_changed.wait()
        _waiting.remove(job)
        _running[job.user_id] = job
    try:
        with _slot():
            supervise(job.pk)
    finally:
        with _queue_changed:
            del _running[job.user_id]
            _queue_changed.notify()
        _needs_clearing_up.set()


@contextmanager
def _slot() -> Iterator[None]:
    slots = cycle(FileLock(settings.DATA_DIR / f"job-{number}") for number in range(AT_ONCE))
    while True:
        try:
            slot = next(slots).acquire(timeout=0.2)
        except Timeout:
            continue
        with slot:
            yield
        return


def supervise(pk: UUID) -> None:
    """Run the job's process to its end, or end it once the job is cancelled."""
    job = Job.objects.filter(pk=pk)
    try:
        if job.note(state=Job.State.RUNNING):
            with running_command("run_job", str(pk)) as process:
                for line in process.stdout or ():
                    percent, _, message = line.strip().partition(" ")
                    with suppress(DatabaseError):  # The work can go on without its bar.
                        if not job.note(percent=int(percent), message=message):
                            break
                    close_old_connections()
    finally:
        files.uploads().delete(str(pk))
        job.note(state=Job.State.FAILED, message=cleanup.INTERRUPTED)
