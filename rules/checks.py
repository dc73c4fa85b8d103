"""The interface of a check in any game: prepare it, read its odds, then resolve the dice."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import Any, Literal, NamedTuple

from rules.dice import Die, parse_faces, roll_dice
from rules.effects import Effect
from rules.field_specs import FieldSpec, Sheet, fill
from rules.kinds import ALIVE
from rules.terms import Terms
from rules.wording import check_name, percent

Tone = Literal["bad", "plain", "good"]


class Modifier(NamedTuple):
    """A labelled bonus or penalty on a roll."""

    label: str
    value: int


class Chance(NamedTuple):
    """The probability of one outcome of a check."""

    outcome: str
    label: str
    tone: Tone
    odds: Fraction


NEW_FIGHT = "new_fight"
"""The option of a check with `enough_passes` that starts the count of them afresh."""


@dataclass(frozen=True)
class Situation:
    """All that a check or an event may depend on.

    `options` fills the check's own fields. `reputation` is the party's reputation where an
    offer is made, and `hesitant` says that the candidate has already wavered once. `passes`
    counts the checks passed in this fight, and `deaths` those whom an event has killed.
    `moods` are the retainer's: see `Check.moods`.
    """

    employer: Sheet
    retainer: Sheet = field(default_factory=dict)
    scores: Mapping[str, int] = field(default_factory=dict)
    options: Mapping[str, Any] = field(default_factory=dict)
    reputation: tuple[Modifier, ...] = ()
    hesitant: bool = False
    generous_terms: bool = False
    passes: int = 0
    moods: frozenset[str] = frozenset()
    deaths: int = 1
    kind: str = "retainer"
    makes_checks: bool = True
    hp: int = 1
    terms: Terms = field(default_factory=Terms)


@dataclass(frozen=True)
class CheckResult:
    """The result of a rolled check.

    `reading` is the sum in words: "+1 Loyalty +2 CHA = 12". `typed` is what a GM would type for
    this result. `shown` is for dice that have no numbers.
    """

    typed: Sequence[int]
    reading: str
    outcome: str
    label: str
    tone: Tone
    effects: tuple[Effect, ...]
    shown: tuple[str, ...] | None = None


class PreparedCheck(ABC):
    """A check that is set up and waits for its dice. `aim` says what is rolled against what."""

    dice: tuple[Die, ...]
    modifiers: tuple[Modifier, ...]
    aim: str
    why: tuple[str, ...] = ()
    """For a pool of dice: why each is there."""
    caveat: str = ""
    _chances: tuple[Chance, ...] = ()

    @abstractmethod
    def compute_chances(self) -> tuple[Chance, ...]: ...

    def chances(self) -> tuple[Chance, ...]:
        """The exact odds of each outcome, worked out once for all who share this check."""
        if not self._chances:
            self._chances = self.compute_chances()
        return self._chances

    @abstractmethod
    def resolve(self, faces: Sequence[int]) -> CheckResult: ...

    def roll(self, rng: Random, typed: Sequence[int] | None = None) -> CheckResult:
        """Resolve it with what the GM typed, or else with fresh dice."""
        return self.resolve(roll_dice(self.dice, rng, typed))

    def doubts(self, typed: Sequence[int]) -> Iterable[str]:
        """Objections to what was typed, where the table's dice may differ from ours."""
        return ()

    def side_chances(self) -> Mapping[str, Fraction]:
        """The odds of whatever may come with any outcome."""
        return {}

    @cached_property
    def chance_of_passing(self) -> Fraction:
        return sum((chance.odds for chance in self.chances() if chance.tone != "bad"), Fraction())

    def working(self, result: CheckResult | None = None) -> dict[str, Any]:
        """The check as plain JSON, which reads the same after the rules have changed."""
        working: dict[str, Any] = {
            "aim": self.aim,
            "modifiers": [list(modifier) for modifier in self.modifiers],
            "chances": [[*chance[:3], str(chance.odds)] for chance in self.chances()],
        }
        if self.why:
            also = [[label, percent(odds)] for label, odds in self.side_chances().items()]
            colours = [[die.label, die.colour] for die in self.dice]
            working |= {
                "why": list(self.why),
                "colours": colours,
                "also": also,
                "caveat": self.caveat,
            }
        if result:
            faces = result.typed if result.shown is None else result.shown
            working |= {
                "dice": [
                    [die.label, face, die.colour]
                    for die, face in zip(self.dice, faces, strict=False)
                ],
                "reading": result.reading,
                "outcome": result.outcome,
                "label": result.label,
                "tone": result.tone,
            }
        return working


class Check(ABC):
    """A kind of roll, such as loyalty or morale."""

    key: str
    label: str
    hint: str
    track: str
    """The score in whose history its rolls are listed, or "" if it belongs to none."""
    kinds: tuple[str, ...] = ALIVE
    """Those who make it, so long as they have its score."""
    field_specs: tuple[FieldSpec, ...]
    reads: tuple[str, ...]
    """The scores, and the fields of the retainer's sheet, that its odds depend on."""
    reads_of_employer: tuple[str, ...] = ()
    in_battle: bool = False
    """Whether it is the check for a fight, which casualties call for before any other."""
    at_casualties: bool = True
    """Whether casualties can call for it at all."""
    at_first_death: bool = True
    at_half_strength: Mapping[str, str] = {}
    """Its options on that occasion."""
    one_click: bool = True
    """Whether it can be rolled with no options chosen."""
    dice_label, dice_hint = "Real dice", ""
    read_dice: Callable[[str], Sequence[int]] = staticmethod(parse_faces)
    enough_passes: int | None = None
    """After this many passes in one fight, it is passed without fail."""
    moods: frozenset[str] = frozenset()
    """The topics of rulings that modify it while they are open. A roll or better terms end them."""

    @property
    def title(self) -> str:
        return check_name(self.label)

    def options_in(self, situation: Situation) -> Sheet:
        """The value of each of its fields. A roster asks for the defaults on every row."""
        return fill(self.field_specs, situation.options) if situation.options else self._defaults

    @cached_property
    def _defaults(self) -> Sheet:
        return fill(self.field_specs, {})

    @abstractmethod
    def prepare(self, situation: Situation) -> PreparedCheck: ...
