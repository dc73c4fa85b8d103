import uuid

from django.db import models
from django.utils import timezone

from campaigns.models.campaign import Membership
from rules import limits


class Token(models.Model):
    """A member's API token. It has their current rights, and ends with their membership."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    member = models.ForeignKey(Membership, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=limits.NAME)
    hash = models.CharField(max_length=64, unique=True)
    read_only = models.BooleanField()
    created = models.DateTimeField(default=timezone.now)
