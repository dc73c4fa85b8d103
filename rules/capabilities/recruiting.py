"""Where new retainers come from: a search, a few choices, or a price list."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple

from rules.dice import Die
from rules.field_specs import FieldSpec, Sheet
from rules.frozen_model import FrozenModel
from rules.people import PeopleTables, Personality
from rules.terms import Terms


class CandidateSource(FrozenModel):
    """A way to look for candidates. One with a `cost` is paid for."""

    label: str
    cost: int | None = None


class Troop(NamedTuple):
    """A line in a game's price list of soldiers and specialists."""

    label: str
    kind: str
    sheet: Sheet
    scores: Mapping[str, int]
    terms: Terms


class Applicant(NamedTuple):
    """Someone found by a search. `scores` are their starting scores, if not the usual ones."""

    personality: Personality
    sheet: Sheet
    asks: Terms
    scores: Mapping[str, int] = {}


class NewHire(NamedTuple):
    """A new retainer, as made from a few choices. A patron has paid for `prepaid_days`."""

    sheet: Sheet
    scores: Mapping[str, int]
    terms: Terms
    gear: str = ""
    prepaid_days: int = 0


class Recruiting(ABC):
    """Makes new people, and says what terms they expect."""

    sources: Mapping[str, CandidateSource]
    search_dice: tuple[Die, ...]
    people: PeopleTables | None = None
    """The tables that candidates are drawn from, if not the usual ones."""
    builder: tuple[FieldSpec, ...] = ()
    """The choices from which `build` makes a sheet. With none, the sheet is typed in."""
    troops: Mapping[str, Troop] = {}

    @abstractmethod
    def usual_terms(self, kind: str) -> Terms:
        """What a form offers before the GM has typed anything."""

    @abstractmethod
    def applicants(
        self,
        source: str,
        faces: Sequence[int],
        *,
        large_town: bool,
        party: Sequence[Sheet],
        known: str,
        rng: Random,
    ) -> list[Applicant]:
        """Who turns up, given the faces of `search_dice`, and unlike the people in `known`."""

    @abstractmethod
    def build(self, choices: Sheet, kind: str) -> NewHire:
        """`choices` fill the `builder`, or else the sheet itself."""
