"""A campaign's webhooks, and their outbox. Neither is game state, so no undo or export has them."""

import uuid
from datetime import timedelta
from typing import NamedTuple, Self

from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Now

from campaigns.models import Act, Campaign
from campaigns.models.json_field import TypedJSONField
from retainers.models import Expedition
from rules import limits
from webhooks.address import Address


class Kind(models.TextChoices):
    """What players see happen. `Act.Kind` is no guide, since it is a secret."""

    HIRES = "hires", "Hires"
    DEPARTURES = "departures", "Departures"
    DEATHS = "deaths", "Deaths"
    LEVELS = "levels", "Levels gained"
    CANDIDATES = "candidates", "Revealed candidates"
    RECAPS = "recaps", "Recaps"
    ENTRIES = "entries", "Public entries and reports"
    SETTING_OUT = "setting_out", "Setting out"
    TIME = "time", "Time and travel"
    MONEY = "money", "Pay and purses"
    OTHER = "other", "Anything else public"


DEFAULT_KINDS = (
    Kind.HIRES,
    Kind.DEPARTURES,
    Kind.DEATHS,
    Kind.LEVELS,
    Kind.CANDIDATES,
    Kind.RECAPS,
)


class WebhookQuerySet(models.QuerySet["Webhook"]):
    def of(self, campaign: Campaign | uuid.UUID) -> Self:
        return self.filter(campaign=campaign).order_by("created")

    def working(self) -> Self:
        return self.exclude(token="")

    def stopped(self) -> Self:
        return self.filter(token="")

    def with_waiting(self) -> Self:
        """Adds how many posts are `waiting`."""
        return self.annotate(waiting=models.Count("posts", filter=Q(posts__pending__gt=0)))

    def with_work(self) -> Self:
        """Those that have something to send. A deleted campaign's wait for it to be restored."""
        waiting = Post.objects.waiting().values("webhook")
        return self.working().filter(pk__in=waiting, campaign__deleted=None)

    def delays(self) -> dict[uuid.UUID, timedelta]:
        """How long each must wait, by the database's clock, which all machines share."""
        return dict(self.values_list("pk", F("not_before") - Now()))

    def claim(self, pk: uuid.UUID, lasting: timedelta) -> "Webhook | None":
        """The webhook, if it may send. Of all the processes that ask together, only one gets it."""
        claim, free = uuid.uuid4(), self.with_work().filter(pk=pk)
        # The time is tested outside the subquery, where PostgreSQL tests it again after a rival.
        ready = self.filter(pk__in=free.values("pk"), not_before__lte=Now())
        if not ready.update(claim=claim, not_before=Now() + lasting):
            return None
        return self.select_related("campaign").filter(pk=pk, claim=claim).first()


class Webhook(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    name = models.CharField(max_length=limits.NAME)
    discord_id = models.CharField(max_length=20)
    token = models.CharField(max_length=200, help_text="A secret. Erased once it stops working.")
    thread_id = models.CharField(max_length=20, default="")
    kinds = TypedJSONField(list[str])
    created = models.DateTimeField(db_default=Now())
    delivered = models.DateTimeField(null=True, help_text="When Discord last took a message.")
    fault = models.TextField(default="", help_text="What has gone wrong since, for the GM.")
    failures = models.PositiveIntegerField(default=0, help_text="Tries in a row that failed.")
    not_before = models.DateTimeField(
        db_default=Now(), help_text="The end of a sender's claim, a rate limit or a back-off."
    )
    claim = models.UUIDField(null=True, help_text="Set while a request is on its way.")

    objects = WebhookQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name

    @property
    def address(self) -> Address:
        return Address(self.discord_id, self.token, self.thread_id)

    @property
    def is_stopped(self) -> bool:
        return not self.token


class Message(NamedTuple):
    """One that has been sent. It has no `id` if Discord refused it, or has lost it since."""

    id: str
    digest: str


class PostQuerySet(models.QuerySet["Post"]):
    def waiting(self) -> Self:
        return self.filter(pending__gt=0)

    def send_again(self) -> int:
        return self.update(pending=F("pending") + 1)

    def abandon(self) -> None:
        """Send none of what waits. What has been sent can still be corrected by a later act."""
        self.filter(sent=[]).delete()
        self.waiting().update(pending=0)


class Post(models.Model):
    """An act's story, a recap or a test, in one webhook's channel.

    It holds no text. The sender makes the channel agree with what players can see by then.
    """

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="posts")
    act = models.ForeignKey(
        Act, models.CASCADE, null=True, related_name="+", help_text="A test has none."
    )
    expedition = models.ForeignKey(
        Expedition, models.CASCADE, null=True, related_name="+", help_text="For a recap."
    )
    sent = TypedJSONField(list[tuple[str, str]], default=list, help_text="A list of `Message`.")
    pending = models.PositiveIntegerField(
        default=1, help_text="A count, so that a sender notices a change made while it works."
    )

    objects = PostQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["webhook", "id"], condition=Q(pending__gt=0), name="posts_waiting")
        ]

    @property
    def messages(self) -> list[Message]:
        return [Message(*each) for each in self.sent]
