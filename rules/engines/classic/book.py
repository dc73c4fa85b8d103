"""The schema of a classic game's data file."""

from collections.abc import Iterator
from functools import cached_property
from typing import Self

from pydantic import Field, PositiveInt, model_validator

from rules.capabilities.hiring import ClockRule
from rules.engines.classic.schema.checks import ClassicCheckRule
from rules.engines.classic.schema.classes import ClassicClass
from rules.engines.classic.schema.combat import CombatRules
from rules.engines.classic.schema.experience import ExperienceRules
from rules.engines.classic.schema.fields import BUILT_IN_KEYS, AbilityRules, SheetField
from rules.engines.classic.schema.hiring import MarkRule, OfferRules
from rules.engines.classic.schema.leadership import LeadershipRules
from rules.engines.classic.schema.levels import LevelRules
from rules.engines.classic.schema.recruiting import ApplicantRules, MercenaryRule
from rules.engines.classic.schema.rolls import RollRules
from rules.engines.classic.schema.scores import ClassicTrack
from rules.field_specs import Sheet
from rules.gear.schema import Animal
from rules.steps import look_up
from rules.system import GameBook, Switch


class ClassicBook(GameBook):
    """The whole data file.

    The switches wergild, reputation_clock, generous_terms, xp_growth, treasure_xp, prime_bonus
    and high_level_attacks turn those rules on.
    """

    upkeep: int = 0
    switches: dict[str, Switch] = Field(default_factory=dict)
    stand_ins: dict[str, str] = Field(default_factory=dict)
    edge_die: PositiveInt | None = None
    fields: dict[str, SheetField] = Field(default_factory=dict)
    abilities: AbilityRules = Field(default_factory=AbilityRules)
    levels: LevelRules = Field(default_factory=LevelRules)
    leadership: LeadershipRules = Field(default_factory=LeadershipRules)
    tracks: dict[str, ClassicTrack] = Field(default_factory=dict)
    hiring: ClassicCheckRule | None = None
    offers: OfferRules = Field(default_factory=OfferRules)
    checks: dict[str, ClassicCheckRule] = Field(default_factory=dict)
    marks: dict[str, MarkRule] = Field(default_factory=dict)
    wergild_per_level: int | None = None
    reputation_clock: ClockRule | None = None
    experience: ExperienceRules = Field(default_factory=ExperienceRules)
    mercenaries: dict[str, MercenaryRule] = Field(default_factory=dict)
    specialists: dict[str, int] = Field(default_factory=dict)
    applicants: ApplicantRules = Field(default_factory=ApplicantRules)
    combat: CombatRules = Field(default_factory=CombatRules)
    rolls: RollRules = Field(default_factory=RollRules)
    classes: dict[str, ClassicClass] = Field(default_factory=dict)
    """The first is for those who have no class, at level 0."""

    @cached_property
    def attributes(self) -> dict[str, SheetField]:
        """Those of a retainer's sheet."""
        return {k: f for k, f in self.fields.items() if f.type == "attribute" and f.on_retainers}

    def class_of(self, sheet: Sheet) -> ClassicClass | None:
        return self.classes.get(sheet.get("class", ""))

    def animal_of(self, sheet: Sheet) -> Animal | None:
        """The one of the price list that a sheet's trade names, if it has no level."""
        trade, is_levelled = sheet.get("trade"), sheet.get("level", 0) > self.levels.lowest
        return self.equipment.animal_names.described(trade) if trade and not is_levelled else None

    @property
    def has_xp(self) -> bool:
        tables = (self.levels.xp_table, *(each.xp for each in self.classes.values()))
        is_earned = self.experience.is_earned or "treasure_xp" in self.switches
        return is_earned or bool(self.levels.highest and any(tables))

    def xp_table(self, sheet: Sheet) -> tuple[int, ...]:
        """The XP for level 2, 3 and so on. It is empty where levels are set by hand."""
        character_class = self.class_of(sheet)
        if character_class and sheet["class"] == next(iter(self.classes)):
            return ()
        table = (character_class and character_class.xp) or self.levels.xp_table
        return table[: max(self.levels.highest - 1, 0)]

    def modifier(self, sheet: Sheet, attribute: str) -> int:
        """It is 0 where no attribute is named, or the game has no modifiers."""
        if not attribute:
            return 0
        if table := self.fields[attribute].modifiers or self.abilities.modifiers:
            return look_up(table, sheet[attribute])
        return int(sheet[attribute]) if self.abilities.are_modifiers else 0

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        for key, reason in (
            *self._sheet_faults(),
            *self._factor_faults(),
            *self._class_faults(),
            *self._check_faults(),
            *self._equipment_faults(),
            *self.rolls.faults(self.attributes, self.classes),
            *self.applicants.faults(self.fields),
        ):
            raise ValueError(f"{key}: {reason}")
        return self

    def _sheet_faults(self) -> Iterator[tuple[str, str]]:
        for key in self.fields.keys() & {*BUILT_IN_KEYS, *self.tracks}:
            yield f"fields.{key}", "That key is taken by another part of the sheet."
        for use, key in self.abilities.uses.items():
            if key not in self.attributes:
                yield f"abilities.{use}", f"Retainers have no attribute “{key}”."
        if key := self.leadership.attribute:
            field = self.fields.get(key)
            if not (field and field.is_number and field.on_employers):
                yield "leadership.attribute", f"Employers have no number “{key}”."

    def _equipment_faults(self) -> Iterator[tuple[str, str]]:
        numbers = [key for key, f in self.fields.items() if f.type == "number" and f.on_retainers]
        return self.equipment.faults(self.combat.armour, self.attributes, numbers, self.tracks)

    def _check_faults(self) -> Iterator[tuple[str, str]]:
        rules = {f"checks.{key}": rule for key, rule in self.checks.items()}
        for key, rule in (rules | ({"hiring": self.hiring} if self.hiring else {})).items():
            for reason in rule.faults(self.tracks, self.fields, bool(self.levels.highest)):
                yield key, reason
        last = [rule.label for rule in self.checks.values() if "adventure" in rule.called_for]
        if len(last) > 1:
            yield "checks", f"Only one check can end an adventure: {' or '.join(last)}."

    def _factor_faults(self) -> Iterator[tuple[str, str]]:
        texts = {key for key, f in self.fields.items() if f.type == "text" and f.on_employers}
        for key, track in self.tracks.items():
            for name, factor in track.factors.items():
                if factor.follows == "employer" and factor.field not in texts:
                    yield (
                        f"tracks.{key}.factors.{name}",
                        f"Employers have no text “{factor.field}”.",
                    )

    def _class_faults(self) -> Iterator[tuple[str, str]]:
        if len(self.classes) == 1:
            yield "classes", "There must be a class besides the one for those who have none."
        if (key := self.levels.first_class) and key not in self.classes:
            yield "levels.first_class", f"There is no class “{key}”."
        for name, each in self.classes.items():
            for key in sorted(each.attributes_named - self.attributes.keys()):
                yield f"classes.{name}", f"Retainers have no attribute “{key}”."
            rows = each.saves.values() if each.saves and self.combat.saves else ()
            if any(len(row) != len(self.combat.saves) for row in rows):
                yield f"classes.{name}.saves", f"Each row needs {len(self.combat.saves)} numbers."
