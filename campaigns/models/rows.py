"""The kinds of row that game state is made of, and what players may see of them."""

import uuid
from functools import cache
from typing import Any, ClassVar, Self, TypeVar, cast

from django.core.exceptions import FieldDoesNotExist
from django.db import models

from campaigns.models.columns import stored_fields
from campaigns.models.write_guard import GuardedManager, GuardedModel, GuardedQuerySet


class Shown(GuardedModel):
    """Game state, which is secret unless `PUBLIC` lists it."""

    PUBLIC: ClassVar[tuple[str, ...]] = ()
    """The columns that players may see: "place_id", and not "place"."""
    PUBLIC_IF: ClassVar[str | None] = None
    """A flag without which they don't see the row at all."""

    class Meta:
        abstract = True

    def is_public(self) -> bool:
        return bool(self.PUBLIC) and (not self.PUBLIC_IF or getattr(self, self.PUBLIC_IF))

    @classmethod
    @cache
    def columns(cls) -> "dict[str, models.Field[Any, Any]]":
        """The stored fields, each under its column's name, such as "place_id"."""
        return {field.attname: field for field in stored_fields(cls)}

    @classmethod
    @cache
    def column_of(cls, name: str) -> str:
        """The column for "place" or "place_id". Raises `FieldDoesNotExist` if there is none."""
        for column, field in cls.columns().items():
            if name in (column, field.name):
                return column
        raise FieldDoesNotExist(f"{cls.__name__} has no field named {name!r}.")


M = TypeVar("M", bound=Shown)


class ShownQuerySet(GuardedQuerySet[M]):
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


class NotVoidedManager(GuardedManager[M]):
    def get_queryset(self) -> models.QuerySet[M]:
        return super().get_queryset().filter(voided=False)


RecordManager = models.Manager.from_queryset(RecordQuerySet)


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
    with_voided: ClassVar[GuardedManager[Self]] = GuardedManager()

    class Meta:
        abstract = True
        base_manager_name = "with_voided"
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
