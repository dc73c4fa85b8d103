"""What a game must say for the pages to run it.

A part that a game lacks has a default here, and the pages then leave it out: there may be
no hiring roll, no cap on retainers, one score or several.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import Any, Literal, NamedTuple

from rules.checks import Check, Modifier, Situation
from rules.companies import CompanyRules
from rules.dice import Die
from rules.effects import Ask
from rules.field_specs import FieldSpec, Sheet, fill
from rules.folk import Folk, Personality
from rules.money import Coinage
from rules.moves import Move
from rules.systems.advancement import Advancement
from rules.terms import Terms
from rules.tracks import Track
from rules.value import Value

Event = Literal["late_pay", "short_share", "down", "death", "left_aggrieved", "level_gained"]


class Switch(Value):
    """An option that a campaign can turn on."""

    label: str
    hint: str = ""
    on_at_first: bool = False


class Troop(NamedTuple):
    """A line in a game's price list of soldiers and specialists."""

    label: str
    kind: str
    sheet: Sheet
    scores: Mapping[str, int]
    terms: Terms


class ClockRule(Value):
    """A clock that each death ticks. When it is full, hiring suffers everywhere."""

    name: str
    segments: int
    when_full: int


class Source(Value):
    """A way to look for candidates. One with a `cost` is paid for."""

    label: str
    cost: int | None = None


class Profile(NamedTuple):
    """A sheet, read out: "Fighter 2", "AC 15 · +3 · d8", and whatever else it shows."""

    title: str
    line: str
    hp_max: int = 0
    progress: str = ""
    tables: tuple[tuple[str, tuple[tuple[str, str], ...]], ...] = ()


class Applicant(NamedTuple):
    """`scores` are where they would start, if not at the usual values."""

    personality: Personality
    sheet: Sheet
    asks: Terms
    scores: Mapping[str, int] = {}


class Built(NamedTuple):
    """A new retainer, as made from a few choices. A patron has paid for `prepaid_days`."""

    sheet: Sheet
    scores: Mapping[str, int]
    terms: Terms
    gear: str = ""
    prepaid_days: int = 0


class GameBook(Value):
    """What the data file of every game has."""

    name: str
    credit: str
    rulings: tuple[str, ...]
    coinage: Coinage
    events: dict[Event, tuple[Ask, ...]]


class System(ABC):
    """One game, with a campaign's house rules and switches already applied."""

    folk: Folk | None = None
    """The tables that candidates are drawn from, if not the usual ones."""
    switches: Mapping[str, Switch]
    employer_fields: tuple[FieldSpec, ...]
    retainer_fields: tuple[FieldSpec, ...]
    tracks: Mapping[str, Track]
    checks: Mapping[str, Check]
    sources: Mapping[str, Source]
    hiring: Check | None = None
    search_dice: tuple[Die, ...] = ()
    builder: tuple[FieldSpec, ...] = ()
    """The choices from which `build` makes a sheet. With none, the sheet is typed in."""
    companies: CompanyRules | None = None
    pays_wages: bool = True
    moves: Mapping[str, Move] = {}
    step_up_fields: tuple[FieldSpec, ...] = ()
    hp_label, hp_hint, least_hp = "HP", "", 0
    has_armour_class: bool = False
    ac_descends: bool = False
    hazard_pay: bool = False
    """Whether one of `pay_scales` can be chosen for a stretch of days."""
    stay_home: frozenset[str] = frozenset()
    """The kinds that don't go on expeditions unless the GM says so."""
    causes: Mapping[str, str] = {}
    """What each kind of mark on a place is for, in words."""
    troops: Mapping[str, Troop] = {}
    advancement: Advancement | None = None
    after_adventure: tuple[Check, Sheet] | None = None
    """The check that ends an expedition, with its options."""
    reputation_clock: ClockRule | None = None
    rewards_generous_terms: bool = False
    pay_scales: Mapping[int, str] = {100: "Ordinary pay", 200: "Wartime pay"}
    """Names for the percentages of a wage that can be in force."""
    stand_ins: Mapping[str, str]
    """Notes that a value isn't the book's: upkeep, notice, wage, asking_wage, pay_scale."""

    def __init__(self, book: GameBook) -> None:
        self.name, self.credit, self.rulings = book.name, book.credit, book.rulings
        self.coinage = book.coinage

    def tracks_for(self, kind: str) -> dict[str, Track]:
        """A kind's scores. The roster shows the first."""
        return {key: track for key, track in self.tracks.items() if kind in track.kinds}

    def checks_for(self, kind: str) -> list[Check]:
        return [check for check in self.checks.values() if kind in self.tracks[check.track].kinds]

    @cached_property
    def moods(self) -> frozenset[str]:
        """Those of all its checks."""
        return frozenset(mood for check in self.checks.values() for mood in check.moods)

    def every_check(self) -> dict[str, Check]:
        """The hiring roll, if there is one, and then the retainers' checks."""
        return {check.key: check for check in (self.hiring, *self.checks.values()) if check}

    def usual_odds(self) -> dict[str, dict[str, Any]]:
        """The working of each roll, by name, for an average employer and a new hire."""
        employer = self.employer_sheet({})
        usual = Situation(employer, self.retainer_sheet({}), self.starting_scores(employer))
        return {each.label: each.prepare(usual).working() for each in self.every_check().values()}

    def employer_sheet(self, values: Sheet) -> Sheet:
        return fill(self.employer_fields, values)

    def retainer_sheet(self, values: Sheet) -> Sheet:
        return fill(self.retainer_fields, values)

    @abstractmethod
    def employer_profile(self, sheet: Sheet) -> Profile: ...

    @abstractmethod
    def retainer_profile(self, sheet: Sheet, kind: str) -> Profile: ...

    @abstractmethod
    def starting_scores(self, employer: Sheet) -> dict[str, int]:
        """Where each track starts in this employer's service."""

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

    def build(self, choices: Sheet, kind: str) -> Built:
        """`choices` fill the `builder`, or else the sheet itself."""
        return Built(self.retainer_sheet(choices), {}, self.usual_terms(kind))

    def one_of(self, sheet: Sheet) -> Sheet:
        """The sheet of one who steps out of a group with this sheet."""
        return sheet

    def scored(self, sheet: Sheet, track: str, score: int) -> Sheet:
        """A retainer's sheet once one of their scores has moved."""
        return sheet

    def with_armour_class(self, sheet: Sheet, figures: Sequence[int]) -> Sheet:
        """The sheet, made to show this AC. Two figures are the descending and the ascending."""
        return sheet

    def capacity(self, employer: Sheet) -> int | None:
        """How many slots an employer has, or None if there is no cap."""
        return None

    def objection(self, employer: Sheet, retainer: Sheet) -> str | None:
        """Why this retainer would not follow this employer, capacity aside."""
        return None

    def expected_share(self, employer: Sheet, retainer: Sheet) -> Fraction:
        return Fraction()

    def review(self, before: Situation, after: Situation, share: Fraction) -> tuple[Ask, ...]:
        """The rulings called for when a retainer's sheet or their leader's has changed."""
        return ()

    def standing(self, marks: Mapping[str, int]) -> tuple[Modifier, ...]:
        """What a place's count of marks, by cause, does to hiring there."""
        return ()

    def react(self, event: Event, situation: Situation) -> tuple[Ask, ...]:
        """The rulings that an event calls for."""
        return ()

    def stepped_up(
        self, retainer: Sheet, options: Mapping[str, object], party: Sequence[Sheet]
    ) -> Sheet:
        """A retainer's sheet as an employer's: whatever fits the blanks of one."""
        return {
            spec.key: retainer[spec.key]
            for spec in self.employer_fields
            if spec.key in retainer and not spec.fault(retainer[spec.key])
        }

    def reputed(self, employer: Sheet, by: int) -> Sheet:
        """The employer's sheet after a change to their own reputation."""
        return employer
