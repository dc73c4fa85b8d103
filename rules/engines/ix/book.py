"""The schema of ix.toml."""

from typing import Annotated, Literal

from pydantic import Field, PositiveInt

from rules.capabilities.advancement import Merit
from rules.capabilities.encounters import EncounterRules
from rules.capabilities.recruiting import CandidateSource
from rules.effects import Answer
from rules.frozen_model import FrozenModel
from rules.system import GameBook
from rules.tracks import Track

Characteristic = Literal["might", "agility", "intellect", "savvy", "willpower", "charisma"]
DieKind = Literal["ability", "mastery", "boon", "trial", "crisis", "bane"]
Face = Annotated[str, Field(pattern=r"^([SF+\-]*|Breakthrough|Calamity)$")]


class NarrativeDie(FrozenModel):
    """A kind of die, with the symbols on each face."""

    colour: str
    faces: tuple[Face, ...] = Field(min_length=1)


class Trigger(FrozenModel):
    """An occasion that calls for a check."""

    label: str
    in_combat: bool = False


class IxCircumstance(FrozenModel):
    """A circumstance that adds a Boon die if `dice` is 1, and a Bane die if it is -1."""

    label: str
    dice: int


class IxCheckRule(FrozenModel):
    """One check. `answers` are the GM's choices when it goes badly, and `text` asks for one."""

    label: str
    hint: str
    good: str
    bad: str
    text: str
    triggers: dict[str, Trigger] = Field(default_factory=dict)
    circumstances: dict[str, IxCircumstance] = Field(default_factory=dict)
    answers: tuple[Answer, ...]
    answers_in_combat: tuple[Answer, ...] = ()


class WageTier(FrozenModel):
    """A grade of retainer, with its wage."""

    label: str
    wage: int


class RetainerTemplate(FrozenModel):
    """The starting figures for a grade of retainer.

    `relevant` is how many of the role's characteristics rise to 3. `ranks` go to its skills. In
    `skills`, "combat" and "secondary" stand for the role's weapon skill and its own first.
    """

    label: str
    tier: str
    resistance: int
    wounds: PositiveInt
    characteristics: dict[Characteristic, int] = Field(default_factory=dict)
    relevant: int = 0
    ranks: tuple[int, ...] = ()
    skills: dict[str, int] = Field(default_factory=dict)
    fights: bool = False
    gear: str = ""


class IxRole(FrozenModel):
    """A retainer's job, with its characteristics, skills and gear."""

    label: str
    template: str
    characteristics: tuple[Characteristic, Characteristic]
    skills: tuple[str, str, str]
    combat: str = "Light Melee"
    duties: str
    gear: str


class TraitPackage(FrozenModel):
    """A set of starting values for the traits."""

    label: str
    scores: dict[str, int]
    follower: bool = False


class IxSource(CandidateSource):
    """A way to look for candidates, with the templates that it finds."""

    templates: dict[str, PositiveInt]
    """The relative odds of each."""


class IxBook(GameBook):
    """The whole data file."""

    upkeep: int
    season: PositiveInt
    raise_percent: int
    marks_per_improvement: PositiveInt
    session_xp: int
    stand_ins: dict[str, str]
    hazard_pay: dict[int, str]
    difficulties: dict[int, str]
    dice: dict[DieKind, NarrativeDie]
    encounters: EncounterRules
    tracks: dict[str, Track]
    checks: dict[str, IxCheckRule]
    merits: dict[str, Merit]
    sources: dict[str, IxSource]
    tiers: dict[str, WageTier]
    packages: dict[str, TraitPackage]
    templates: dict[str, RetainerTemplate]
    roles: dict[str, IxRole]
    skills: dict[str, Characteristic]
    """The characteristic that each is usually rolled with."""
