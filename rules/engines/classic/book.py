"""The schema of a classic game's data file."""

from fractions import Fraction
from typing import Annotated, Literal, Self

from pydantic import Field, PositiveInt, model_validator

from rules.capabilities.hiring import ClockRule
from rules.capabilities.recruiting import CandidateSource
from rules.checks import Tone
from rules.dice import NOTATION
from rules.effects import Effect
from rules.field_specs import Sheet
from rules.frozen_model import FrozenModel
from rules.steps import Steps
from rules.system import GameBook, Switch
from rules.tracks import Track
from rules.xp import Method

Ability = Literal["str", "int", "wis", "dex", "con", "cha"]
Notation = Annotated[str, Field(pattern=NOTATION)]


class AbilityRules(FrozenModel):
    """How abilities are written. Without `modifiers`, the number is itself the modifier."""

    least: int
    most: int
    default: int
    modifiers: Steps[int] | None = None
    from_3d6: Steps[int] | None = None


class LeadershipRules(FrozenModel):
    """What an employer's CHA and level allow. The tables are read by CHA."""

    reaction: Steps[int]
    capacity: Steps[int]
    capacity_adds_proficiency: bool = False
    has_reputation: bool = False
    levels_below: int = 0
    junior_share: Fraction
    equal_share: Fraction
    from_cut: bool = False


class ClassicTrack(Track):
    """A score, with the value at which it starts."""

    start: Steps[int]


class CheckCircumstance(FrozenModel):
    """A circumstance that the GM ticks, or one with a `range` to choose from.

    It applies by itself while the retainer has an open ruling whose topic is its `mood`.
    """

    label: str
    value: int = 0
    range: dict[int, str] = Field(default_factory=dict)
    mood: str = ""


class OutcomeBand(FrozenModel):
    """A band of totals that ends at `up_to`. The last band has no end."""

    key: str
    label: str
    tone: Tone = "plain"
    up_to: int | None = None
    effects: tuple[Effect, ...] = ()
    by_occasion: dict[str, tuple[Effect, ...]] = Field(default_factory=dict)
    if_hesitant: tuple[Effect, ...] | None = None


class ClassicCheckRule(FrozenModel):
    """The dice, modifiers and outcomes of one check.

    `adds` lists tracks, and the employer's "cha" or "reputation". A roll-under check has two
    outcomes, the pass first, and its modifiers raise the target. It always fails with a score of
    `hopeless_at`, and always passes with `fearless_at`.
    """

    label: str
    hint: str = ""
    track: str = "loyalty"
    dice: Notation = "2d6"
    roll_under: bool = False
    base: int = 0
    adds: tuple[str, ...] = ()
    in_battle: bool = False
    enough_passes: PositiveInt | None = None
    hopeless_at: int | None = None
    fearless_at: int | None = None
    edge_for_generous_terms: bool = False
    occasions: dict[str, str] = Field(default_factory=dict)
    contexts: dict[str, CheckCircumstance] = Field(default_factory=dict)
    outcomes: tuple[OutcomeBand, ...] = Field(min_length=2)


class MarkRule(FrozenModel):
    """What each mark of one cause does to hiring in a place, and the worst they can add up to."""

    label: str
    each: int = -1
    floor: int | None = None


class Armour(FrozenModel):
    """A kind of armour, with its AC and its limit on DEX."""

    label: str
    ac: int
    most_dex: int | None = None
    ignores_dex: bool = False


class Kit(FrozenModel):
    """The equipment that an applicant arrives with."""

    armour: str = "none"
    shield: bool = False
    damage: str
    missile: bool = False
    gear: str


class XpBonus(FrozenModel):
    """A percentage of extra XP, for abilities that reach the given scores."""

    percent: int
    needs: dict[Ability, int]

    def is_met_by(self, sheet: Sheet) -> bool:
        return all(sheet[ability] >= least for ability, least in self.needs.items())


class ClassicClass(FrozenModel):
    """A character class. `attack` is an ascending bonus; `xp` starts with level 2."""

    label: str
    hit_die: PositiveInt
    primes: tuple[Ability, ...] = ()
    needs: dict[Ability, int] = Field(default_factory=dict)
    ancestry: str = "human"
    xp: tuple[PositiveInt, ...] = ()
    xp_bonuses: tuple[XpBonus, ...] = ()
    """In place of the usual table by prime score."""
    flat_hp: int | None = None
    attack: Steps[int]
    saves: Steps[tuple[int, ...]] | None = None
    proficient: tuple[Ability, ...] = ()
    kits: tuple[Kit, ...] = ()


class CombatRules(FrozenModel):
    """Armour, saves and hit dice. AC is stored ascending, and `descending` shows it the old way."""

    descending: bool = False
    proficiency: Steps[int] = {0: 0}
    saves: tuple[str, ...] = ()
    full_first_die: bool = False
    last_hit_die: int | None = None
    armour: dict[str, Armour]


class ClassicSource(CandidateSource):
    """A way to look for candidates, with the levels that it finds."""

    levels: tuple[PositiveInt, ...] = Field(min_length=1)
    """The relative odds of level 0, 1, 2 and so on."""


class ApplicantRules(FrozenModel):
    """How many applicants a search finds, and what they ask for."""

    dice: Notation
    large_town_times: PositiveInt = 2
    demihuman_one_in: PositiveInt | None = None
    per: Literal["day", "week", "month"] = "day"
    wage: Steps[int]
    """By level."""
    wage_is_usual: bool = False
    """Whether the book sets that wage for every retainer, and not only for those who apply."""
    competition: Steps[int] = {1: 100}
    """The percentage of that wage, by the number who apply."""
    sources: dict[str, ClassicSource]


class ExperienceRules(FrozenModel):
    """How XP is divided, and who earns it."""

    method: Method
    one_level_at_a_time: bool = False
    prime_bonus: Steps[int] = {0: 0}
    for_retainers: bool = True
    after_adventure: str | None = None
    """The key of the check that ends an expedition."""
    occasion: str | None = None


class MercenaryRule(FrozenModel):
    """A mercenary on the price list. `ac` is descending, and `monthly` is the wage by ancestry."""

    ac: int
    morale: int
    monthly: dict[str, int]


class ClassicBook(GameBook):
    """The whole data file.

    The switches wergild, reputation_clock, generous_terms and xp_growth turn those rules on.
    """

    upkeep: int = 0
    switches: dict[str, Switch] = Field(default_factory=dict)
    stand_ins: dict[str, str] = Field(default_factory=dict)
    edge_die: PositiveInt | None = None
    abilities: AbilityRules
    leadership: LeadershipRules
    tracks: dict[str, ClassicTrack]
    hiring: ClassicCheckRule
    checks: dict[str, ClassicCheckRule]
    marks: dict[str, MarkRule]
    wergild_per_level: int | None = None
    reputation_clock: ClockRule | None = None
    experience: ExperienceRules
    mercenaries: dict[str, MercenaryRule] = Field(default_factory=dict)
    specialists: dict[str, int] = Field(default_factory=dict)
    applicants: ApplicantRules
    combat: CombatRules
    classes: dict[str, ClassicClass]
    """The first is for those who have no class, at level 0."""

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        if not (self.abilities.modifiers or self.abilities.from_3d6):
            raise ValueError("Abilities that are modifiers need `from_3d6`, to roll candidates by.")
        for key, check in self.checks.items():
            if check.track not in self.tracks:
                raise ValueError(f"The {key} check needs the `track` of one of the scores.")
        if len(self.classes) < 2:
            raise ValueError("There must be a class besides the one for those who have none.")
        return self
