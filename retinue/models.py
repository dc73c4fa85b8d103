from datetime import timedelta
from typing import Self

from django.db import models
from django.db.models.functions import Now


class HeartbeatQuerySet(models.QuerySet["Heartbeat"]):
    """Times are the database's, since the machines' clocks may disagree."""

    def beat(self, host: str) -> None:
        self.bulk_create(
            [Heartbeat(pk=1, host=host, time=Now())],
            update_conflicts=True,
            unique_fields=["id"],
            update_fields=["host", "time"],
        )

    def within(self, period: timedelta) -> Self:
        return self.filter(time__gt=Now() - period)


class Heartbeat(models.Model):
    """One row: the last server to say that it is using this PostgreSQL database.

    It is read before an upgrade, so every version must keep these columns.
    """

    host = models.TextField()
    time = models.DateTimeField()

    objects = HeartbeatQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.host} at {self.time}"
