"""Who is on offer, and for what wage."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field, NonNegativeInt, PositiveInt

from rules.capabilities.recruiting import USUAL_SIZES, CandidateSource, PlaceSize
from rules.engines.classic.schema.fields import SheetField
from rules.field_specs import Sheet
from rules.frozen_model import FrozenModel
from rules.refusal import Refusal
from rules.searches import Supply
from rules.steps import Steps
from rules.throws import WrittenThrow

T = TypeVar("T")
EVERYWHERE = "*"


def _readable(text: str) -> str:
    try:
        Supply.parse(text)
    except Refusal as refusal:
        raise ValueError(refusal.message) from None
    return text


WrittenSupply = Annotated[str, AfterValidator(_readable)]
BySize = Annotated[
    dict[str, T], BeforeValidator(lambda it: {EVERYWHERE: it} if isinstance(it, str) else it)
]
"""By the key of a place's size, where "*" is for the rest. One text is short for that alone."""
Period = Literal["day", "week", "month"]
LevelOdds = tuple[NonNegativeInt, ...]
"""The relative odds of level 0, 1, 2 and so on."""


def at_size(table: Mapping[str, str], size: str) -> str:
    """It is "0" at a size that the table leaves out."""
    return table.get(size, table.get(EVERYWHERE, "0"))


class ClassicSource(CandidateSource):
    """A way to look for candidates."""

    finds: Literal["all", "adventurers", "hirelings", "jobs"] = "all"
    """Adventurers are sought by class, and hirelings by job. With "jobs", one must be named."""
    levels: LevelOdds = ()
    """With none, a search for anyone finds people for the game's jobs."""
    fee: BySize[WrittenThrow] = Field(default_factory=dict)
    """In the main coin, in place of `cost`."""
    save: str = ""
    """The employer's attribute. A d20 at or under it spares the price."""
    days: WrittenThrow | Literal[""] = ""
    by_the_week: bool = False
    """Whether they arrive over three weeks, with the price paid for each."""
    percent: WrittenThrow | Literal[""] = ""
    """The part of a place's `available` who answer, in place of the usual number."""
    least_percent: NonNegativeInt = 0

    @property
    def is_paid(self) -> bool:
        return super().is_paid or bool(self.fee)

    @property
    def is_quick(self) -> bool:
        return super().is_quick or bool(self.save)


class JobRule(FrozenModel):
    """Work that someone can be hired for. A hireling or mercenary by the month asks no share."""

    label: str
    kind: Literal["hireling", "mercenary", "retainer"] = "hireling"
    wage: NonNegativeInt | None = None
    """With none, it is the asking wage for their level."""
    per: Period | Literal[""] = ""
    """If not the period of the asking wages."""
    other_wages: dict[str, NonNegativeInt] = Field(default_factory=dict)
    """For the price list, by ancestry."""
    number: BySize[WrittenSupply] = Field(default_factory=dict)
    """How many a search finds, if not the usual number."""
    odds: NonNegativeInt = 1
    """The weight of this job when the search is for anyone."""
    as_group: bool = False
    """Whether they come as one nameless group, however few."""
    cost: NonNegativeInt | None = None
    days: WrittenThrow | Literal[""] = ""
    """These two replace those of a source that is paid for."""
    level: NonNegativeInt = 0
    """Above 0, they have a class."""
    hit_points: WrittenThrow | Literal[""] = ""
    morale: int | None = None
    sheet: Sheet = Field(default_factory=dict)
    """Values for the sheet's fields. Any that the sheet has no place for is passed over."""
    gear: str = ""


class ApplicantRules(FrozenModel):
    """How many applicants a search finds, and what they ask for."""

    dice: WrittenThrow = "1d3"
    sizes: dict[str, PlaceSize] = Field(default_factory=USUAL_SIZES.copy, min_length=1)
    """From the smallest to the largest."""
    sources: dict[str, ClassicSource] = Field({"tavern": ClassicSource(label="Ask around")})
    jobs: dict[str, JobRule] = Field(default_factory=dict)
    demihuman_one_in: PositiveInt | None = None
    demihuman_chance: int = Field(25, ge=1, le=100)
    """The percentage chance of any, in a search for the class of one who is that rare."""
    class_odds: dict[str, NonNegativeInt] = Field(default_factory=dict)
    """The weight of each class, which is 1 where it is not given."""
    levels_by_employer: dict[int, LevelOdds] = Field(default_factory=dict)
    """In place of a source's `levels`, from each level of the party's best."""
    bring_gear: bool = True
    """Whether an adventurer comes with the kit of their class."""
    per: Period = "day"
    wage: Steps[int] = {0: 0}
    """By level."""
    wage_is_usual: bool = False
    """Whether the book sets that wage for every retainer, and not only for those who apply."""
    competition: Steps[int] = {1: 100}
    """The percentage of that wage, by the number who apply."""
    mercenaries_monthly: bool = True
    """Whether a mercenary's usual terms are by the month, with food included."""
    mercenaries_stay_home: bool = False
    """Whether they are left out of an expedition unless the GM says otherwise."""
    lifestyles: dict[str, NonNegativeInt] = Field(default_factory=dict)
    """Named rates of upkeep for a day."""

    def faults(self, fields: Mapping[str, SheetField]) -> Iterator[tuple[str, str]]:
        """The key and the reason, for whatever names something that the game lacks."""
        tables = {f"jobs.{key}.number": job.number for key, job in self.jobs.items()}
        tables |= {f"sources.{key}.fee": source.fee for key, source in self.sources.items()}
        for key, table in tables.items():
            for size in sorted(table.keys() - {EVERYWHERE, *self.sizes}):
                known = ", ".join(self.sizes)
                yield f"applicants.{key}", f"“{size}” is not a size of place. There are: {known}."
        for key, source in self.sources.items():
            field = fields.get(source.save)
            if source.save and not (field and field.is_number and field.on_employers):
                yield f"applicants.sources.{key}.save", f"Employers have no number “{source.save}”."


class MercenaryRule(FrozenModel):
    """A mercenary as B/X lists them: `ac` is descending, and `monthly` is the wage by ancestry."""

    ac: int
    morale: int
    monthly: dict[str, int]
