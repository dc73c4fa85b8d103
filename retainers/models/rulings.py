from typing import ClassVar, Self
from uuid import UUID

from django.db import models

from campaigns.models import GameRow, Place
from campaigns.models.json_field import TypedJSONField
from campaigns.models.rows import GameQuerySet, NotVoidedManager, Tracked
from retainers.models.engagements import Engagement
from retainers.models.json_types import (
    Answers,
)
from retainers.models.retainers import Retainer


class RulingQuerySet(GameQuerySet["Ruling"]):
    def open(self) -> Self:
        return self.filter(open=True)


RulingManager = NotVoidedManager.from_queryset(RulingQuerySet)


class Ruling(GameRow):
    """A question for the GM. Its answers hold their own effects, as the rules stood then."""

    retainer = models.ForeignKey(Retainer, models.CASCADE, related_name="+")
    engagement = models.ForeignKey(Engagement, models.CASCADE, related_name="+")
    place = models.ForeignKey(Place, models.SET_NULL, null=True, related_name="+")
    day = models.IntegerField()
    topic = models.CharField(max_length=40)
    text = models.TextField()
    answers = TypedJSONField(Answers)
    open = models.BooleanField(default=True)

    objects: ClassVar[RulingManager[Self]] = RulingManager()

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "rank"], name="ruling_in_order"),
            models.Index(
                fields=["campaign", "rank"],
                name="open_rulings",
                condition=models.Q(open=True, voided=False),
            ),
        ]

    @classmethod
    def of(cls, campaign: Tracked | UUID) -> RulingQuerySet:
        return cls.objects.of(campaign)
