"""`System`, the interface through which the rest of the program uses a game."""

from collections.abc import Mapping
from typing import Any, Literal

from pydantic import Field, field_validator

from rules.capabilities.advancement import Advancement
from rules.capabilities.companies import CompanyRules
from rules.capabilities.encounters import Encounters
from rules.capabilities.equipment import Equipment
from rules.capabilities.hiring import Hiring
from rules.capabilities.leadership import Leadership
from rules.capabilities.opposition import Opposition
from rules.capabilities.pay import Pay
from rules.capabilities.recruiting import Recruiting
from rules.capabilities.rolls import Rolls
from rules.capabilities.scores import Scores
from rules.capabilities.sheets import Sheets
from rules.checks import Check, Situation
from rules.effects import Ask
from rules.frozen_model import FrozenModel
from rules.gear.schema import EquipmentRules
from rules.kinds import SWITCH_LABELS
from rules.money import Coinage
from rules.moves import Move
from rules.people import USUAL_FOLK, Folk

Event = Literal[
    "late_pay", "short_share", "down", "death", "left_aggrieved", "level_gained", "employer_died"
]


class Switch(FrozenModel):
    """An option that a campaign can turn on."""

    label: str
    hint: str = ""
    on_at_first: bool = False


class GameBook(FrozenModel):
    """What the data file of every game has."""

    name: str
    summary: str
    """One sentence, for choosing a game by."""
    credit: str
    rulings: tuple[str, ...] = ()
    conditions: tuple[str, ...] = ()
    """Suggestions. Any other can be typed."""
    coinage: Coinage
    folk: Folk = USUAL_FOLK
    """The folder of `rules/people` that its candidates are drawn from."""
    equipment: EquipmentRules = Field(default_factory=EquipmentRules)
    events: dict[Event, tuple[Ask, ...]] = Field(default_factory=dict)

    @field_validator("coinage")
    @classmethod
    def _coins_can_be_counted(cls, coinage: Coinage) -> Coinage:
        for fault in coinage.faults():
            raise ValueError(fault)
        return coinage


class System:
    """One game, with a campaign's house rules and switches already applied.

    Every game has the first five parts. The next six are None in a game that doesn't offer
    them, and the pages then leave them out.
    """

    sheets: Sheets
    scores: Scores
    recruiting: Recruiting
    leadership: Leadership
    equipment: Equipment = Equipment()

    hiring: Hiring | None = None
    pay: Pay | None = None
    advancement: Advancement | None = None
    companies: CompanyRules | None = None
    opposition: Opposition | None = None
    encounters: Encounters | None = None

    rolls: Rolls = Rolls()
    moves: Mapping[str, Move] = {}
    switches: Mapping[str, Switch] = {}
    stay_home: frozenset[str] = frozenset()
    """The kinds that don't go on expeditions unless the GM says so."""
    stand_ins: Mapping[str, str]
    """Notes that a value isn't the book's: upkeep, notice, wage, asking_wage, pay_scale."""

    def __init__(self, book: GameBook) -> None:
        self.name, self.credit, self.rulings = book.name, book.credit, book.rulings
        self.conditions = book.conditions
        self.summary, self.coinage, self._events = book.summary, book.coinage, book.events

    @property
    def switch_labels(self) -> dict[str, str]:
        """Those of a retainer's own switches that mean anything in this game."""
        means = {
            "earns_xp": self.advancement,
            "makes_checks": self.scores.tracks or self.scores.checks,
        }
        return {key: label for key, label in SWITCH_LABELS.items() if means.get(key, True)}

    def react(self, event: Event, situation: Situation) -> tuple[Ask, ...]:
        """The rulings that an event calls for."""
        return self._events.get(event, ())

    def features(self) -> list[str]:
        """What it keeps track of, in a word or two each, for choosing a game by."""
        offered = {
            "Hiring roll": self.hiring,
            **{track.label: True for track in self.scores.tracks.values()},
            **{check.label: True for check in self.scores.checks.values()},
            "Wages": self.pay,
            "XP": self.advancement,
            "Armour class": self.sheets.armour_class,
            "Companies": self.companies,
        }
        return [name for name, part in offered.items() if part]

    def hiring_for(self, kind: str) -> Hiring | None:
        """Nothing, if someone of this kind is hired with no roll."""
        return self.hiring if self.hiring and kind in self.hiring.check.kinds else None

    def every_check(self) -> dict[str, Check]:
        """The hiring roll, if there is one, and then the retainers' checks."""
        first = {self.hiring.check.key: self.hiring.check} if self.hiring else {}
        return {**first, **self.scores.checks}

    def usual_odds(self) -> dict[str, dict[str, Any]]:
        """The working of each roll, by name, for an average employer and a new hire."""
        employer, retainer = self.sheets.employer_sheet({}), self.sheets.retainer_sheet({})
        usual = Situation(employer, retainer, self.scores.starting_scores(employer))
        return {each.label: each.prepare(usual).working() for each in self.every_check().values()}
