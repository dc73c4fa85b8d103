"""What is worn and wielded, as it shows on a classic sheet."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from math import inf

from rules.capabilities.equipment import Carrier, Load
from rules.engines.classic.combat import plus
from rules.engines.classic.recruiting import ClassicRecruiting
from rules.field_specs import Sheet
from rules.gear.loads import Build
from rules.gear.price_list import PriceList
from rules.gear.schema import Animal, Vehicle
from rules.items import Stack, Traits
from rules.kinds import NOT_PEOPLE

AS_GOOD_AS_ARMOUR = 2
"""A bonus to AC of this much, on someone with no armour, is taken to be armour with no name."""


class ClassicEquipment(PriceList):
    """Armour and a shield set their own fields, and whatever else protects adds to a number."""

    def __init__(self, recruiting: ClassicRecruiting, switched_on: Collection[str]) -> None:
        self.recruiting, sheets = recruiting, recruiting.sheets
        super().__init__(sheets.book.equipment, sheets.book.coinage, sheets, switched_on)
        self.book, self.fields = sheets.book, sheets.retainer_layout.by_key
        self.armours = tuple((key, each.label) for key, each in self.book.combat.armour.items())
        self.bare = next(iter(self.book.combat.armour), "")
        self.figure = self.fields.get(self.rules.armour_field or "ac_bonus")
        """The number that a helmet or a magic bonus adds to."""

    def figures_of(self, line: Vehicle) -> Sheet:
        if not isinstance(line, Animal):
            return {}
        hide = {self.figure.key: line.ac} if self.figure else {}
        return hide | {"damage": line.damage or "0"}

    def build_of(self, carrier: Carrier, stacks: Sequence[Stack]) -> Build:
        """A character's sheet may lack the attribute and the armour."""
        sheet, rules = carrier.sheet, self.loads.rules
        field, worn = (
            self.book.attributes.get(rules.attribute),
            _suit(s for s in stacks if s.in_use),
        )
        character_class = self.book.class_of(sheet)
        ancestry = sheet.get("ancestry") or (character_class.ancestry if character_class else "")
        return Build(
            score=sheet.get(rules.attribute, field.default) if field else 0,
            is_small=bool(ancestry) and str(ancestry).casefold() == rules.small_folk.casefold(),
            is_character=not carrier.kind,
            armour=sheet.get("armour", worn.traits.armour if worn else ""),
            has_magic_armour=bool(worn and worn.traits.bonus > 0),
        )

    def load(self, carrier: Carrier, stacks: Sequence[Stack]) -> Load | None:
        return super().load(carrier, [*stacks, *self._only_on_the_sheet(carrier, stacks)])

    def _only_on_the_sheet(self, carrier: Carrier, stacks: Sequence[Stack]) -> Iterator[Stack]:
        """The armour and the shield that it names, where no item stands for them."""
        if carrier.kind in NOT_PEOPLE:
            return
        armour, held = carrier.sheet.get("armour"), [each for each in stacks if each.number]
        tests: list[Callable[[Traits], bool]] = []
        if armour and not _suit(each for each in held if each.in_use):
            tests.append(lambda traits: traits.armour == armour and traits.worn_on == "body")
        if carrier.sheet.get("shield"):
            tests.append(lambda traits: traits.sort == "shield")
        for is_it in tests:
            line = next((each for each in self.rules.armour if is_it(each.traits)), None)
            if line and not any(is_it(each.traits) for each in held):
                yield Stack(line.label, carrier.heads, line.weight, line.traits)

    def has_place_for(self, carrier: Carrier, in_use: Sequence[Stack], new: Stack) -> bool:
        """What the sheet says counts too, though no item stands for it."""
        sheet, traits = carrier.sheet, new.traits
        if not super().has_place_for(carrier, in_use, new):
            return False
        if _suit([new]):
            is_armoured = sheet.get("armour", self.bare) != self.bare
            return not (is_armoured or self._nameless_armour(carrier, in_use))
        return not (traits.hands == 2 and sheet.get("shield"))

    def _nameless_armour(self, carrier: Carrier, in_use: Sequence[Stack]) -> int:
        """A troop or an imported sheet may give an AC, and not say what is worn."""
        sheet = carrier.sheet
        if not self.figure or carrier.kind in NOT_PEOPLE or _suit(in_use):
            return 0
        own: int = sheet.get(self.figure.key, 0) - self._added(in_use)
        least = 1 if self.rules.armour_field else AS_GOOD_AS_ARMOUR
        return own if own >= least and sheet.get("armour", self.bare) == self.bare else 0

    def _added(self, in_use: Sequence[Stack]) -> int:
        worn = (each.traits for each in in_use if each.traits.sort in ("armour", "shield"))
        return self._within_range(sum(traits.adds + traits.bonus for traits in worn))

    def _within_range(self, number: int) -> int:
        return max(self.figure.least, min(self.figure.most, number)) if self.figure else 0

    def sheet_with(
        self, carrier: Carrier, before: Sequence[Stack], after: Sequence[Stack]
    ) -> Sheet:
        before, after = ([s for s in each if self.suits(carrier, s)] for each in (before, after))
        was, now = self._values(before), self._values(after)
        unequipped = {key: self.fields[key].default for key in was.keys() - now.keys()}
        changed = {key: value for key, value in now.items() if was.get(key) != value}
        sheet: Sheet = carrier.sheet | unequipped | changed
        if "shield" in sheet and any(s.traits.hands == 2 and s not in before for s in after):
            sheet["shield"] = False
        if self.figure and self.figure.key in sheet:
            replaced = self._nameless_armour(carrier, before) if _suit(after) else 0
            change = self._added(after) - self._added(before) - replaced
            sheet[self.figure.key] = self._within_range(sheet[self.figure.key] + change)
        return sheet

    def _values(self, in_use: Sequence[Stack]) -> Sheet:
        """The fields that these things set. One whose armour the game has lost sets none."""
        values: Sheet = {}
        for traits in (each.traits for each in in_use):
            if traits.sort == "shield":
                values["shield"] = True
            elif traits.sort == "armour" and traits.armour:
                values["armour"] = traits.armour
            elif traits.sort == "weapon" and traits.damage:
                values |= {"damage": plus(traits.damage, traits.bonus), "missile": traits.missile}
        fields = self.fields
        return {k: v for k, v in values.items() if k in fields and not fields[k].fault(v)}

    def outfit(
        self, carrier: Carrier, stacks: Sequence[Stack], stated: Collection[str] = ()
    ) -> tuple[Sheet, list[Stack]]:
        sheet = self.sheets.retainer_sheet(carrier.sheet)
        creature = self.listed_as(carrier)
        usual = {key: spec.default for key, spec in self.fields.items()}
        usual |= creature.sheet if creature else {}
        settled = {key for key in self.fields if key in stated or sheet[key] != usual[key]}
        stacks = [*(self._as_tool_of_trade(first, sheet) for first in stacks[:1]), *stacks[1:]]
        figure, chosen = self.figure.key if self.figure else "", list[Stack]()
        room = sheet[figure] - usual[figure] if figure in settled else inf
        for stack in sorted(stacks, key=lambda each: not self._agrees(each, sheet, settled)[0]):
            is_free = not any(self.clash(stack, each) for each in chosen)
            fits = self.suits(carrier, stack) and self._agrees(stack, sheet, settled)[1]
            has_room = not stack.traits.adds or stack.traits.adds <= room
            if is_free and fits and has_room and stack.number >= carrier.heads:
                chosen.append(stack)
                room -= stack.traits.adds
        dressed = self.sheet_with(carrier._replace(sheet=sheet), [], chosen)
        if dressed.get("armour") != sheet.get("armour"):
            settled.discard(figure)
        in_use = {id(each) for each in chosen}
        stacks = [each._replace(in_use=id(each) in in_use) for each in stacks]
        return dressed | {key: sheet[key] for key in settled}, stacks

    def _as_tool_of_trade(self, stack: Stack, sheet: Sheet) -> Stack:
        """An ordinary person fights with an adze or a rolling pin, which no price list has."""
        tool = (stack.name.casefold(), sheet.get("damage"))
        if all((t.weapon.casefold(), t.damage) != tool for t in self.recruiting.tables.trades):
            return stack
        traits = Traits(sort="weapon", damage=tool[1], hands=1, missile=stack.traits.missile)
        return stack._replace(weight=stack.weight or self.rules.unlisted, traits=traits)

    def _agrees(self, stack: Stack, sheet: Sheet, settled: Collection[str]) -> tuple[bool, bool]:
        """Whether the sheet says that it is in use, and whether the sheet allows that it is."""
        values = self._values([stack])
        if stack.traits.hands == 2 and sheet.get("shield"):
            return False, False
        said = [_same(sheet[key], value) for key, value in values.items() if key in settled]
        return bool(said) and all(said), all(said)


def _same(one: object, other: object) -> bool:
    """A sheet may have "1d8" for "d8"."""
    return str(one).removeprefix("1d").lstrip("d") == str(other).removeprefix("1d").lstrip("d")


def _suit(stacks: Iterable[Stack]) -> Stack | None:
    """The one that is armour for the body."""
    worn = (s for s in stacks if s.traits.sort == "armour" and s.traits.worn_on == "body")
    return next((each for each in worn if each.traits.armour or each.traits.adds), None)
