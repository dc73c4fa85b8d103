"""The kinds of row that game state is made of, and what players may see of them."""

import uuid
from collections.abc import Callable, Collection
from functools import cache
from typing import Any, ClassVar, Self, TypeVar, cast

from django.db import models
from django.db.models.base import ModelState

M = TypeVar("M", bound="Shown")


class ShownQuerySet(models.QuerySet[M]):
    def public(self, *fields: str) -> "models.QuerySet[M, Any]":
        """The rows that players may see, as named tuples of all or some of the public fields."""
        fields = fields or self.model.PUBLIC
        if not fields or not set(fields).issubset(self.model.PUBLIC):
            raise TypeError(f"Players may not see {fields} of a {self.model.__name__}.")
        rows = self.filter(**{self.model.PUBLIC_IF: True}) if self.model.PUBLIC_IF else self
        return rows.values_list(*fields, named=True)


class GameQuerySet(ShownQuerySet[M]):
    def of(self, campaign: "Tracked | uuid.UUID") -> Self:
        """A campaign's rows, in the order in which they were added."""
        return self.filter(campaign=campaign).order_by("rank")


class RecordQuerySet(ShownQuerySet[M]):
    def of(self, campaign: "Tracked | uuid.UUID") -> Self:
        """A campaign's records, void ones too, the latest first."""
        return self.filter(campaign=campaign).order_by("-id")

    def not_undone(self) -> Self:
        return self.filter(act__undone=False)


class NotVoidedManager(models.Manager[M]):
    def get_queryset(self) -> models.QuerySet[M]:
        return super().get_queryset().filter(voided=False)


RecordManager = models.Manager.from_queryset(RecordQuerySet)


class Shown(models.Model):
    """Everything is secret unless `PUBLIC` lists it. `PUBLIC_IF` names a flag for the whole row."""

    PUBLIC: ClassVar[tuple[str, ...]] = ()
    PUBLIC_IF: ClassVar[str | None] = None

    class Meta:
        abstract = True

    # The constructor takes most of the time of loading or making a wide row. These two skip it.

    @classmethod
    def from_db(cls, db: str | None, field_names: Collection[str], values: Collection[Any]) -> Self:
        row = cls.__new__(cls)
        row.__dict__ = dict(zip(field_names, values, strict=True), _state=(state := ModelState()))
        state.adding, state.db = False, db
        return row

    @classmethod
    def new(cls, **columns: Any) -> Self:
        """For rows that are made by the hundred. A foreign key is given by its id."""
        fixed, factories = _defaults(cls)
        if not columns.keys() <= fixed.keys():
            raise TypeError(f"{cls.__name__} has no column {set(columns) - set(fixed)}.")
        row = cls.__new__(cls)
        row.__dict__ = fixed | {name: make() for name, make in factories} | columns
        row._state = ModelState()
        return row

    def is_public(self) -> bool:
        return bool(self.PUBLIC) and (not self.PUBLIC_IF or getattr(self, self.PUBLIC_IF))


@cache
def _defaults(model: type[Shown]) -> tuple[dict[str, Any], list[tuple[str, Callable[[], Any]]]]:
    fields = model._meta.concrete_fields
    fresh = [each for each in fields if each.has_default() and callable(each.default)]
    return (
        {each.attname: each.get_default() for each in fields},
        [(each.attname, each.default) for each in fresh],
    )


class Tracked(Shown):
    """A row that an act can change, and an undo can change back."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)

    class Meta:
        abstract = True


class GameRow(Tracked):
    """A row that an act adds. Undoing that act voids it, and `objects` then leaves it out."""

    campaign = models.ForeignKey(
        "campaigns.Campaign", models.CASCADE, related_name="+", db_index=False
    )
    rank = models.BigIntegerField(default=0, help_text="The order in which rows were added.")
    voided = models.BooleanField(default=False)

    objects: ClassVar[NotVoidedManager[Self]] = NotVoidedManager.from_queryset(GameQuerySet)()
    with_voided: ClassVar[models.Manager[Self]] = models.Manager()

    class Meta:
        abstract = True
        indexes = [models.Index(fields=["campaign", "rank"], name="%(class)s_in_order")]

    def is_public(self) -> bool:
        return not self.voided and super().is_public()

    @classmethod
    def of(cls, campaign: Tracked | uuid.UUID) -> GameQuerySet[Self]:
        """Short for `objects.of`. A model with a QuerySet of its own repeats this, for its type."""
        return cast("GameQuerySet[Self]", cls.objects.all()).of(campaign)


class Record(Shown):
    """A line of history. It is never changed, and is void if its act is undone."""

    campaign = models.ForeignKey(
        "campaigns.Campaign", models.CASCADE, related_name="+", db_index=False
    )
    act = models.ForeignKey("campaigns.Act", models.CASCADE, related_name="+")
    day = models.IntegerField()

    objects: ClassVar[RecordManager[Self]] = RecordManager()

    class Meta:
        abstract = True

    @classmethod
    def of(cls, campaign: Tracked | uuid.UUID) -> RecordQuerySet[Self]:
        return RecordQuerySet(cls).of(campaign)
