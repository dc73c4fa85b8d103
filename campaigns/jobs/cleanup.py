"""Clearing away what jobs leave behind, however they ended."""

from contextlib import suppress

from django.utils import timezone

from campaigns import purging
from campaigns.jobs import files
from campaigns.models import Campaign, Job
from campaigns.models.jobs import DEAD_AFTER

INTERRUPTED = "It was interrupted, and nothing of it was kept. Try again."


def fail_dead_jobs() -> None:
    if Job.objects.dead().exists():
        Job.objects.dead().note(state=Job.State.FAILED, message=INTERRUPTED)


def clear_up() -> None:
    """With nothing to clear, it only reads."""
    fail_dead_jobs()
    # An import's campaign has the id of its job.
    stopped = Job.objects.stopped().values("pk")
    purging.discard(Campaign.with_incomplete.being_imported().filter(pk__in=stopped))
    purging.discard(Campaign.with_incomplete.abandoned())
    for job in Job.objects.expired():
        job.delete()
    _delete_stray_uploads()
    purging.purge_discarded()


def _delete_stray_uploads() -> None:
    uploads = files.uploads()
    wanted = {str(pk) for pk in Job.objects.unfinished().values_list("pk", flat=True)}
    with suppress(FileNotFoundError):
        for name in set(uploads.listdir("")[1]) - wanted:
            # A new one arrives a moment before its job.
            if uploads.get_modified_time(name) < timezone.now() - DEAD_AFTER:
                uploads.delete(name)
