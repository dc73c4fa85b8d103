"""Things that one game lets be done to a retainer and another does not, such as a full rest.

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


class Made(NamedTuple):
    """`line` continues a sentence that the retainer's name opens, for all to read."""

    line: str
    effects: tuple[Effect, ...]


@dataclass(frozen=True)
class Move:
    """`make` finds its fields filled in as the situation's options. With none, it is one click."""

    label: str
    make: Callable[[Situation], Made]
    offered: Callable[[Situation], bool]
    field_specs: Callable[[Situation], tuple[FieldSpec, ...]] = no_fields
    hint: str = ""
    for_everyone: bool = False
    """Whether the roster has a button that makes it for everyone present."""
