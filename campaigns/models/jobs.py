import uuid
from datetime import timedelta
from typing import Any, Self

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaigns.models.json_field import TypedJSONField

DEAD_AFTER = timedelta(seconds=40)
KEPT_FOR = timedelta(hours=1)


class JobQuerySet(models.QuerySet["Job"]):
    def unfinished(self) -> Self:
        return self.filter(state__in=Job.UNFINISHED)

    def stopped(self) -> Self:
        return self.filter(state__in=Job.STOPPED)

    def dead(self) -> Self:
        """Those whose server has stopped vouching for them."""
        return self.unfinished().filter(updated__lt=timezone.now() - DEAD_AFTER)

    def expired(self) -> Self:
        return self.filter(updated__lt=timezone.now() - KEPT_FOR)

    def current(self) -> Self:
        return self.filter(updated__gte=timezone.now() - KEPT_FOR)

    def note(self, **values: object) -> int:
        """Change those that are unfinished, and count them. The rest stay as they ended."""
        return self.unfinished().update(updated=timezone.now(), **values)


class Job(models.Model):
    """Long work that someone asked for, which a process of its own carries out."""

    class State(models.TextChoices):
        QUEUED = "queued", "Waiting for its turn"
        RUNNING = "running", "Under way"
        DONE = "done", "Done"
        FAILED = "failed", "Not done"
        CANCELLED = "cancelled", "Cancelled"

    UNFINISHED = (State.QUEUED, State.RUNNING)
    STOPPED = (State.FAILED, State.CANCELLED)

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="jobs")
    key = models.CharField(max_length=64, help_text="The same for requests for the same work.")
    title = models.CharField(max_length=300)
    task = models.CharField(max_length=200, help_text="The dotted path of its function.")
    arguments = TypedJSONField(dict[str, Any], default=dict)
    state = models.CharField(max_length=10, choices=State, default=State.QUEUED)
    percent = models.PositiveSmallIntegerField(default=0)
    message = models.TextField(default="", help_text="What it is doing, or why it failed.")
    filename = models.CharField(max_length=300, default="", help_text="If it makes a file.")
    created = models.DateTimeField(default=timezone.now)
    updated = models.DateTimeField(default=timezone.now)

    objects = JobQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["user", "key"],
                condition=~models.Q(state__in=["failed", "cancelled"]),
                name="job_started_once",
            )
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("job", args=[self.pk])

    @property
    def result_url(self) -> str:
        """Its file, or else its page, which leads on to the campaign that it made."""
        return reverse("job_file" if self.filename else "job", args=[self.pk])

    @property
    def is_unfinished(self) -> bool:
        return self.state in self.UNFINISHED

    @property
    def is_done(self) -> bool:
        return self.state == self.State.DONE

    def note(self, **values: object) -> bool:
        """False if the job has ended, perhaps by being cancelled."""
        return bool(Job.objects.filter(pk=self.pk).note(**values))


class JobChunk(models.Model):
    """A piece of the gzipped file that a job made. It is here so that any machine can send it."""

    job = models.ForeignKey(Job, models.CASCADE, related_name="chunks")
    data = models.BinaryField()
