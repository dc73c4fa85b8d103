from collections.abc import Iterable
from fractions import Fraction
from typing import Any, ClassVar, Self
from uuid import UUID

from django.db import models

from campaigns.models import GameRow, Place, Record, Roll
from campaigns.models.batches import with_ids
from campaigns.models.json_field import TypedJSONField
from campaigns.models.json_types import Count, Day
from campaigns.models.rows import GameQuerySet, NotVoidedManager, RecordQuerySet, Tracked
from retainers.models.json_types import (
    Bargain,
    Condition,
    Counted,
    LatestFight,
    LevelGains,
    Picks,
    Score,
    Scores,
    StoredFact,
    StoredSheet,
    StoredSpell,
)
from rules import history, limits
from rules.history import History
from rules.kinds import KINDS
from rules.spells import Spell, in_slots
from rules.system import System
from rules.terms import Terms


class RetainerQuerySet(GameQuerySet["Retainer"]):
    def in_service(self) -> Self:
        return self.filter(status__in=Retainer.IN_SERVICE)

    def candidates(self) -> Self:
        return self.filter(status=Retainer.Status.CANDIDATE)

    def ever_hired(self) -> Self:
        return self.exclude(engagement=None)

    def with_conditions_or_spells(self) -> Self:
        return self.in_service().exclude(conditions=[], spells=[])

    def public_by_id(self, ids: Iterable[UUID]) -> dict[UUID, Any]:
        return {each.id: each for each in with_ids(self.order_by().public(), ids)}


RetainerManager = NotVoidedManager.from_queryset(RetainerQuerySet)


class Retainer(GameRow):
    """A person, an animal or a group, from the day they apply until long after they have gone."""

    class Status(models.TextChoices):
        CANDIDATE = "candidate"
        PASSED_OVER = "passed over"
        SERVING = "serving"
        ON_LEAVE = "on leave"
        GONE = "gone"
        DEAD = "dead"
        STEPPED_UP = "stepped up"

    IN_SERVICE = (Status.SERVING, Status.ON_LEAVE)

    PUBLIC = (
        *("id", "name", "kind", "status", "heads", "fills_slot", "absence", "sheet", "hp"),
        *("character", "notes", "shown_score", "place_id", "asks", "stance", "engagement_id"),
        *("arrives", "conditions", "spells", "unwounded", "arms", "level_days"),
    )
    PUBLIC_IF = "revealed"

    name = models.CharField(max_length=limits.NAME)
    kind = models.CharField(max_length=20, choices=[(kind, kind.capitalize()) for kind in KINDS])
    status = models.CharField(max_length=20, choices=Status, default=Status.CANDIDATE)
    revealed = models.BooleanField(default=False)
    arms = models.PositiveIntegerField(default=0, help_text="A number of `rules.heraldry`.")
    heads = models.PositiveIntegerField(default=1)
    absence = models.CharField(
        max_length=40, default="", help_text="Why one who serves is not with the party: fled."
    )

    fills_slot = models.BooleanField()
    takes_share = models.BooleanField()
    earns_xp = models.BooleanField()
    makes_checks = models.BooleanField()

    sheet = TypedJSONField(StoredSheet)
    hp = models.IntegerField()
    conditions = TypedJSONField(list[Condition], default=list)
    spells = TypedJSONField(list[StoredSpell], default=list)
    unwounded = TypedJSONField(
        Scores, default=dict, help_text="The attributes that damage has lowered, as they were."
    )
    character = models.TextField(default="")
    notes = models.TextField(default="")
    gm_notes = models.TextField(default="")
    goal = models.TextField(default="")
    fear = models.TextField(default="")
    tie = models.TextField(default="")

    history = TypedJSONField(
        list[StoredFact], default=list, help_text="A list of `rules.history.Fact`."
    )
    fight = TypedJSONField(
        LatestFight, default=dict, help_text="A group's latest: day, strength and passes."
    )
    level_gains = TypedJSONField(
        LevelGains, default=dict, help_text="What each level added to the sheet, to take it back."
    )
    level_days = TypedJSONField(
        list[tuple[Count, Day]], default=list, help_text="Each level gained, and on what day."
    )
    scores = TypedJSONField(Scores, default=dict)
    picks = TypedJSONField(Picks, default=dict, help_text="The factors that the GM has picked.")
    counted = TypedJSONField(
        Counted, default=dict, help_text="The lines of each sum. The rest of its score is shifts."
    )
    trail = TypedJSONField(
        list[Score], default=list, help_text="The first score's last few values."
    )
    shown_score = models.CharField(
        max_length=400, default="", help_text="As much of it as players are told."
    )

    place = models.ForeignKey(Place, models.SET_NULL, null=True, related_name="+")
    arrives = models.PositiveIntegerField(
        null=True, help_text="The day on which a candidate comes, if it was not the search's own."
    )
    asks = TypedJSONField(Bargain, default=dict)
    starts = TypedJSONField(
        Scores, default=dict, help_text="The scores that a candidate would bring."
    )
    last_offer = TypedJSONField(Bargain, holds_ids=True, default=dict)
    stance = models.CharField(max_length=20, default="", help_text="On the last offer.")

    engagement = models.ForeignKey(
        "retainers.Engagement",
        models.SET_NULL,
        null=True,
        related_name="+",
        help_text="The latest.",
    )

    objects: ClassVar[RetainerManager[Self]] = RetainerManager()

    def __str__(self) -> str:
        return self.name

    @classmethod
    def of(cls, campaign: Tracked | UUID) -> RetainerQuerySet:
        return cls.objects.of(campaign)

    @property
    def in_service(self) -> bool:
        return self.status in self.IN_SERVICE

    @property
    def facts(self) -> History:
        return history.read(self.history)


def spells_of(system: System, row: Any) -> list[Spell]:
    """One for each slot. `row` is a retainer, or their public fields."""
    return in_slots(row.spells, system.rolls.spell_slots(row.sheet))


def terms_as_json(terms: Terms) -> dict[str, int | str]:
    """The part of the terms that a candidate asks for or is offered, as JSON."""
    return {"wage": terms.wage, "per": terms.per, "share": str(terms.share)}


def terms_from_json(stored: dict[str, int | str]) -> Terms:
    return Terms(int(stored["wage"]), str(stored["per"]), Fraction(stored["share"]))


class ScoreEventQuerySet(RecordQuerySet["ScoreEvent"]):
    def of_score(self, retainer: UUID, track: str) -> Self:
        """The history of one score, without what was undone. The latest first."""
        return self.not_undone().filter(retainer=retainer, track=track).order_by("-id")

    def moves(self) -> Self:
        """Those that started the score or changed it."""
        return self.filter(models.Q(opening=True) | ~models.Q(change=0))


ScoreEventManager = models.Manager.from_queryset(ScoreEventQuerySet)


class ScoreEvent(Record):
    """A line in a score's history: where it started, a shift, or a check that left it alone.

    The roll of a check that belongs to no score is one too, with no `track` and no `score`.
    """

    NO_SCORE = ""

    retainer = models.ForeignKey(Retainer, models.CASCADE, related_name="+", db_index=False)
    track = models.CharField(max_length=40, blank=True)
    change = models.IntegerField()
    score = models.IntegerField(null=True)
    opening = models.BooleanField(default=False)
    at_limit = models.BooleanField(default=False)
    reason = models.CharField(max_length=300)
    roll = models.ForeignKey(Roll, models.SET_NULL, null=True, related_name="+")

    objects: ClassVar[ScoreEventManager[Self]] = ScoreEventManager()

    class Meta:
        indexes = [
            models.Index(fields=["retainer", "track", "id"], name="history_of_a_score"),
            models.Index(fields=["campaign", "id"], name="scores_of_a_campaign"),
        ]
