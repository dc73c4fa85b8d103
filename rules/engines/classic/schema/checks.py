"""A check: its dice, its modifiers and its outcomes."""

from collections.abc import Collection, Iterator, Mapping
from itertools import pairwise
from typing import Annotated, Literal, Self

from pydantic import Field, PositiveInt, model_validator

from rules.checks import NEW_FIGHT, Tone
from rules.dice import NOTATION, parse_dice
from rules.effects import Effect
from rules.engines.classic.schema.fields import SheetField
from rules.frozen_model import FrozenModel
from rules.kinds import ALIVE, KINDS

Notation = Annotated[str, Field(pattern=NOTATION)]
Call = Literal[
    "casualties", "adventure", "late_pay", "short_share", "down", "level_gained", "employer_died"
]
"""What can call for a check: a group's casualties, the end of an adventure, or an event."""
OPTIONS = frozenset(
    {"occasion", "modifier", "edge", "advantage", "disadvantage", "by_leader", "signing", NEW_FIGHT}
)
"""The options that the engine gives to checks. A circumstance can't share a key with one."""


class CheckCircumstance(FrozenModel):
    """A circumstance that the GM ticks, counts, or chooses from a `range`."""

    label: str
    value: int = 0
    range: dict[int, str] = Field(default_factory=dict)
    mood: str = ""
    """It applies by itself while the retainer has an open ruling on this topic."""
    counted: bool = False
    """Whether the GM says how many times it applies, as for each friend lost."""
    on_roll: bool = False
    """When rolling under: whether it adds to the roll, and so hinders, and not to the target."""
    by_terms: dict[int, int] = Field(default_factory=dict)
    """For hiring: the step that an offer proposes, by its percentage of what is asked."""
    by_wage: dict[int, int] = Field(default_factory=dict)
    """The same, by its wage alone."""
    by_share: dict[int, int] = Field(default_factory=dict)
    """The same, by its share as a percentage of a full one. For a tick, 1 is yes."""

    @property
    def is_proposed(self) -> bool:
        return bool(self.by_terms or self.by_wage or self.by_share)

    @model_validator(mode="after")
    def _has_a_neutral_step(self) -> Self:
        if self.range and 0 not in self.range:
            raise ValueError("A `range` needs a step for 0.")
        return self


class SheetNumber(FrozenModel):
    """A number on a sheet that a check adds: an attribute, another field, or the level."""

    field: str
    whose: Literal["retainer", "employer"] = "retainer"
    times: int = 1
    as_modifier: bool = False
    """Whether the attribute's modifier counts in its place."""
    or_leaders: bool = False
    """Whether the GM may have a group use its leader's."""

    def is_on(self, fields: Mapping[str, SheetField], has_levels: bool) -> bool:
        """Whether each sheet that it may be read from has it."""
        if self.field == "level":
            return has_levels and not self.as_modifier
        if not (field := fields.get(self.field)) or not field.is_number:
            return False
        if self.whose == "employer":
            return field.on_employers
        return field.on_retainers and (field.on_employers or not self.or_leaders)


class NaturalRoll(FrozenModel):
    """What the check's own dice do when they show `roll`, whatever is added to them."""

    roll: int
    outcome: str = ""
    """The key of the outcome that it always gives, if any."""
    effects: tuple[Effect, ...] = ()
    occasion: str = ""
    """The only occasion on which it counts, if there is one."""


class OutcomeBand(FrozenModel):
    """A band that ends at `up_to`. The last band has no end."""

    key: str
    label: str
    tone: Tone = "plain"
    up_to: int | None = None
    effects: tuple[Effect, ...] = ()
    by_occasion: dict[str, tuple[Effect, ...]] = Field(default_factory=dict)
    if_hesitant: tuple[Effect, ...] | None = None


class ClassicCheckRule(FrozenModel):
    """The dice, modifiers and outcomes of one check.

    `base`, `adds`, `from_sheet` and the circumstances are added to the dice, and the outcomes are
    bands of that total. With `roll_under` they make a target instead, and the outcomes are bands
    of the margin by which the roll is over it. A plain pass and fail need no `up_to`.
    """

    label: str
    hint: str = ""
    track: str = ""
    """The score that it belongs to, if any. Only those who have that score make it."""
    kinds: tuple[str, ...] = ALIVE
    dice: Notation = "2d6"
    roll_under: bool = False
    base: int = 0
    adds: tuple[str, ...] = ()
    """Scores, and the employer's "reaction" or "reputation"."""
    from_sheet: tuple[SheetNumber, ...] = ()
    advantage: bool = False
    """Whether the GM may have it rolled twice, keeping the better roll or the worse."""
    naturals: tuple[NaturalRoll, ...] = ()
    called_for: tuple[Call, ...] = ()
    """Each is also the check's occasion, if it has one with that key."""
    in_battle: bool = False
    """Whether it is the check for a fight, which casualties call for before any other."""
    enough_passes: PositiveInt | None = None
    hopeless_at: int | None = None
    """It always fails for one whose score is this."""
    fearless_at: int | None = None
    """It always passes for one whose score is this."""
    edge_for_generous_terms: bool = False
    occasions: dict[str, str] = Field(default_factory=dict)
    contexts: dict[str, CheckCircumstance] = Field(default_factory=dict)
    outcomes: tuple[OutcomeBand, ...] = Field(min_length=2)

    @property
    def is_pass_or_fail(self) -> bool:
        return self.roll_under and [band.up_to for band in self.outcomes] == [None, None]

    @property
    def best(self) -> OutcomeBand:
        return self.outcomes[0 if self.roll_under else -1]

    @property
    def worst(self) -> OutcomeBand:
        return self.outcomes[-1 if self.roll_under else 0]

    def options_for(self, call: str) -> tuple[tuple[str, str], ...]:
        """Its options when that calls for it."""
        return (("occasion", call),) if call in self.occasions else ()

    def faults(
        self, tracks: Collection[str], fields: Mapping[str, SheetField], has_levels: bool
    ) -> Iterator[str]:
        """What it names that the rest of the game lacks."""
        scores = {self.track, *self.adds} - {"", "reaction", "reputation"}
        for key in sorted(scores.difference(tracks)):
            yield f"{self.label} needs a score “{key}”, and there is none."
        for number in self.from_sheet:
            if not number.is_on(fields, has_levels):
                whose = "retainer’s and the employer" if number.or_leaders else number.whose
                yield f"{self.label} needs a number “{number.field}” on the {whose}’s sheet."

    @model_validator(mode="after")
    def _has_ordered_bands(self) -> Self:
        *ends, last = (band.up_to for band in self.outcomes)
        known = [end for end in ends if end is not None]
        is_rising = known == ends and all(low < high for low, high in pairwise(known))
        if not self.is_pass_or_fail and (last is not None or not is_rising):
            raise ValueError("Each outcome but the last needs an `up_to`, above the one before.")
        if len({band.key for band in self.outcomes}) < len(self.outcomes):
            raise ValueError("Two outcomes have the same `key`.")
        return self

    @model_validator(mode="after")
    def _names_its_own_parts(self) -> Self:
        occasions = {key for band in self.outcomes for key in band.by_occasion}
        occasions |= {natural.occasion for natural in self.naturals if natural.occasion}
        outcomes = {natural.outcome for natural in self.naturals if natural.outcome}
        for unknown, what in (
            (occasions - self.occasions.keys(), "is not one of its `occasions`"),
            (outcomes - {band.key for band in self.outcomes}, "is not one of its `outcomes`"),
            (set(self.kinds) - KINDS.keys(), "is not a kind of retainer"),
            (OPTIONS & self.contexts.keys(), "is an option of checks, so not for a circumstance"),
        ):
            if unknown:
                raise ValueError(f"“{min(unknown)}” {what}.")
        dice = parse_dice(self.dice)
        for natural in self.naturals:
            if not len(dice) <= natural.roll <= sum(die.sides for die in dice):
                raise ValueError(f"{self.dice} can’t roll a natural {natural.roll}.")
        return self
