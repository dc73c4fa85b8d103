from typing import Any, ClassVar, Self
from uuid import UUID

from django.db import models

from campaigns.models import GameRow, Membership
from campaigns.models.json_field import TypedJSONField
from campaigns.models.rows import GameQuerySet, NotVoidedManager, Tracked
from retainers.models.json_types import (
    StoredFact,
    StoredSheet,
)
from rules import history, limits
from rules.history import History


class EmployerQuerySet(GameQuerySet["Employer"]):
    def party_last(self) -> Self:
        """The characters in the order in which they were added, and then the party."""
        return self.order_by("is_party", "rank")

    def in_play(self) -> Self:
        """The characters who have neither died nor retired, and then the party."""
        return self.filter(fate="").party_last()

    def characters(self) -> Self:
        return self.filter(is_party=False)

    def party(self) -> "Employer":
        return self.get(is_party=True)


EmployerManager = NotVoidedManager.from_queryset(EmployerQuerySet)


class Employer(GameRow):
    """A player character, or the party as a whole, whose purse is the party fund."""

    PUBLIC = (
        "id",
        "name",
        "is_party",
        "sheet",
        "purse",
        "pays_evenly",
        "away",
        "fate",
        "fate_day",
        "fate_note",
        "epitaph",
        "arms",
        "was_id",
        "company",
        "movement",
    )

    name = models.CharField(max_length=limits.NAME)
    is_party = models.BooleanField(default=False)
    sheet = TypedJSONField(StoredSheet)
    purse = models.BigIntegerField(default=0)
    pays_evenly = models.BooleanField(
        default=False, help_text="For the party: the characters pay its bills, and not the fund."
    )
    away = models.BooleanField(default=False)
    history = TypedJSONField(
        list[StoredFact], default=list, help_text="Their absences, as `rules.history.Fact`."
    )
    fate = models.CharField(max_length=10, default="", help_text="Empty, died or retired.")
    fate_day = models.IntegerField(null=True)
    fate_note = models.CharField(max_length=limits.NAME, default="", help_text="How they died.")
    epitaph = models.CharField(max_length=limits.EPITAPH, default="")
    arms = models.PositiveIntegerField(default=0, help_text="A number of `rules.heraldry`.")
    was = models.ForeignKey(
        "retainers.Retainer",
        models.SET_NULL,
        null=True,
        related_name="+",
        help_text="Before stepping up.",
    )
    company = TypedJSONField(
        dict[str, Any],
        holds_ids=True,
        default=dict,
        help_text="Kept for the rules, in a game that has them.",
    )
    movement = models.PositiveIntegerField(
        null=True, help_text="As typed. Without it, their load says how far they move."
    )
    gm_notes = models.TextField(default="")

    objects: ClassVar[EmployerManager[Self]] = EmployerManager()

    def __str__(self) -> str:
        return self.name

    @classmethod
    def of(cls, campaign: Tracked | UUID) -> EmployerQuerySet:
        return cls.objects.of(campaign)

    @property
    def facts(self) -> History:
        return history.read(self.history)

    @property
    def mid_sentence(self) -> str:
        return self.name.replace("The ", "the ", 1) if self.is_party else self.name

    @property
    def whereabouts(self) -> str:
        """Why they are not with the party, or nothing if they are."""
        return self.fate or ("away" if self.away else "")

    @property
    def day_of_death(self) -> int | None:
        return self.fate_day if self.fate == "died" else None


class Seat(models.Model):
    """Who plays an employer. This is membership and not game state, so no act changes it."""

    employer = models.OneToOneField(Employer, models.CASCADE, primary_key=True)
    member = models.ForeignKey(Membership, models.CASCADE, related_name="+")


class Watch(models.Model):
    """Whose retinue a read-only link shows. Its holder is a member with no user."""

    member = models.OneToOneField(Membership, models.CASCADE, primary_key=True, related_name="+")
    employer = models.ForeignKey(Employer, models.CASCADE, related_name="+")
