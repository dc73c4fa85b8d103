from django.db import models

from campaigns.models import GameRow, Place
from retainers.models.engagements import Engagement
from retainers.models.retainers import Retainer


class Ruling(GameRow):
    """A question for the GM. Its answers hold their own effects, as the rules stood then."""

    retainer = models.ForeignKey(Retainer, models.CASCADE, related_name="+")
    engagement = models.ForeignKey(Engagement, models.CASCADE, related_name="+")
    place = models.ForeignKey(Place, models.SET_NULL, null=True, related_name="+")
    day = models.IntegerField()
    topic = models.CharField(max_length=40)
    text = models.TextField()
    answers = models.JSONField()
    open = models.BooleanField(default=True)

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "rank"], name="ruling_in_order"),
            models.Index(
                fields=["campaign", "rank"],
                name="open_rulings",
                condition=models.Q(open=True, voided=False),
            ),
        ]
