"""Things that one game lets be done to a retainer and another does not, such as a full rest.

A system declares its moves, and one form and one action serve them all.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from rules.blanks import Blank
from rules.checks import Situation
from rules.effects import Effect


def no_blanks(situation: Situation) -> tuple[Blank, ...]:
    return ()


class Made(NamedTuple):
    """`line` continues a sentence that the retainer's name opens, for all to read."""

    line: str
    effects: tuple[Effect, ...]


@dataclass(frozen=True)
class Move:
    """`make` finds its blanks filled in as the situation's options. With none, it is one click."""

    label: str
    make: Callable[[Situation], Made]
    offered: Callable[[Situation], bool]
    blanks: Callable[[Situation], tuple[Blank, ...]] = no_blanks
    hint: str = ""
    for_everyone: bool = False
    """Whether the roster has a button that makes it for everyone present."""
