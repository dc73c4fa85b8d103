"""The equipment of a game that has a price list, whatever its sheets are like."""

import re
from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache

from rules import limits
from rules.capabilities.equipment import Carrier, Creature, Equipment, Load, Ware
from rules.capabilities.sheets import Sheets
from rules.field_specs import Sheet
from rules.gear.loads import Build, Loads
from rules.gear.names import NAMES_KEPT, Names, describe, key_of, plural, split_number
from rules.gear.schema import (
    Animal,
    Bundle,
    EquipmentRules,
    Goods,
    PriceLine,
    Protection,
    Vehicle,
    Weapon,
)
from rules.items import Stack, Traits, counted, parts_for
from rules.kinds import NOT_PEOPLE
from rules.money import Coin, Coinage

LOADS_OFF = "no_loads"
"""The key of the switch that stops loads being counted."""
Thing = Goods | Weapon | Protection


class PriceList(Equipment):
    """An engine's subclass says what wearing does to its sheets, and what a person can carry."""

    def __init__(
        self,
        rules: EquipmentRules,
        coinage: Coinage,
        sheets: Sheets,
        switched_on: Collection[str] = (),
    ) -> None:
        self.rules, self.coinage, self.sheets = rules, coinage, sheets
        self.unit = "" if LOADS_OFF in switched_on else rules.unit
        self.turns_an_hour = rules.turns_an_hour
        is_other = rules.other_switch in switched_on
        self.loads = Loads(rules, rules.other_loads if is_other else rules.loads)
        self._one_called = lru_cache(NAMES_KEPT)(self._read_name)

    @cached_property
    def wares(self) -> Sequence[Ware]:  # type: ignore[override]
        return tuple(map(self._ware, self.rules.lines))

    @cached_property
    def _ware_names(self) -> Names[Ware]:
        pairs = zip(self.wares, self.rules.lines, strict=True)
        return Names((ware, line.label, line.also) for ware, line in pairs)

    @cached_property
    def _things(self) -> Names[Thing]:
        things: tuple[Thing, ...] = (*self.rules.weapons, *self.rules.armour, *self.rules.gear)
        return Names((each, each.label, each.also) for each in things)

    @cached_property
    def _treasures(self) -> Names[Stack]:
        traits = Traits(sort="treasure")
        weights = self.rules.treasure.items()
        return Names((Stack(name, 1, weight, traits), name, ()) for name, weight in weights)

    @cached_property
    def _vehicles(self) -> Names[Vehicle]:
        return Names((each, each.label, each.also) for each in self.rules.vehicles)

    def _ware(self, line: PriceLine) -> Ware:
        name, price = line.label, line.price
        if isinstance(line, Bundle):
            return Ware(name, price, tuple(self.read(line.gear)), heading="Kits")
        if isinstance(line, Vehicle):
            heading = "Animals" if isinstance(line, Animal) else "Vehicles"
            return Ware(name, price, creature=self._creature(line), heading=heading)
        assert isinstance(line, Thing)
        if not isinstance(line, Goods):
            heading = "Weapons" if isinstance(line, Weapon) else "Armour"
            return Ware(name, price, (_one_of(line),), heading=heading)
        if line.number > 1:
            amount = f"{line.number * line.food} days" if line.food else line.number
            name = f"{plural(name)} ({amount})"
        return Ware(name, price, (_one_of(line).times(line.number),), heading="Gear")

    def find(self, name: str) -> Ware | None:
        return super().find(name) or self._ware_names.get(name)

    def read(self, text: str, heads: int = 1) -> list[Stack]:
        parts = parts_for(text, heads)
        return [self.identified(self._counted(part)).times(times) for part, times in parts]

    def _counted(self, part: str) -> Stack:
        """A number in words or in brackets is taken for a count only of something listed."""
        stack = counted(part)
        number, rest = split_number(stack.name)
        is_listed = number > 1 and (one := self._one_called(stack.name)) and not one.traits.coin
        if stack.number in (1, number) and is_listed and describe(stack.name).number == number:
            return Stack(rest, number)
        return stack

    def identified(self, stack: Stack) -> Stack:
        sort = stack.traits.sort
        if sort == "treasure" and not (stack.weight or stack.traits.coin):
            listed = self._treasure(stack.name)
            return stack._replace(weight=listed.weight) if listed else stack
        if sort != "unknown" or not (one := self._one_called(stack.name)):
            return stack
        traits = one.traits.model_copy(update=stack.traits.as_json())
        return stack._replace(weight=stack.weight or one.weight, traits=traits)

    def _read_name(self, name: str) -> Stack | None:
        """What one of something by this name is, which may be a week's food or six torches."""
        if coin := next((c for c in self.coinage.coins if key_of(name) in _coin_keys(c)), None):
            return self.coins(coin.code, 1)
        if thing := self._things.get(name):
            return _one_of(thing)
        said = describe(name)
        thing = self._things.described(said.name)
        if not thing and isinstance(named := self._things.described(said.head), Weapon):
            thing = named
        if not thing:
            return None if said.days else self._treasure(name)
        one = _one_of(thing)
        traits, number = one.traits, Fraction(said.number)
        if said.days and not traits.food:
            return None
        if said.days:
            number *= Fraction(said.days, traits.food)
        lasting = {"food": traits.food, "light": 0 if traits.fuel else traits.light}
        changes = {k: min(int(n * number), limits.ITEM_COUNT) for k, n in lasting.items() if n}
        changes["bonus"] = said.bonus
        return Stack(name, 1, one.weight * number, traits.model_copy(update=changes))

    def _treasure(self, name: str) -> Stack | None:
        return self._treasures.described(describe(name).head)

    def coins(self, code: str, number: int) -> Stack:
        worth = self.coinage.worth_of(code) or 0
        weight = Fraction(1, self.rules.coins) if self.rules.coins else Fraction()
        return Stack(code, number, weight, Traits(sort="treasure", coin=code, worth=worth))

    def burns(self, lamp: Stack, fuel: Stack) -> bool:
        wanted = self._things.get(lamp.traits.fuel)
        is_listed = wanted and wanted is self._things.described(describe(fuel.name).name)
        return bool(is_listed) or super().burns(lamp, fuel)

    def as_creature(self, carrier: Carrier, stated: Collection[str] = ()) -> Creature:
        if not (listed := self.listed_as(carrier)):
            return super().as_creature(carrier, stated)
        fields, sheet = self.sheets.retainer_layout.by_key, carrier.sheet
        own = {k: v for k, v in sheet.items() if k in stated or v not in ("", fields[k].default)}
        return listed._replace(sheet=sheet | listed.sheet | own)

    def listed_as(self, carrier: Carrier) -> Creature | None:
        line = self._line_of(carrier)
        return self._creature(line) if line else None

    def _line_of(self, carrier: Carrier) -> Vehicle | None:
        """By its trade, or with none by its name."""
        if carrier.kind not in NOT_PEOPLE:
            return None
        listed = self.rules.animal_names if carrier.kind == "animal" else self._vehicles
        said = carrier.sheet.get(self._title_key) or carrier.name
        return next(filter(None, (listed.described(part) for part in _parts(said))), None)

    def _creature(self, line: Vehicle) -> Creature:
        layout = self.sheets.retainer_layout
        sheet = {self._title_key: line.label} | self.figures_of(line)
        if full := layout.full_hp_field:
            sheet[full.key] = min(line.hit_points, full.most)
        fields = layout.by_key
        fitting = {k: v for k, v in sheet.items() if k in fields and not fields[k].fault(v)}
        if not isinstance(line, Animal):
            return Creature("vehicle", fitting)
        score = self.rules.morale_score
        scores = {score: line.morale} if score and line.morale is not None else {}
        return Creature("animal", fitting, scores=scores)

    @property
    def _title_key(self) -> str:
        layout = self.sheets.retainer_layout
        return (layout.trade_field or layout.class_field).key

    def figures_of(self, line: Vehicle) -> Sheet:
        """What a creature's sheet has besides its name and hit points."""
        return {}

    def build_of(self, carrier: Carrier, stacks: Sequence[Stack]) -> Build:
        return Build(is_character=not carrier.kind)

    def load(self, carrier: Carrier, stacks: Sequence[Stack]) -> Load | None:
        if not self.unit:
            return None
        carried = self.loads.carried(stacks, max(carrier.heads, 1))
        if carrier.kind not in NOT_PEOPLE:
            return self.loads.of_person(carried, self.build_of(carrier, stacks))
        line = self._line_of(carrier)
        return self.loads.of_creature(carried, line) if line else self.loads.without_limit(carried)


def _one_of(thing: Thing) -> Stack:
    number = thing.number if isinstance(thing, Goods) else 1
    return Stack(thing.label, 1, thing.weight / number, thing.traits)


def _coin_keys(coin: Coin) -> set[str]:
    return {key_of(name) for name in (coin.code, f"{coin.name} pieces", f"{coin.name} coins")}


def _parts(name: str) -> Iterator[str]:
    """The whole, and what "Bess the mule", "Bess (mule)" or "Mule 2" says that she is."""
    yield name
    yield from (part.strip(" )#0123456789") for part in re.split(r"[(,]| the ", name))
