from typing import ClassVar, Self
from uuid import UUID

from django.db import models

from campaigns.models import Act, Campaign, GameRow, Membership, Place
from campaigns.models.json_field import TypedJSONField
from campaigns.models.rows import GameQuerySet, NotVoidedManager, Tracked
from retainers.models.employers import Employer
from retainers.models.engagements import Engagement
from retainers.models.expeditions import Expedition
from retainers.models.json_types import (
    Answers,
    RequestTerms,
)
from retainers.models.retainers import Retainer

SIGNED_UP = "Signed up"
"""The answer with which a sign-up stands until its character sets out."""

LAPSED = ~models.Q(request="") & models.Q(asker=None)
"""A request whose asker has left the campaign, or no longer plays its character."""


class RequestKind(models.TextChoices):
    OFFER = "offer"
    SEARCH = "search"
    ORDER = "order"
    BONUS = "bonus"
    RAISE = "raise"
    DISMISSAL = "dismissal"
    SIGN_UP = "sign_up"


class RulingQuerySet(GameQuerySet["Ruling"]):
    def open(self) -> Self:
        return self.filter(open=True).exclude(LAPSED)

    def requests(self) -> Self:
        return self.exclude(request="")

    def standing_requests(self) -> Self:
        """Those for which `Ruling.stands`."""
        stands = models.Q(open=True) | models.Q(answer=SIGNED_UP)
        return self.requests().filter(stands, asker__isnull=False)

    def last_settled_first(self) -> Self:
        latest = models.F("closed_by__number").desc(nulls_last=True)
        return self.filter(open=False).order_by(latest, "-rank")

    def with_subjects(self) -> Self:
        served = ("retainer__engagement__employer", "retainer__engagement__leader")
        return self.select_related("employer", "place", *served)


RulingManager = NotVoidedManager.from_queryset(RulingQuerySet)


Subject = Retainer | Employer | Expedition | Place | Campaign


class Ruling(GameRow):
    """A question for the GM, about its `subject`.

    One that the rules raise is about a retainer in an `engagement`, and its answers hold their own
    effects, as the rules stood then. One that a member asks has answers with no effects.

    A player's `request` is asked in the name of an `employer`, and may concern a retainer too. Its
    asker reads its text and its answer, and its `day` becomes that of the answer.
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
    request = models.CharField(
        max_length=10, choices=[("", "None"), *RequestKind.choices], default=""
    )
    terms = TypedJSONField(RequestTerms, default=dict, help_text="What a request asks for.")
    closed_by = models.ForeignKey(Act, models.SET_NULL, null=True, related_name="+")
    """The act that settled a request, which places its answer in the asker's news."""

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
        return self.employer or self.retainer or self.expedition or self.place or self.campaign

    @property
    def stands(self) -> bool:
        """Whether it is a request that waits, or a sign-up that has not been used yet."""
        return bool(self.request and self.asker_id) and (self.open or self.answer == SIGNED_UP)

    @classmethod
    def of(cls, campaign: Tracked | UUID) -> RulingQuerySet:
        return cls.objects.of(campaign)
