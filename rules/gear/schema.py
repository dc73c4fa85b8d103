"""The `[equipment]` block of a game's file. Weights are in the unit of its loads."""

from collections.abc import Collection, Iterator
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import Field, NonNegativeInt, PositiveInt, model_validator

from rules import limits
from rules.frozen_model import FrozenModel
from rules.gear.names import Names
from rules.items import Traits, Word, WornOn
from rules.steps import look_up

Weight = Annotated[Fraction, Field(ge=0, le=limits.ITEM_COUNT)]
Count = Annotated[int, Field(ge=0, le=limits.ITEM_COUNT)]


class PriceLine(FrozenModel):
    """A line of the price list. `also` holds other names by which it is known when typed."""

    label: Word
    also: tuple[str, ...] = ()
    price: NonNegativeInt


class Goods(PriceLine):
    """Something to carry. The price and the weight are those of `number` of them."""

    number: PositiveInt = 1
    weight: Weight = Fraction()
    petty: bool = False
    light: Count = 0
    fuel: Word = ""
    food: Count = 0

    @property
    def traits(self) -> Traits:
        return Traits(
            sort="gear", petty=self.petty, light=self.light, fuel=self.fuel, food=self.food
        )


class Weapon(PriceLine):
    """Something to wield."""

    weight: Weight = Fraction()
    damage: Word = ""
    two_handed: bool = False
    missile: bool = False

    @property
    def traits(self) -> Traits:
        hands = 2 if self.two_handed else 1
        return Traits(sort="weapon", damage=self.damage, hands=hands, missile=self.missile)


class Protection(PriceLine):
    """Something to wear. It is one of the game's armours, or `adds` to the figure, or both."""

    weight: Weight = Fraction()
    worn_on: WornOn | Literal["shield"] = "body"
    armour: Word = ""
    adds: int = Field(0, ge=0, le=20)

    @property
    def traits(self) -> Traits:
        if self.worn_on == "shield":
            return Traits(sort="shield", hands=1, adds=self.adds)
        return Traits(sort="armour", worn_on=self.worn_on, armour=self.armour, adds=self.adds)


class Bundle(PriceLine):
    """A kit: several things at one price, listed as they would be typed."""

    gear: str


class Vehicle(PriceLine):
    """It `carries` so much at its `move`, and up to `at_most` with more to pull it."""

    carries: Count = 0
    at_most: Count = 0
    move: Count = 0
    hit_points: int = Field(10, ge=1, le=limits.HIT_POINTS)


class Animal(Vehicle):
    """Past what it `carries`, it goes at half speed.

    `ac` is how much better its AC is than bare skin's, and `attack` is its bonus to hit.
    """

    ac: int = Field(0, ge=-10, le=20)
    attack: int = 0
    damage: Word = ""
    attacks: Word = ""
    saves: tuple[int, ...] = ()
    morale: int | None = None


class LoadBand(FrozenModel):
    """A load, and how far someone moves with it.

    It reaches `up_to`, plus `per_point` for each point of the attribute, plus what `by_score`
    gives for it. Small folk use `for_small`. A rate that is left out is the lighter armour's.
    """

    up_to: Count = 0
    per_point: Count = 0
    by_score: dict[int, int] = Field(default_factory=dict)
    for_small: dict[int, int] = Field(default_factory=dict)
    move: Count | None = None
    in_light: Count | None = None
    in_heavy: Count | None = None


class LoadRules(FrozenModel):
    """One way of counting loads. With no `bands`, people have no limit and no rate."""

    bands: tuple[LoadBand, ...] = ()
    """From the lightest."""
    attribute: str = ""
    allowance: dict[int, int] = Field(default_factory=dict)
    """By the attribute's score, what is added to every band."""
    characters_add: Count = 0
    """How much more a player's character carries than a retainer."""
    small_folk: str = ""
    """The ancestry that uses `for_small`."""
    only_treasure: bool = False
    any_gear: Count = 0
    """What all the gear that has no weight of its own comes to, if there is any."""
    light_armour: tuple[str, ...] = ()
    heavy_armour: tuple[str, ...] = ()
    magic_is_lighter: bool = False
    overload: Word = "can’t move"
    when_full: bool = False
    """Whether the `overload` begins at the limit, and not past it."""

    def reach(self, band: LoadBand, score: int, is_small: bool = False) -> int:
        tables = (self.allowance, (is_small and band.for_small) or band.by_score)
        added = sum(look_up(table, score) for table in tables if table)
        return max(band.up_to + band.per_point * score + added, 0)


class EquipmentRules(FrozenModel):
    """The whole block. With no `unit`, loads are not counted."""

    weapons: tuple[Weapon, ...] = ()
    armour: tuple[Protection, ...] = ()
    gear: tuple[Goods, ...] = ()
    kits: tuple[Bundle, ...] = ()
    animals: tuple[Animal, ...] = ()
    vehicles: tuple[Vehicle, ...] = ()
    treasure: dict[str, Weight] = Field(default_factory=dict)
    """The weights of what is found and not sold."""
    armour_field: str = ""
    """The number on the sheet that armour adds to, in a game with no AC."""
    morale_score: str = ""
    """The score that starts at an animal's morale."""

    unit: Word = ""
    in_slots: bool = False
    """Whether each stack takes a whole number of units."""
    unlisted: Weight = Fraction()
    """The weight of a stack that nobody has weighed."""
    coins: Count = 0
    """How many make one unit. With 0 they weigh nothing."""
    free_coins: Count = 0
    loads: LoadRules = Field(default_factory=LoadRules)
    other_loads: LoadRules = Field(default_factory=LoadRules)
    other_switch: str = ""
    """The switch that puts `other_loads` in force."""
    feet_to_a_mile: Count = 0
    """A rate, divided by this, is the miles of a day's march."""

    turns_an_hour: int = Field(0, ge=0, le=3_600)
    """It is 0 in a game that doesn't say how long a turn is."""

    @property
    def lines(self) -> Iterator[PriceLine]:
        for part in (self.weapons, self.armour, self.gear, self.kits, self.animals, self.vehicles):
            yield from part

    @cached_property
    def animal_names(self) -> Names[Animal]:
        return Names((each, each.label, each.also) for each in self.animals)

    def faults(
        self,
        armours: Collection[str],
        attributes: Collection[str],
        numbers: Collection[str],
        scores: Collection[str],
    ) -> Iterator[tuple[str, str]]:
        """Each key that names something which the rest of the game lacks, and the reason."""
        named = [
            ("armour_field", "number", [self.armour_field], numbers),
            ("morale_score", "score", [self.morale_score], scores),
            ("armour", "armour", [each.armour for each in self.armour], armours),
        ]
        for key, loads in (("loads", self.loads), ("other_loads", self.other_loads)):
            named.append((key, "attribute", [loads.attribute], attributes))
            named.append((key, "armour", [*loads.light_armour, *loads.heavy_armour], armours))
        for key, what, names, known in named:
            for name in names:
                if name and name not in known:
                    yield f"equipment.{key}", f"Retainers have no {what} “{name}”."

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        seen = set()
        for line in self.lines:
            if line.label.casefold() in seen:
                raise ValueError(f"“{line.label}” is on the price list twice.")
            seen.add(line.label.casefold())
        goods = Names((each, each.label, each.also) for each in self.gear)
        for each in self.gear:
            if each.fuel and not goods.get(each.fuel):
                raise ValueError(f"“{each.label}” burns “{each.fuel}”, which isn’t listed as gear.")
        for bearer in (*self.animals, *self.vehicles):
            if 0 < bearer.at_most < bearer.carries:
                raise ValueError(f"The most that “{bearer.label}” carries is under its usual load.")
        return self
