import uuid
from typing import Any, Self

from django.db import models
from django.utils import timezone

from campaigns.models.accounts import User
from campaigns.models.campaign import Membership
from campaigns.models.json_field import TypedJSONField
from campaigns.models.json_types import Text


class JoinRequestQuerySet(models.QuerySet["JoinRequest"]):
    def to(self, campaign: uuid.UUID) -> Self:
        """The earliest first, with their accounts."""
        live = self.filter(link__campaign=campaign, user__is_active=True)
        return live.select_related("user").order_by("created")

    def waiting(self) -> Self:
        return self.filter(state=JoinRequest.State.WAITING)

    def not_seated(self) -> Self:
        """Those that a GM can approve: waiting, or turned away, perhaps by mistake."""
        return self.filter(state__in=[JoinRequest.State.WAITING, JoinRequest.State.TURNED_AWAY])


class JoinRequest(models.Model):
    """Someone who has followed a table's link. It gives them no right, and goes with the link."""

    class State(models.TextChoices):
        CHOOSING = "choosing"
        WAITING = "waiting"
        TURNED_AWAY = "turned away"
        SEATED = "seated"

    link = models.ForeignKey(Membership, models.CASCADE, related_name="+")
    user = models.ForeignKey(User, models.CASCADE, related_name="join_requests")
    state = models.CharField(max_length=12, choices=State, default=State.CHOOSING)
    characters = TypedJSONField(
        list[tuple[Text, dict[str, Any]]], default=list, help_text="Each name and sheet, as typed."
    )
    ticket = models.UUIDField(
        default=uuid.uuid4,
        unique=True,
        help_text="New whenever they ask for something else, so a GM approves only what they saw.",
    )
    created = models.DateTimeField(default=timezone.now)

    objects = JoinRequestQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["link", "user"], name="one_request_each")]
