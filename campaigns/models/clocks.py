from django.db import models

from campaigns.models.json_field import TypedJSONField
from campaigns.models.rows import GameRow
from rules import limits


class Clock(GameRow):
    """A progress clock. One that the rules tick by themselves has a `key`."""

    PUBLIC = ("id", "name", "segments", "filled")
    PUBLIC_IF = "public"

    key = models.CharField(max_length=40, default="")
    name = models.CharField(max_length=limits.NAME)
    segments = models.PositiveSmallIntegerField()
    filled = models.PositiveSmallIntegerField(default=0)
    public = models.BooleanField(default=False)
    front = models.BooleanField(default=False, help_text="Ticks between sessions unless touched.")
    touched = models.BooleanField(default=False)
    outcome = models.TextField(default="")
    retired = models.BooleanField(default=False)
    rival = models.ForeignKey(
        "self",
        models.SET_NULL,
        null=True,
        related_name="+",
        help_text="For the side that started a contest: the defender's clock.",
    )
    contender = TypedJSONField(
        dict[str, int | str],
        default=dict,
        help_text="In a contest: the name and the dice with which this side last rolled.",
    )

    def __str__(self) -> str:
        return self.name

    @property
    def is_full(self) -> bool:
        return self.filled >= self.segments


class Preparation(GameRow):
    """The GM's note for the next game session. A campaign has one at most."""

    front = models.TextField(default="")
    thread = models.TextField(default="")
    locations = models.TextField(default="")
    complication = models.TextField(default="")
