"""Moves: actions on a retainer that only some games have, such as a full rest.

A system declares its moves, and one form and one action serve them all.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from rules.checks import Situation
from rules.effects import Effect
from rules.field_specs import FieldSpec


def no_fields(situation: Situation) -> tuple[FieldSpec, ...]:
    return ()


class MoveResult(NamedTuple):
    """A move's effects. `line` is for the public journal, and follows the retainer's name."""

    line: str
    effects: tuple[Effect, ...]


@dataclass(frozen=True)
class Move:
    """One move. `make` reads its fields from the situation's options. It may have none."""

    label: str
    make: Callable[[Situation], MoveResult]
    offered: Callable[[Situation], bool]
    field_specs: Callable[[Situation], tuple[FieldSpec, ...]] = no_fields
    hint: str = ""
    for_everyone: bool = False
    """Whether the roster has a button that makes it for everyone present."""
