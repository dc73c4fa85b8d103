"""Refuses a write to game state that is not part of an act.

Such a write would have no line in the journal and no undo, and open pages would never show it.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, ClassVar, Self, TypeVar

from django.db import models

M = TypeVar("M", bound=models.Model)

_allowed = ContextVar("direct_writes_allowed", default=False)


class DirectWriteError(RuntimeError):
    """Game state was saved, updated or deleted other than through an act."""


@contextmanager
def direct_writes() -> Iterator[None]:
    """Lift the guard, to store a finished act or to create or import a whole campaign.

    Migrations and restoring a backup use Django's historical models, which have no guard.
    """
    token = _allowed.set(True)
    try:
        yield
    finally:
        _allowed.reset(token)


def _refuse_direct_write(model: type[models.Model]) -> None:
    if not _allowed.get():
        raise DirectWriteError(
            f"{model.__name__} is game state. Inside `acting()`, use `act.add` or `act.change`."
        )


def refuse_writes(execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
    """An `execute_wrapper` for while an act is drafted, when there may be no transaction."""
    if sql.startswith(("INSERT", "UPDATE", "DELETE")):
        raise DirectWriteError("Nothing is written while an act is drafted. Use `act.also`.")
    return execute(sql, *arguments)


class GuardedQuerySet(models.QuerySet[M]):
    """Django's other ways to write all pass through these three methods, or `Model.save`."""

    def update(self, **values: Any) -> int:
        if values.keys() - getattr(self.model, "NOT_GAME_STATE", ()):
            _refuse_direct_write(self.model)
        return super().update(**values)

    def bulk_create(self, *args: Any, **options: Any) -> list[M]:
        _refuse_direct_write(self.model)
        return super().bulk_create(*args, **options)

    def delete(self) -> tuple[int, dict[str, int]]:
        _refuse_direct_write(self.model)
        return super().delete()

    delete.queryset_only = True  # type: ignore[attr-defined]


GuardedManager = models.Manager.from_queryset(GuardedQuerySet)


class GuardedModel(models.Model):
    """A model that only an act may write."""

    NOT_GAME_STATE: ClassVar[tuple[str, ...]] = ()
    """The fields that `QuerySet.update` may set with no act."""

    objects: ClassVar[models.Manager[Self]] = GuardedManager()

    class Meta:
        abstract = True
        base_manager_name = "objects"

    def save(self, **options: Any) -> None:
        _refuse_direct_write(type(self))
        super().save(**options)

    def delete(self, *args: Any, **options: Any) -> tuple[int, dict[str, int]]:
        _refuse_direct_write(type(self))
        return super().delete(*args, **options)
