from typing import Any, ClassVar, Self
from uuid import UUID

from django.db import models
from django.utils import timezone

from campaigns.models.campaign import Campaign, Membership
from campaigns.models.json_field import TypedJSONField
from campaigns.models.json_types import Story, Text, Working
from campaigns.models.rows import GameRow, ShownQuerySet, Tracked
from campaigns.models.write_guard import GuardedManager
from rules.wording import fold_for_search


class ActQuerySet(ShownQuerySet["Act"]):
    def in_effect(self) -> Self:
        """Neither undone, nor the undoing of another."""
        return self.filter(undone=False, is_undo=False)


ActManager = GuardedManager.from_queryset(ActQuerySet)


class Act(Tracked):
    """One thing that someone did. A story is a list of lines, of which the first is its title."""

    class Kind(models.TextChoices):
        """Secret: a retainer may flee in plain sight, but not be seen to have failed a check."""

        HIRING = "hiring", "Candidates and offers"
        SERVICE = "service", "Joining, terms and leaving"
        SHEET = "sheet", "Sheets, wounds and XP"
        CHECK = "check", "Checks and loyalty"
        ROLL = "roll", "Attacks, saves and dice"
        ORDER = "order", "Orders to a company"
        RULING = "ruling", "Rulings"
        MONEY = "money", "Pay and purses"
        TIME = "time", "Time and travel"
        EXPEDITION = "expedition", "Expeditions"
        STORY = "story", "Written entries and epitaphs"
        PREP = "prep", "Clocks and prep"
        SETUP = "setup", "Settings, rules and places"
        UNDO = "undo", "Undoing"

    OWN_SECRETS = (Kind.STORY, Kind.RULING)
    """The kinds of secret act that a player can make, and so may read if it is their own."""

    PUBLIC = ("id", "day", "actor", "public_story", "undone", "undoable", "member_id")
    PUBLIC_IF = "public"
    NOT_GAME_STATE = ("member", "actor")

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    number = models.BigIntegerField()
    kind = models.CharField(max_length=20, choices=Kind)
    member = models.ForeignKey(
        Membership, models.SET_NULL, null=True, related_name="+", db_index=False
    )
    actor = models.CharField(max_length=150)
    at = models.DateTimeField(default=timezone.now)
    day = models.IntegerField()
    story = TypedJSONField(Story)
    public_story = TypedJSONField(list[Text])
    public = models.BooleanField()
    words = models.TextField(help_text="The story, as a search compares it.")
    public_words = models.TextField()
    rolled = models.IntegerField(default=0, help_text="How many rolls belong to it.")
    undoable = models.BooleanField(default=True)
    is_undo = models.BooleanField(default=False)
    undone = models.BooleanField(default=False)
    key = models.CharField(max_length=64)
    digest = models.CharField(max_length=64)
    footprint = TypedJSONField(dict[str, Any])

    objects: ClassVar[ActManager[Self]] = ActManager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="acts_in_order"),
            models.UniqueConstraint(fields=["member", "key"], name="key_spent_once"),
        ]
        indexes = [
            models.Index(fields=["member", "number"], name="acts_of_a_member"),
            models.Index(fields=["campaign", "day", "number"], name="acts_by_day"),
        ]

    @staticmethod
    def derived(story: list[str], public_story: list[str]) -> dict[str, str | bool]:
        """The columns that follow from the stories."""
        return {
            "public": bool(public_story),
            "words": fold_for_search(" ".join(story)),
            "public_words": fold_for_search(" ".join(public_story)),
        }

    @classmethod
    def of(cls, campaign: Campaign | UUID) -> ActQuerySet:
        """A campaign's acts, the latest first."""
        return cls.objects.filter(campaign=campaign).order_by("-number")


class Roll(GameRow):
    """A roll and its working, which stay as they were whatever happens to the rules."""

    PUBLIC = ("id", "title")
    PUBLIC_IF = "revealed"

    act = models.ForeignKey(Act, models.CASCADE, related_name="+")
    position = models.IntegerField(help_text="Its place among the rolls of its act.")
    title = models.CharField(max_length=300)
    working = TypedJSONField(Working)
    by_hand = models.BooleanField()
    revealed = models.BooleanField(default=False)
