from typing import ClassVar, Self
from uuid import UUID

from django.db import models

from campaigns.models import Campaign, GameRow, Membership, Place
from campaigns.models.json_field import TypedJSONField
from campaigns.models.rows import GameQuerySet, NotVoidedManager, Tracked
from retainers.models.employers import Employer
from retainers.models.engagements import Engagement
from retainers.models.expeditions import Expedition
from retainers.models.json_types import (
    Answers,
)
from retainers.models.retainers import Retainer


class RulingQuerySet(GameQuerySet["Ruling"]):
    def open(self) -> Self:
        return self.filter(open=True)


RulingManager = NotVoidedManager.from_queryset(RulingQuerySet)


Subject = Retainer | Employer | Expedition | Place | Campaign


class Ruling(GameRow):
    """A question for the GM, about its `subject`.

    One that the rules raise is about a retainer in an `engagement`, and its answers hold their own
    effects, as the rules stood then. One that a member asks has answers with no effects.
    """

    NOT_GAME_STATE = ("asker",)

    retainer = models.ForeignKey(Retainer, models.CASCADE, null=True, related_name="+")
    engagement = models.ForeignKey(Engagement, models.CASCADE, null=True, related_name="+")
    employer = models.ForeignKey(Employer, models.CASCADE, null=True, related_name="+")
    expedition = models.ForeignKey(Expedition, models.CASCADE, null=True, related_name="+")
    place = models.ForeignKey(Place, models.SET_NULL, null=True, related_name="+")
    """Where it came up, which is its subject if it has no other."""
    asker = models.ForeignKey(Membership, models.SET_NULL, null=True, related_name="+")
    day = models.IntegerField()
    topic = models.CharField(max_length=40)
    text = models.TextField()
    answers = TypedJSONField(Answers)
    open = models.BooleanField(default=True)
    answer = models.TextField(default="", help_text="Empty if events settled it.")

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

    @property
    def subject(self) -> Subject:
        return self.retainer or self.employer or self.expedition or self.place or self.campaign

    @classmethod
    def of(cls, campaign: Tracked | UUID) -> RulingQuerySet:
        return cls.objects.of(campaign)
