from django.db import models

from campaigns.models.json_field import TypedJSONField
from campaigns.models.json_types import Text
from campaigns.models.rows import GameRow
from rules import limits


class Place(GameRow):
    PUBLIC = ("id", "name", "large", "size")

    name = models.CharField(max_length=limits.NAME)
    large = models.BooleanField(default=False)
    size = models.CharField(
        max_length=40, default="", help_text="One of the game's. Without it, `large` decides."
    )

    def __str__(self) -> str:
        return self.name


class Mark(GameRow):
    """Something that a place holds against the party. The system says what each cause costs."""

    place = models.ForeignKey(Place, models.CASCADE, related_name="+")
    cause = models.CharField(max_length=40)
    about = models.CharField(max_length=limits.NAME)
    day = models.IntegerField()
    against = TypedJSONField(
        list[Text], holds_ids=True, default=list, help_text="Whoever earned it, by id, if known."
    )
    mended = models.BooleanField(default=False)
