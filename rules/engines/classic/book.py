"""The schema of a classic game's data file."""

from typing import Self

from pydantic import Field, PositiveInt, model_validator

from rules.capabilities.hiring import ClockRule
from rules.engines.classic.schema.checks import ClassicCheckRule
from rules.engines.classic.schema.classes import ClassicClass
from rules.engines.classic.schema.combat import CombatRules
from rules.engines.classic.schema.experience import ExperienceRules
from rules.engines.classic.schema.fields import AbilityRules
from rules.engines.classic.schema.hiring import MarkRule
from rules.engines.classic.schema.leadership import LeadershipRules
from rules.engines.classic.schema.recruiting import ApplicantRules, MercenaryRule
from rules.engines.classic.schema.scores import ClassicTrack
from rules.system import GameBook, Switch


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
