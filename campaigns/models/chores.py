from datetime import timedelta

from django.db import models
from django.utils import timezone

EVERY = timedelta(days=1)
RETRY_AFTER = timedelta(hours=1)


class ChoreQuerySet(models.QuerySet["Chore"]):
    def claim(self, name: str) -> "Chore | None":
        """The chore, if it is due. Of all the processes that ask together, only one gets it."""
        chore, _ = self.get_or_create(name=name)
        if not chore.is_due:
            return None
        unclaimed = self.filter(name=name, began=chore.began)
        chore.began = timezone.now()
        return chore if unclaimed.update(began=chore.began) else None


class Chore(models.Model):
    """A piece of daily housekeeping, and how it last went."""

    class Name(models.TextChoices):
        CLEARING = "clearing"
        BACKUP = "backup"

    name = models.CharField(primary_key=True, max_length=20, choices=Name)
    began = models.DateTimeField(null=True, help_text="When the latest try began.")
    done = models.DateTimeField(null=True, help_text="When the latest try that succeeded began.")
    result = models.TextField(default="", help_text="What that one made.")
    fault = models.TextField(default="", help_text="Why a try has failed since then.")

    objects = ChoreQuerySet.as_manager()

    @property
    def is_unfinished(self) -> bool:
        """Whether the latest try is still running, was cut off or has failed."""
        return self.began != self.done

    @property
    def is_due(self) -> bool:
        """A try far in the future was made by a wrong clock, and must not hold up the next."""
        wait = RETRY_AFTER if self.is_unfinished else EVERY
        return not self.began or abs(timezone.now() - self.began) >= wait

    def succeed(self, result: str) -> None:
        self.done, self.result, self.fault = self.began, result, ""
        self.save(update_fields=["done", "result", "fault"])

    def fail(self, fault: str) -> None:
        self.fault = fault
        self.save(update_fields=["fault"])
