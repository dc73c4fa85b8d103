"""`System`, the interface through which the rest of the program uses a game."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any, Literal

from rules.capabilities.advancement import Advancement
from rules.capabilities.companies import CompanyRules
from rules.capabilities.hiring import ClockRule, Hiring
from rules.capabilities.leadership import Leadership
from rules.capabilities.pay import Pay
from rules.capabilities.recruiting import Applicant, CandidateSource, NewHire, Recruiting, Troop
from rules.capabilities.scores import Scores
from rules.capabilities.sheets import Profile, Sheets
from rules.checks import Check, Modifier, Situation
from rules.dice import Die
from rules.effects import Ask
from rules.field_specs import FieldSpec, Sheet
from rules.money import Coinage
from rules.moves import Move
from rules.terms import Terms
from rules.tracks import Track
from rules.value import Value

Event = Literal["late_pay", "short_share", "down", "death", "left_aggrieved", "level_gained"]


class Switch(Value):
    """An option that a campaign can turn on."""

    label: str
    hint: str = ""
    on_at_first: bool = False


class GameBook(Value):
    """What the data file of every game has."""

    name: str
    credit: str
    rulings: tuple[str, ...]
    coinage: Coinage
    events: dict[Event, tuple[Ask, ...]]


class System:
    """One game, with a campaign's house rules and switches already applied.

    Every game has the first four parts. The next four are None in a game that doesn't offer
    them, and the pages then leave them out.
    """

    sheets: Sheets
    scores: Scores
    recruiting: Recruiting
    leadership: Leadership

    hiring: Hiring | None = None
    pay: Pay | None = None
    advancement: Advancement | None = None
    companies: CompanyRules | None = None

    moves: Mapping[str, Move] = {}
    switches: Mapping[str, Switch] = {}
    stay_home: frozenset[str] = frozenset()
    """The kinds that don't go on expeditions unless the GM says so."""
    stand_ins: Mapping[str, str]
    """Notes that a value isn't the book's: upkeep, notice, wage, asking_wage, pay_scale."""

    def __init__(self, book: GameBook) -> None:
        self.name, self.credit, self.rulings = book.name, book.credit, book.rulings
        self.coinage, self._events = book.coinage, book.events

    def react(self, event: Event, situation: Situation) -> tuple[Ask, ...]:
        """The rulings that an event calls for."""
        return self._events.get(event, ())

    def every_check(self) -> dict[str, Check]:
        """The hiring roll, if there is one, and then the retainers' checks."""
        first = {self.hiring.check.key: self.hiring.check} if self.hiring else {}
        return {**first, **self.scores.checks}

    def usual_odds(self) -> dict[str, dict[str, Any]]:
        """The working of each roll, by name, for an average employer and a new hire."""
        employer, retainer = self.sheets.employer_sheet({}), self.sheets.retainer_sheet({})
        usual = Situation(employer, retainer, self.scores.starting_scores(employer))
        return {each.label: each.prepare(usual).working() for each in self.every_check().values()}

    # Delegates, for callers that don't yet ask the parts.
    @property
    def employer_fields(self) -> tuple[FieldSpec, ...]:
        return self.sheets.employer_fields

    @property
    def retainer_fields(self) -> tuple[FieldSpec, ...]:
        return self.sheets.retainer_fields

    @property
    def hp_label(self) -> str:
        return self.sheets.hp_label

    @property
    def hp_hint(self) -> str:
        return self.sheets.hp_hint

    @property
    def least_hp(self) -> int:
        return self.sheets.least_hp

    @property
    def employer_sheet(self) -> Callable[..., Sheet]:
        return self.sheets.employer_sheet

    @property
    def retainer_sheet(self) -> Callable[..., Sheet]:
        return self.sheets.retainer_sheet

    @property
    def employer_profile(self) -> Callable[..., Profile]:
        return self.sheets.employer_profile

    @property
    def retainer_profile(self) -> Callable[..., Profile]:
        return self.sheets.retainer_profile

    @property
    def one_of(self) -> Callable[..., Sheet]:
        return self.sheets.one_of

    @property
    def scored(self) -> Callable[..., Sheet]:
        return self.sheets.scored

    @property
    def tracks(self) -> Mapping[str, Track]:
        return self.scores.tracks

    @property
    def checks(self) -> Mapping[str, Check]:
        return self.scores.checks

    @property
    def after_adventure(self) -> tuple[Check, Sheet] | None:
        return self.scores.after_adventure

    @property
    def rewards_generous_terms(self) -> bool:
        return self.scores.rewards_generous_terms

    @property
    def tracks_for(self) -> Callable[..., dict[str, Track]]:
        return self.scores.tracks_for

    @property
    def checks_for(self) -> Callable[..., list[Check]]:
        return self.scores.checks_for

    @property
    def moods(self) -> frozenset[str]:
        return self.scores.moods

    @property
    def starting_scores(self) -> Callable[..., dict[str, int]]:
        return self.scores.starting_scores

    @property
    def sources(self) -> Mapping[str, CandidateSource]:
        return self.recruiting.sources

    @property
    def search_dice(self) -> tuple[Die, ...]:
        return self.recruiting.search_dice

    @property
    def builder(self) -> tuple[FieldSpec, ...]:
        return self.recruiting.builder

    @property
    def troops(self) -> Mapping[str, Troop]:
        return self.recruiting.troops

    @property
    def usual_terms(self) -> Callable[..., Terms]:
        return self.recruiting.usual_terms

    @property
    def applicants(self) -> Callable[..., list[Applicant]]:
        return self.recruiting.applicants

    @property
    def build(self) -> Callable[..., NewHire]:
        return self.recruiting.build

    @property
    def step_up_fields(self) -> tuple[FieldSpec, ...]:
        return self.leadership.step_up_fields

    @property
    def capacity(self) -> Callable[..., int | None]:
        return self.leadership.capacity

    @property
    def objection(self) -> Callable[..., str | None]:
        return self.leadership.objection

    @property
    def expected_share(self) -> Callable[..., Fraction]:
        return self.leadership.expected_share

    @property
    def review(self) -> Callable[..., tuple[Ask, ...]]:
        return self.leadership.review

    @property
    def stepped_up(self) -> Callable[..., Sheet]:
        return self.leadership.stepped_up

    @property
    def pays_wages(self) -> bool:
        return bool(self.pay)

    @property
    def pay_scales(self) -> Mapping[int, str]:
        return (self.pay or Pay()).scales

    @property
    def hazard_pay(self) -> bool:
        return bool(self.pay and self.pay.for_hazards)

    @property
    def causes(self) -> Mapping[str, str]:
        return self.hiring.causes if self.hiring else {}

    @property
    def reputation_clock(self) -> ClockRule | None:
        return self.hiring.reputation_clock if self.hiring else None

    @property
    def standing(self) -> Callable[..., tuple[Modifier, ...]]:
        return self.hiring.local_reputation if self.hiring else lambda marks: ()

    @property
    def reputed(self) -> Callable[..., Sheet]:
        return self.hiring.reputed if self.hiring else lambda sheet, by: sheet
