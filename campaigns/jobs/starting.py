"""Deciding that work is too long for a request, and queueing it once."""

from functools import partial
from time import thread_time

from django.conf import settings
from django.core.files import File
from django.db import transaction

from campaigns.jobs import cleanup, files, supervisor
from campaigns.jobs.running import Task
from campaigns.models import Job, User
from campaigns.progress import Progress
from rules import limits
from rules.refusal import Refusal

MOST_KEPT = 10
"""Of one account's jobs that have ended, with their files."""


class TooLongForARequest(Exception):
    """The work should start again, as a job."""


class RequestBudget(Progress):
    """Lets work go on in a request's thread for only as long as nobody else would notice."""

    MOST_ROWS = 10_000

    def __init__(self) -> None:
        super().__init__()
        self._deadline = thread_time() + settings.REQUEST_CPU_SECONDS

    def report(self) -> None:
        if self.total > self.MOST_ROWS or thread_time() >= self._deadline:
            raise TooLongForARequest


def find(user: User, key: str) -> Job | None:
    """The job that is doing this work, or has lately done it."""
    jobs = user.jobs.current().filter(key=key).exclude(state__in=Job.STOPPED)
    return jobs.exclude(pk__in=Job.objects.dead()).first()


def start(job: Job, task: Task, upload: "File[bytes] | None" = None) -> Job:
    """Save and queue a new job, or return the one that has its key already."""
    job.task = f"{task.__module__}.{task.__qualname__}"
    if upload:
        files.uploads().save(str(job.pk), upload)
    try:
        started = _save_once(job)
    except BaseException:
        files.uploads().delete(str(job.pk))
        raise
    if started != job:
        files.uploads().delete(str(job.pk))
    return started


@transaction.atomic
def _save_once(job: Job) -> Job:
    User.objects.lock(job.user.pk)
    cleanup.fail_dead_jobs()
    if first := find(job.user, job.key):
        return first
    theirs = job.user.jobs
    if theirs.unfinished().count() >= limits.JOBS_AT_ONCE:
        raise Refusal(
            f"You have {limits.JOBS_AT_ONCE} long imports or exports under way. "
            "Wait for one, or cancel one from your list of campaigns."
        )
    ended = theirs.exclude(state__in=Job.UNFINISHED).order_by("-created")
    for old in {*ended[MOST_KEPT:], *ended.expired()}:
        old.delete()
    job.save(force_insert=True)
    transaction.on_commit(partial(supervisor.submit, job))
    return job
