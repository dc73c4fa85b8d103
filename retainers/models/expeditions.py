from fractions import Fraction
from typing import Annotated, ClassVar, Self
from uuid import UUID

from django.db import models
from pydantic import Field

from campaigns.models import Campaign, GameRow, Place, Roll
from campaigns.models.json_field import TypedJSONField
from campaigns.models.json_types import Amount, Count, Day, Text
from campaigns.models.rows import GameQuerySet, NotVoidedManager, Tracked
from retainers.models.employers import Employer
from retainers.models.engagements import Engagement
from retainers.models.fraction_field import FractionField
from retainers.models.json_types import (
    Scores,
    StoredSheet,
)
from retainers.models.retainers import Retainer
from rules import limits
from rules.games import load_system
from rules.marching import Row
from rules.system import System

Turns = Annotated[Count, Field(ge=1)]


class ExpeditionQuerySet(GameQuerySet["Expedition"]):
    def under_way(self) -> Self:
        return self.filter(ended=None)

    def settled(self) -> Self:
        return self.exclude(ended=None)


ExpeditionManager = NotVoidedManager.from_queryset(ExpeditionQuerySet)


class Expedition(GameRow):
    """Open until it has `ended`. For amendments, it keeps the rules and figures that it used."""

    class Food(models.TextChoices):
        UNDECIDED = ""
        COUNTED = "counted"
        IGNORED = "ignored"

    PUBLIC = (
        *("id", "name", "began", "ended", "coins", "valuables", "held_back"),
        *("to_the_fund", "working", "amendments", "differences"),
        *("marching", "turn", "lights", "food", "leftovers", "foes", "down", "coins_counted"),
    )

    name = models.CharField(max_length=limits.NAME)
    place = models.ForeignKey(Place, models.SET_NULL, null=True, related_name="+")
    began = models.IntegerField()
    ended = models.IntegerField(null=True)

    marching = TypedJSONField(
        dict[Row, list[Text]], holds_ids=True, default=dict, help_text="People's ids, by row."
    )
    turn = models.PositiveIntegerField(default=0)
    lights = TypedJSONField(
        list[tuple[Text, Text, Turns, Turns]],
        holds_ids=True,
        default=list,
        help_text="Each is a `rules.supplies.Light`.",
    )
    food = models.CharField(max_length=10, choices=Food, default=Food.UNDECIDED, blank=True)
    leftovers = models.PositiveBigIntegerField(
        default=0, help_text="Days' food for one, in rations that have been opened."
    )
    eaten = TypedJSONField(
        list[tuple[Text, Text, Amount]],
        holds_ids=True,
        default=list,
        help_text="The rations that have gone: their holder's id, their name and how many.",
    )
    unfed = models.PositiveBigIntegerField(
        default=0, help_text="Days' food for one that it has lacked since it last ate its fill."
    )
    foes = TypedJSONField(list[tuple[Text, Amount]], default=list, help_text="Each with its XP.")
    down = TypedJSONField(
        list[Text], holds_ids=True, default=list, help_text="The characters who are down."
    )

    coins = models.BigIntegerField(default=0)
    coins_counted = models.TextField(
        default="", help_text="The coins by kind, if they were split without making change."
    )
    valuables = TypedJSONField(
        list[tuple[Text, Amount, Text]],
        holds_ids=True,
        default=list,
        help_text="Name, worth, and the id of any taker.",
    )
    held_back = models.BigIntegerField(default=0)
    xp_options = TypedJSONField(
        StoredSheet, default=dict, help_text="As typed into the system's blanks."
    )
    hazard = models.IntegerField(default=100, help_text="The percentage of wages for its days.")
    to_the_fund = models.BigIntegerField(default=0)
    working = TypedJSONField(
        list[Text], default=list, help_text="How the treasure and the XP were divided."
    )
    amendments = models.IntegerField(default=0)
    differences = TypedJSONField(
        list[tuple[Day, list[Text]]], default=list, help_text="Each amendment's day and its lines."
    )
    switches = TypedJSONField(
        list[Text], default=list, help_text="The campaign's, when it was settled."
    )
    house_json = models.TextField(default="{}", help_text="The campaign's, when it was settled.")

    objects: ClassVar[ExpeditionManager[Self]] = ExpeditionManager()

    def __str__(self) -> str:
        return self.name

    def system_in(self, campaign: Campaign) -> System:
        """The rules that it was settled under, or until then the campaign's."""
        if self.ended is None:
            return campaign.system
        return load_system(campaign.system_key, frozenset(self.switches), self.house_json)

    @classmethod
    def of(cls, campaign: Tracked | UUID) -> ExpeditionQuerySet:
        return cls.objects.of(campaign)


class ParticipantQuerySet(GameQuerySet["Participant"]):
    def out(self) -> Self:
        """Those on an expedition that is under way, who have not been sent home."""
        return self.filter(went=True, expedition__ended=None, expedition__voided=False)


ParticipantManager = NotVoidedManager.from_queryset(ParticipantQuerySet)


class Participant(GameRow):
    """A character or a retainer on an expedition, and what it has brought them so far."""

    PUBLIC = (
        *("expedition_id", "employer_id", "employer__name", "retainer_id", "retainer__name"),
        *("went", "died_on", "share", "to_kin", "coins", "in_kind", "bonus", "wages", "upkeep"),
        *("fee", "merits", "xp", "level", "engagement__employer__name"),
    )

    expedition = models.ForeignKey(Expedition, models.CASCADE, related_name="+")
    employer = models.ForeignKey(Employer, models.CASCADE, null=True, related_name="+")
    retainer = models.ForeignKey(Retainer, models.CASCADE, null=True, related_name="+")
    engagement = models.ForeignKey(Engagement, models.CASCADE, null=True, related_name="+")
    went = models.BooleanField(default=True)
    died_on = models.IntegerField(null=True)

    from_cut = models.BooleanField(default=False)
    earns_xp = models.BooleanField(default=False)
    ordinary_fee = models.BigIntegerField(default=0, help_text="For the adventure, at no rate.")
    pay_percent = models.IntegerField(default=100, help_text="Their own rate, hazards aside.")

    share = FractionField(default=Fraction)
    to_kin = models.BooleanField(default=False)
    coins = models.BigIntegerField(default=0, help_text="Their share, less what they took in kind.")
    in_kind = models.BigIntegerField(default=0)
    bonus = models.BigIntegerField(default=0)
    wages = models.BigIntegerField(default=0)
    upkeep = models.BigIntegerField(default=0)
    fee = models.BigIntegerField(default=0)

    merits = TypedJSONField(list[Text], default=list)
    sheet_before = TypedJSONField(StoredSheet, default=dict)
    xp = models.BigIntegerField(default=0)
    level = models.IntegerField(null=True, help_text="The level reached, if one was.")
    hit_points = TypedJSONField(
        Scores, default=dict, help_text="What was rolled for each level gained."
    )
    roll = models.ForeignKey(Roll, models.SET_NULL, null=True, related_name="+")

    objects: ClassVar[ParticipantManager[Self]] = ParticipantManager()

    class Meta:
        indexes = [models.Index(fields=["campaign", "rank"], name="participant_in_order")]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(employer=None) ^ models.Q(retainer=None), name="one_person_each"
            )
        ]

    @classmethod
    def of(cls, campaign: Tracked | UUID) -> ParticipantQuerySet:
        return cls.objects.of(campaign)

    @property
    def key(self) -> str:
        person = self.employer_id or self.retainer_id
        assert person
        return person.hex
