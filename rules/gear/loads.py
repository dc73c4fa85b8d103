"""What a load comes to, and how far its bearer moves."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from rules.capabilities.equipment import Load
from rules.gear.schema import Animal, EquipmentRules, LoadBand, LoadRules, Vehicle
from rules.items import Stack


class Build(NamedTuple):
    """What a person's limits and rates depend on. `armour` is a key of the game's armours."""

    score: int = 0
    is_small: bool = False
    is_character: bool = False
    armour: str = ""
    has_magic_armour: bool = False


def show_weight(weight: Fraction) -> str:
    """Rounded up to a tenth, so that a load which is over a limit never looks to be at it."""
    return f"{ceil(weight * 10) / 10:,.1f}".removesuffix(".0")


class Loads:
    """Weighs by one set of rules."""

    def __init__(self, equipment: EquipmentRules, rules: LoadRules) -> None:
        self.equipment, self.rules = equipment, rules

    def carried(self, stacks: Sequence[Stack], heads: int) -> Fraction:
        """By each head. Coins of every sort go in one purse."""
        equipment, rules = self.equipment, self.rules
        things = [
            stack
            for stack in stacks
            if stack.number
            and not (stack.traits.coin or stack.traits.petty)
            and (stack.traits.sort == "treasure" or not rules.only_treasure)
        ]
        weights = [self._share_of(stack, heads) for stack in things]
        if equipment.coins:
            coins = Fraction(sum(stack.number for stack in stacks if stack.traits.coin), heads)
            weights.append(max(coins - equipment.free_coins, Fraction()) / equipment.coins)
        if any(not each.weight and each.traits.sort in ("gear", "unknown") for each in things):
            weights.append(Fraction(rules.any_gear))
        return Fraction(sum(map(ceil, weights)) if equipment.in_slots else sum(weights))

    def _share_of(self, stack: Stack, heads: int) -> Fraction:
        each = Fraction(stack.number, heads)
        if not stack.weight and stack.traits.sort in ("unknown", "treasure"):
            return self.equipment.unlisted * min(each, Fraction(1))
        return stack.weight * each

    def of_person(self, carried: Fraction, build: Build) -> Load:
        rules = self.rules
        if not rules.bands:
            return self.without_limit(carried)
        more = rules.characters_add if build.is_character else 0
        reaches = [(rules.reach(b, build.score, build.is_small) + more, b) for b in rules.bands]
        limit = max(reach for reach, _ in reaches)
        band = next((band for reach, band in reaches if carried <= reach), None)
        is_over = band is None or (rules.when_full and carried == limit)
        stopped = None if rules.bands[0].move is None else 0
        movement = self._rate(band, build) if band else stopped
        return self._load(carried, limit, movement, rules.overload if is_over else "")

    def _rate(self, band: LoadBand, build: Build) -> int | None:
        rules = self.rules
        burden = 2 if build.armour in rules.heavy_armour else build.armour in rules.light_armour
        if burden and rules.magic_is_lighter and build.has_magic_armour:
            burden -= 1
        rates = (band.move, band.in_light, band.in_heavy)[: burden + 1]
        return next((rate for rate in reversed(rates) if rate is not None), None)

    def of_creature(self, carried: Fraction, creature: Vehicle) -> Load:
        limit, move = max(creature.carries, creature.at_most), creature.move or None
        if not limit:
            return self._load(carried, None, move)
        if carried > limit:
            return self._load(carried, limit, move and 0, "can’t move")
        if carried <= creature.carries:
            return self._load(carried, limit, move)
        if isinstance(creature, Animal):
            return self._load(carried, limit, move and move // 2)
        return self._load(carried, limit, move, "needs twice the team")

    def without_limit(self, carried: Fraction) -> Load:
        return self._load(carried, None, None)

    def _load(
        self, carried: Fraction, limit: int | None, movement: int | None, overload: str = ""
    ) -> Load:
        """Where there is no rate to show how near the limit is, the limit itself is shown."""
        out_of = f" of {limit:,}" if limit is not None and movement is None else ""
        to_a_mile = self.equipment.feet_to_a_mile
        return Load(
            carried=carried,
            limit=None if limit is None else Fraction(limit),
            movement=movement,
            shown=f"{show_weight(carried)}{out_of} {self.equipment.unit}",
            movement_shown="" if movement is None else f"{movement:,}′",
            overload=overload,
            miles=movement // to_a_mile if movement is not None and to_a_mile else None,
        )
