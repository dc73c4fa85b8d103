"""The shape of a check in any game: set it up, read its odds, then resolve the dice."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from rules.blanks import Blank, Sheet
from rules.dice import Die
from rules.effects import Effect

Tone = Literal["bad", "plain", "good"]


class Modifier(NamedTuple):
    label: str
    value: int


class Chance(NamedTuple):
    outcome: str
    label: str
    tone: Tone
    odds: Fraction


@dataclass(frozen=True)
class Situation:
    """All that a check or an event may depend on.

    `options` fills the check's own blanks. `standing` is the party's reputation where an
    offer is made, and `hesitant` says that the candidate has already wavered once. `passes`
    counts the checks passed in this fight, and `deaths` those whom an event has killed.
    """

    employer: Sheet
    retainer: Sheet = field(default_factory=dict)
    scores: Mapping[str, int] = field(default_factory=dict)
    options: Mapping[str, Any] = field(default_factory=dict)
    standing: tuple[Modifier, ...] = ()
    hesitant: bool = False
    generous_terms: bool = False
    passes: int = 0
    deaths: int = 1


@dataclass(frozen=True)
class Result:
    """`reading` says what the dice came to: "+1 Loyalty +2 CHA = 12"."""

    faces: tuple[int, ...]
    reading: str
    outcome: str
    label: str
    tone: Tone
    effects: tuple[Effect, ...]


class Trial(ABC):
    """A check that is set up and waits for its dice. `aim` says what is rolled against what."""

    dice: tuple[Die, ...]
    modifiers: tuple[Modifier, ...]
    aim: str

    @abstractmethod
    def chances(self) -> tuple[Chance, ...]:
        """The exact odds of each outcome."""

    @abstractmethod
    def resolve(self, faces: Sequence[int]) -> Result: ...

    def chance_of_passing(self) -> Fraction:
        return sum((chance.odds for chance in self.chances() if chance.tone != "bad"), Fraction())

    def working(self, result: Result | None = None) -> dict[str, Any]:
        """The trial as plain JSON, which reads the same after the rules have changed."""
        working: dict[str, Any] = {
            "aim": self.aim,
            "modifiers": [list(modifier) for modifier in self.modifiers],
            "chances": [[*chance[:3], str(chance.odds)] for chance in self.chances()],
        }
        if result:
            working |= {
                "dice": [[die.label, n] for die, n in zip(self.dice, result.faces, strict=True)],
                "reading": result.reading,
                "outcome": result.outcome,
                "label": result.label,
                "tone": result.tone,
            }
        return working


class Check(ABC):
    """`track` is the score in whose history its rolls are listed."""

    key: str
    label: str
    hint: str
    track: str
    blanks: tuple[Blank, ...]
    in_battle: bool = False
    """Whether casualties call for it."""
    enough_passes: int | None = None
    """After this many passes in one fight, it is passed without fail."""

    @abstractmethod
    def prepare(self, situation: Situation) -> Trial: ...
