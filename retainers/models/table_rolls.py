from collections.abc import Collection
from typing import Any, ClassVar, Self
from uuid import UUID

from django.db import models

from campaigns.models import Record
from campaigns.models.json_field import TypedJSONField
from campaigns.models.rows import RecordQuerySet, Tracked
from retainers.models.json_types import ShownResult
from retainers.models.retainers import Retainer


class TableRollQuerySet(RecordQuerySet["TableRoll"]):
    def latest_of(self, retainers: Collection[UUID], day: int) -> dict[UUID, Any]:
        """The public fields of each one's last roll of the day."""
        theirs = self.not_undone().filter(day=day, retainer__in=retainers).order_by()
        last = theirs.values("retainer").annotate(last=models.Max("id")).values("last")
        return {each.retainer_id: each for each in self.filter(id__in=last).public()}


TableRollManager = models.Manager.from_queryset(TableRollQuerySet)


class TableRoll(Record):
    """A retainer's attack, save or check as the whole table saw it. A `Roll` has its odds."""

    PUBLIC = ("retainer_id", "act_id", "results")

    retainer = models.ForeignKey(Retainer, models.CASCADE, related_name="+")
    results = TypedJSONField(list[ShownResult], help_text="An attack has one more for its damage.")

    objects: ClassVar[TableRollManager[Self]] = TableRollManager()

    class Meta:
        indexes = [models.Index(fields=["campaign", "day"], name="table_rolls_by_day")]

    @classmethod
    def of(cls, campaign: Tracked | UUID) -> TableRollQuerySet:
        return cls.objects.of(campaign)
