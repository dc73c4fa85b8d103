"""What happens in a job's own process."""

from collections.abc import Callable
from time import monotonic
from uuid import UUID

from django.db import DatabaseError
from django.utils.module_loading import import_string

from campaigns import disk_space
from campaigns.models import Job
from campaigns.progress import Progress
from rules.refusal import Refusal

Task = Callable[[Job, Progress], None]
"""Does the work, and calls `finish`. A `Refusal` that it raises is shown as the reason."""

REPORT_EVERY_SECONDS = 0.5


class PipedProgress(Progress):
    """Writes lines for the supervisor. If that has died, so has the pipe, and this raises."""

    def __init__(self) -> None:
        super().__init__()
        self._next_report = 0.0

    def report(self) -> None:
        if (now := monotonic()) >= self._next_report:
            self._next_report = now + REPORT_EVERY_SECONDS
            print(self.percent, self, flush=True)

    def begin(self, label: str, total: int = 0, up_to_percent: int = 100) -> None:
        self._next_report = 0.0
        super().begin(label, total, up_to_percent)


def run(pk: UUID, progress: Progress) -> None:
    for job in Job.objects.unfinished().filter(pk=pk).select_related("user"):
        task: Task = import_string(job.task)
        try:
            task(job, progress)
        except Refusal as refusal:
            job.note(state=Job.State.FAILED, message=refusal.message)
        except (DatabaseError, OSError) as fault:
            if not disk_space.is_the_cause_of(fault):
                raise
            job.note(state=Job.State.FAILED, message=disk_space.FULL)


def finish(job: Job) -> None:
    """Call it in the transaction of the last step, which it undoes if the job was cancelled."""
    if not job.note(state=Job.State.DONE, percent=100, message=""):
        raise Refusal("It was cancelled.")
