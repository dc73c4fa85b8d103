"""Refuses a write to game state that is not part of an act.

Such a write would have no line in the journal and no undo, and open pages would never show it.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.db.models import Model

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


def refuse_direct_write(model: type[Model]) -> None:
    if not _allowed.get():
        raise DirectWriteError(
            f"{model.__name__} is game state. Inside `acting()`, use `act.add` or `act.change`."
        )
