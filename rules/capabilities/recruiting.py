"""Where new retainers come from: a search, a few choices, or a price list."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple

from pydantic import Field

from rules.field_specs import FieldSpec, Sheet
from rules.frozen_model import FrozenModel
from rules.people import PeopleTables, Personality, PersonGenerator, default_tables
from rules.searches import WEEKS, SearchPlan, SearchResult, Supply
from rules.terms import Terms

MOST_SHOWN = 12
"""How many candidates one search writes out, of however many answer."""


class CandidateSource(FrozenModel):
    """A way to look for candidates. One with a `cost` is paid for."""

    label: str
    cost: int | None = None

    @property
    def is_paid(self) -> bool:
        return self.cost is not None

    @property
    def is_quick(self) -> bool:
        """Whether it can be done with no questions asked."""
        return not self.is_paid


class PlaceSize(FrozenModel):
    """`times` multiplies the usual number who answer, and `available` is for a percentage of."""

    label: str
    large: bool = False
    times: int = Field(1, ge=1, le=100)
    available: int = Field(0, ge=0, le=10_000)


USUAL_SIZES = {
    "small": PlaceSize(label="A small place"),
    "large": PlaceSize(label="A large town", large=True, times=2),
}


class Job(NamedTuple):
    """Something to look for, under a `heading` of the list, with its wage if that is known."""

    label: str
    heading: str = ""
    wage: str = ""


ANYONE = Job("Anyone")


class Search(NamedTuple):
    """What is looked for, how and where. `seeker` is the sheet of the employer who asks."""

    source: str
    size: str
    job: str = ""
    party: Sequence[Sheet] = ()
    seeker: Sheet | None = None
    weeks: int = WEEKS
    rivals: int = 1
    """How many answered in all."""


class Troop(NamedTuple):
    """A line in a game's price list of soldiers and specialists."""

    label: str
    kind: str
    sheet: Sheet
    scores: Mapping[str, int]
    terms: Terms
    gear: str = ""


class Applicant(NamedTuple):
    """Someone found by a search. `scores` are their starting scores, if not the usual ones."""

    personality: Personality
    sheet: Sheet
    asks: Terms
    scores: Mapping[str, int] = {}
    kind: str = "retainer"
    heads: int = 1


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
    sizes: Mapping[str, PlaceSize] = USUAL_SIZES
    """From the smallest to the largest."""
    jobs: Mapping[str, Job] = {}
    people: PeopleTables | None = None
    """The tables that candidates are drawn from, if a campaign has its own."""
    builder: tuple[FieldSpec, ...] = ()
    """The choices from which `build` makes a sheet. With none, the sheet is typed in."""
    troops: Mapping[str, Troop] = {}
    lifestyles: Mapping[str, int] = {}
    """Named rates of upkeep for a day."""

    @abstractmethod
    def usual_terms(self, kind: str) -> Terms:
        """What a form offers before the GM has typed anything."""

    @abstractmethod
    def build(self, choices: Sheet, kind: str) -> NewHire:
        """`choices` fill the `builder`, or else the sheet itself."""

    def asking_terms(self, sheet: Sheet, kind: str, name: str) -> Terms:
        """What a candidate would ask who was not found by a search. `name` may be their job."""
        return self.build({} if self.builder else sheet, kind).terms

    @abstractmethod
    def applicants(self, search: Search, count: int, generator: PersonGenerator) -> list[Applicant]:
        """Some of the `search.rivals` who answer, each unlike those that the generator has met."""

    @property
    def tables(self) -> PeopleTables:
        return self.people or default_tables()

    def generator(self, rng: Random, known: str = "") -> PersonGenerator:
        return PersonGenerator(rng, known, self.tables)

    def size_of(self, key: str, large: bool) -> str:
        """A place's own size, if the game has it, or else the one next to the line between them."""
        if key in self.sizes:
            return key
        ordered = list(self.sizes) if large else list(reversed(list(self.sizes)))
        return next((each for each in ordered if self.sizes[each].large == large), ordered[-1])

    def jobs_at(self, source: str, size: str) -> Mapping[str, Job]:
        """What can be looked for in this way. The key "" is for anyone."""
        return {"": ANYONE, **self.jobs}

    def plan(self, search: Search) -> SearchPlan:
        cost = self.sources[search.source].cost or 0
        return SearchPlan(
            supply=Supply.parse("1d3"), times=self.sizes[search.size].times, cost=cost
        )

    def turnout(
        self, search: Search, result: SearchResult, generator: PersonGenerator
    ) -> list[tuple[int, Applicant]]:
        """Who is shown of those who come, each with their wait in days."""
        search, found = search._replace(rivals=result.heads), []
        for wait, heads in result.arrivals:
            if group := self.group(search, heads):
                found.append((wait, group))
            else:
                count = min(heads, MOST_SHOWN // len(result.arrivals))
                found += [(wait, each) for each in self.applicants(search, count, generator)]
        return found

    def group(self, search: Search, heads: int) -> Applicant | None:
        """Those who come together as one candidate, if they don't come one by one."""
        return None
