import uuid
from typing import Self

from django.db import models
from django.utils import timezone

from campaigns.models.campaign import Membership
from rules import limits


class TokenQuerySet(models.QuerySet["Token"]):
    def working(self) -> Self:
        """Not those of a disabled account or a deleted campaign."""
        return self.filter(member__user__is_active=True, member__campaign__deleted=None)


class Token(models.Model):
    """A member's API token. It has their current rights, and ends with their membership."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    member = models.ForeignKey(Membership, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=limits.NAME)
    hash = models.CharField(max_length=64, unique=True)
    read_only = models.BooleanField()
    created = models.DateTimeField(default=timezone.now)

    objects = TokenQuerySet.as_manager()
