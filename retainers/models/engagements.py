from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import fields
from fractions import Fraction
from itertools import chain
from typing import ClassVar, Self
from uuid import UUID

from django.db import models

from campaigns.models import GameRow
from campaigns.models.batches import with_ids
from campaigns.models.json_field import TypedJSONField
from campaigns.models.rows import GameQuerySet, NotVoidedManager, Tracked
from retainers.models.employers import Employer
from retainers.models.fraction_field import FractionField
from retainers.models.json_types import (
    Scores,
    Timeline,
)
from retainers.models.retainers import Retainer
from rules import limits
from rules.terms import Terms
from rules.wages import Stretch

TERMS = tuple(field.name for field in fields(Terms))

ON_THE_BOOKS = models.Q(ended=None) | ~models.Q(owed=0)

_SELDOM_READ = (
    *("character", "notes", "gm_notes", "goal", "fear", "tie"),
    *("asks", "last_offer"),
)
"""A retainer's prose and their time as a candidate, which no act on many of them reads."""


def in_retinue_of(characters: Iterable[UUID], through: str = "") -> models.Q:
    """Those whom these characters employ, and the party's hires whom they lead.

    `through` is the way to an engagement from another model, such as "engagement__".
    """
    employs = models.Q((f"{through}employer__in", characters))
    leads = models.Q((f"{through}leader__in", characters), (f"{through}employer__is_party", True))
    return employs | leads


class EngagementQuerySet(GameQuerySet["Engagement"]):
    def running(self) -> Self:
        return self.filter(ended=None)

    def running_or_ended_since(self, day: int) -> Self:
        """Those that are running, and those that ended on this day or after."""
        return self.filter(models.Q(ended=None) | models.Q(ended__gte=day))

    def on_the_books(self) -> Self:
        """Those that are running, or not yet square."""
        return self.filter(ON_THE_BOOKS)

    def unpaid(self) -> Self:
        return self.filter(owed__gt=0)

    def paid_ahead(self) -> Self:
        return self.filter(owed__lt=0, paid__gt=0)

    def of_former_retainers(self, *, dead: bool) -> Self:
        """The last spell of each of the fallen, or else of those who left. The latest first."""
        last = self.filter(retainer__engagement=models.F("id"), ended__isnull=False)
        is_dead = models.Q(retainer__status=Retainer.Status.DEAD)
        return last.filter(is_dead if dead else ~is_dead).order_by("-ended", "-rank")

    def owed_in_all(self) -> dict[str, int]:
        """The sum that is owed to `everyone`, and to those whose employer is `present`."""
        return self.unpaid().aggregate(
            everyone=models.Sum("owed", default=0),
            present=models.Sum("owed", default=0, filter=models.Q(employer__away=False)),
        )

    def with_people(self, ids: Iterable[UUID] | None = None) -> list["Engagement"]:
        """One campaign's engagements, or those of them with these ids, in the roster's order.

        They share one copy of each retainer and employer, so a change through one is seen by all.
        """
        rows = self.select_related("retainer").defer(*(f"retainer__{n}" for n in _SELDOM_READ))
        found = list(rows) if ids is None else with_ids(rows, ids)
        if not found:
            return []
        employers = {each.id: each for each in Employer.of(found[0].campaign_id).party_last()}
        retainers: dict[UUID, Retainer] = {}
        for each in found:
            each.retainer = retainers.setdefault(each.retainer_id, each.retainer)
            each.employer = employers[each.employer_id]
            each.leader = employers[each.leader_id]
        position = {pk: n for n, pk in enumerate(employers)}
        return sorted(found, key=lambda each: (position[each.employer_id], each.rank))


EngagementManager = NotVoidedManager.from_queryset(EngagementQuerySet)


class Engagement(GameRow):
    """One spell of service, and its debt, which stays with it after it has ended.

    Its wage, upkeep, rate and timeline follow from the dated facts: see `retainers.actions.wages`.
    """

    PUBLIC = (
        *("id", "retainer_id", "employer_id", "leader_id", "began", "ended", "ending"),
        *("ending_note", "epitaph"),
        *(*TERMS, "pay_percent", "timeline", "owed", "paid", "due", "late"),
    )

    retainer = models.ForeignKey(Retainer, models.CASCADE, related_name="+")
    employer = models.ForeignKey(Employer, models.CASCADE, related_name="+")
    leader = models.ForeignKey(
        Employer,
        models.CASCADE,
        related_name="+",
        help_text="Whose CHA and slot are used: the employer, or a character for the party.",
    )
    began = models.IntegerField()
    ended = models.IntegerField(null=True)
    ending = models.CharField(max_length=40, default="", help_text="In the past tense: quit.")
    ending_note = models.CharField(max_length=limits.NAME, default="")
    epitaph = models.CharField(max_length=limits.EPITAPH, default="")

    wage = models.BigIntegerField()
    per = models.CharField(max_length=10)
    share = FractionField(default=Fraction)
    from_cut = models.BooleanField()
    upkeep = models.BigIntegerField()
    payday = models.CharField(max_length=10)
    autopay = models.BooleanField()

    pay_percent = models.IntegerField(default=100, help_text="Of the wage, as in wartime.")
    timeline = TypedJSONField(Timeline, help_text="A list of `rules.wages.Stretch`.")
    wages_posted = models.BigIntegerField(default=0)
    upkeep_posted = models.BigIntegerField(default=0)
    owed = models.BigIntegerField(default=0, help_text="Below zero when paid ahead.")
    earned = models.BigIntegerField(default=0)
    paid = models.BigIntegerField(default=0)
    due = models.BigIntegerField(default=0, help_text="The part of `owed` whose payday has come.")
    due_since = models.IntegerField(null=True)
    late = models.BooleanField(default=False)

    basis = TypedJSONField(
        Scores, help_text="The starting scores that the leader's sheet last implied."
    )
    served_in_group = models.PositiveIntegerField(
        default=0, help_text="Days with this employer in the group that they stepped out of."
    )
    generous = models.BooleanField(default=False)
    aggrieved = models.BooleanField(default=False)

    objects: ClassVar[EngagementManager[Self]] = EngagementManager()

    @classmethod
    def of(cls, campaign: Tracked | UUID) -> EngagementQuerySet:
        return cls.objects.of(campaign)

    @property
    def terms(self) -> Terms:
        return self.terms_in(self)

    @staticmethod
    def terms_in(row: object) -> Terms:
        """`row` is an engagement, or its public fields."""
        return Terms(**{name: getattr(row, name) for name in TERMS})

    @property
    def credit(self) -> int:
        """The coin that has been paid ahead. Forgiving a debt pays nothing."""
        return max(min(-self.owed, self.paid), 0)

    @property
    def fee(self) -> int:
        """What one adventure or task earns, for those who are paid so."""
        by_the_piece = self.per in {"adventure", "task"}
        return self.wage * self.retainer.heads * self.pay_percent // 100 if by_the_piece else 0

    @property
    def stretches(self) -> list[Stretch]:
        return [Stretch(*stretch) for stretch in self.timeline]

    @property
    def whereabouts(self) -> str:
        """Why the retainer is not with the party, or nothing if they are."""
        if self.ending:
            return self.ending
        if self.retainer.status == Retainer.Status.ON_LEAVE:
            return "on leave"
        return self.retainer.absence or ("away" if self.employer.away else "")

    @property
    def is_present(self) -> bool:
        return not self.whereabouts

    @property
    def is_fit_to_check(self) -> bool:
        """Present, and fit to make a check. A group's hit points are those of only one of them."""
        return self.is_present and (self.retainer.hp > 0 or self.retainer.heads > 1)

    @property
    def day_of_death(self) -> int | None:
        """The day on which it ended, if it ended in the retainer's death."""
        is_latest = self.retainer.engagement_id == self.id
        return self.ended if is_latest and self.retainer.status == Retainer.Status.DEAD else None


def in_retinues(
    employers: Iterable[Employer], engagements: Iterable[Engagement]
) -> Iterator[Employer | Engagement]:
    """Each character followed by their retinue, then the retinues of everyone else."""
    retinues = defaultdict(list)
    for engagement in engagements:
        retinues[engagement.employer_id].append(engagement)
    for employer in employers:
        if not employer.is_party:
            yield employer
            yield from retinues.pop(employer.id, ())
    yield from chain.from_iterable(retinues.values())
