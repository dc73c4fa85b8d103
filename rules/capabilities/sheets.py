"""The sheets of employers and retainers: their fields, and how they read."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from rules.field_specs import FieldSpec, Sheet, fill


class SheetTable(NamedTuple):
    """Labels and their values under one heading, such as "Saves"."""

    heading: str
    pairs: tuple[tuple[str, str], ...]


class Profile(NamedTuple):
    """A sheet summed up for display: "Fighter 2", and "AC 15 · +3 · d8"."""

    title: str
    line: str
    hp_max: int = 0
    progress: str = ""


class Attack(NamedTuple):
    """One attack, counted both ways."""

    bonus: int
    thac0: int


class BasicFigures(NamedTuple):
    """A retainer in the terms of the Basic and Expert rules, which other tools know."""

    class_name: str
    title: str
    level: int
    xp: int
    next_xp: int
    hit_dice: str
    hp_max: int
    abilities: Mapping[str, int]
    attack: int
    """The bonus to hit, before any ability's."""
    damage: str
    """Before any ability's bonus."""
    missile: bool
    saves: Sequence[int]
    ascending_ac: int
    armour: str
    armours: Mapping[str, tuple[str, int]]
    """The label and the ascending AC of each of the game's, by key."""
    shield: bool
    shield_adds: int


class SheetLayout:
    """A sheet's fields by key, and which of them hold the class, level, trade and hit points."""

    def __init__(self, fields: Sequence[FieldSpec]) -> None:
        self.by_key = by_key = {spec.key: spec for spec in fields}
        self.class_field = next(
            by_key[key] for key in ("class", "trade", "role", "concept") if key in by_key
        )
        """The one that says what someone is."""
        self.level_field = by_key.get("level")
        self.trade_field = by_key.get("trade")
        """Free text for someone whom no class describes."""
        self.full_hp_field = by_key.get("hp_max")
        self.damage_field = by_key.get("damage")

    def unlisted_class(self) -> Sheet:
        """The values for a class that the game lacks, if the sheet can say so."""
        return {self.class_field.key: "other"} if "other" in dict(self.class_field.choices) else {}


class ArmourClass(ABC):
    """Armour class, in a game that has it."""

    descends: bool
    pivot: int
    """The sum of the descending and the ascending figure for one AC."""

    @abstractmethod
    def shown(self, sheet: Sheet) -> int:
        """A retainer's AC, counted the way that the campaign counts it."""

    @abstractmethod
    def set_to(self, sheet: Sheet, figures: Sequence[int]) -> Sheet:
        """The sheet, made to show this AC. Two figures are the descending and the ascending."""


class Sheets(ABC):
    """Makes and reads a game's sheets, whose keys only the rules know."""

    employer_fields: tuple[FieldSpec, ...]
    retainer_fields: tuple[FieldSpec, ...]
    hp_label, hp_hint, least_hp = "HP", "", 0
    armour_class: ArmourClass | None = None

    @cached_property
    def employer_layout(self) -> SheetLayout:
        return SheetLayout(self.employer_fields)

    @cached_property
    def retainer_layout(self) -> SheetLayout:
        return SheetLayout(self.retainer_fields)

    def employer_sheet(self, values: Sheet) -> Sheet:
        return fill(self.employer_fields, values)

    def retainer_sheet(self, values: Sheet) -> Sheet:
        return fill(self.retainer_fields, values)

    @abstractmethod
    def employer_profile(self, sheet: Sheet) -> Profile: ...

    @abstractmethod
    def retainer_profile(self, sheet: Sheet, kind: str) -> Profile: ...

    @abstractmethod
    def retainer_tables(self, sheet: Sheet, kind: str) -> list[SheetTable]:
        """The details that a profile leaves out."""

    def level(self, sheet: Sheet) -> int:
        """It is 0 on a sheet that has no levels."""
        return int(sheet.get("level", 0))

    def defences(self, sheet: Sheet) -> list[tuple[str, str]]:
        """The labelled figures that a retainer is attacked against, such as their AC."""
        return []

    def attack(self, sheet: Sheet) -> Attack | None:
        """In a game that works one out from the sheet."""
        return None

    def basic_figures(self, sheet: Sheet, kind: str) -> BasicFigures | None:
        """In a game that has the abilities, saves and armour classes of those rules."""
        return None

    def with_whole_damage(self, sheet: Sheet, damage: str) -> Sheet:
        """The sheet, made to show this damage, which has every bonus in it already."""
        return sheet

    def what_a_sheet_may_hold(self) -> object:
        """While this stays the same, a change of rules leaves every sheet as it is."""
        return self.employer_fields, self.retainer_fields

    def within_the_rules(self, sheet: Sheet) -> Sheet:
        """A retainer's sheet, each of whose values fits its field, less what is not allowed."""
        return sheet

    def one_of(self, sheet: Sheet) -> Sheet:
        """The sheet of one who steps out of a group with this sheet."""
        return sheet

    def with_score(self, sheet: Sheet, track: str, score: int) -> Sheet:
        """A retainer's sheet once one of their scores has moved."""
        return sheet
