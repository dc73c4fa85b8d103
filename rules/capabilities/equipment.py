"""What a game sells, what wearing and wielding do, and how much anyone can carry."""

from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from rules.field_specs import Sheet
from rules.items import Stack, Traits, counted, parts_for
from rules.wording import fold_for_search


class Creature(NamedTuple):
    """An animal or a vehicle that is for sale. Once bought, it is a retainer of this `kind`."""

    kind: str
    sheet: Sheet
    upkeep: int = 0
    scores: Mapping[str, int] = {}
    """Its starting scores, if not the usual ones."""


class Ware(NamedTuple):
    """A line of a price list. One purchase brings all of its `stacks`, and any `creature`."""

    name: str
    price: int
    stacks: tuple[Stack, ...] = ()
    creature: Creature | None = None
    heading: str = ""
    """The part of the list that it stands in: "Weapons", "Kits"."""


class Carrier(NamedTuple):
    """Whoever bears a load: a retainer of some `kind`, or with none a character."""

    sheet: Sheet
    kind: str = ""
    heads: int = 1
    name: str = ""
    """It may say what an animal is, where the sheet doesn't."""


class Load(NamedTuple):
    """What one head carries and how far it moves, in the game's units and in words."""

    carried: Fraction
    limit: Fraction | None
    movement: int | None
    """None in a game that gives no rate."""
    shown: str
    """Such as "640 cn", or "7 of 10 slots"."""
    movement_shown: str = ""
    overload: str = ""
    """What follows from carrying too much, if they do: "can’t move"."""
    miles: int | None = None
    """Of a day's march, in a game that says."""


class Equipment:
    """As it stands, that of a game with no price list: anything can be typed, and does nothing."""

    wares: Sequence[Ware] = ()
    unit = ""
    """What weights are in: "cn", "lb" or "slots". It is empty where loads are not counted."""
    armours: Sequence[tuple[str, str]] = ()
    """The keys and labels that an item's `armour` can have."""
    turns_an_hour = 0
    """It is 0 where the game doesn't say how long a turn is."""

    @cached_property
    def _by_name(self) -> dict[str, Ware]:
        return {fold_for_search(ware.name): ware for ware in self.wares}

    def find(self, name: str) -> Ware | None:
        """The line of the price list with this name, in any case."""
        return self._by_name.get(fold_for_search(" ".join(name.split())))

    def read(self, text: str, heads: int = 1) -> list[Stack]:
        """A typed list as items, with no word lost. For a group it says what each of them has."""
        return [
            self.identified(counted(part)).times(times) for part, times in parts_for(text, heads)
        ]

    def identified(self, stack: Stack) -> Stack:
        """One of an unknown sort, given the traits and weight that its name has on the price list.

        Its name and number stay, and so does a weight that it has already.
        """
        return stack

    def coins(self, code: str, number: int) -> Stack:
        """Some of one of the game's coins, as something to carry."""
        return Stack(code, number, traits=Traits(sort="treasure", coin=code))

    def burns(self, lamp: Stack, fuel: Stack) -> bool:
        """Whether one of `fuel` keeps the lamp alight, for the turns of its `light`."""
        return fold_for_search(fuel.name) == fold_for_search(lamp.traits.fuel)

    def as_creature(self, carrier: Carrier, stated: Collection[str] = ()) -> Creature:
        """A newcomer, with the figures of the listed animal or vehicle that they are, if any.

        They go in each field that has its usual value, and whose key is not `stated`.
        """
        return Creature(carrier.kind, carrier.sheet)

    def can_use(self, stack: Stack) -> bool:
        """Whether it can be worn or wielded."""
        return stack.traits.sort in ("weapon", "armour", "shield")

    def suits(self, carrier: Carrier, stack: Stack) -> bool:
        """Whether it does anything for them: an animal has only barding, and a cart nothing."""
        is_barding = stack.traits.worn_on == "animal"
        is_for_them = carrier.kind != "vehicle" and is_barding == (carrier.kind == "animal")
        return self.can_use(stack) and is_for_them

    def clash(self, one: Stack, other: Stack) -> bool:
        """Whether taking up one means putting the other away."""
        sorts = {one.traits.sort, other.traits.sort}
        has_no_hand_free = 2 in (one.traits.hands, other.traits.hands)
        if len(sorts) == 1:
            return one.traits.worn_on == other.traits.worn_on
        return sorts == {"weapon", "shield"} and has_no_hand_free

    def has_place_for(self, carrier: Carrier, in_use: Sequence[Stack], new: Stack) -> bool:
        """Whether something that is bought is worn or wielded at once."""
        return self.suits(carrier, new) and not any(self.clash(new, each) for each in in_use)

    def sheet_with(
        self, carrier: Carrier, before: Sequence[Stack], after: Sequence[Stack]
    ) -> Sheet:
        """A retainer's sheet, once what is in use has gone from `before` to `after`.

        Only what has changed is set, so that whatever else the GM typed on the sheet stands.
        """
        return carrier.sheet

    def outfit(
        self, carrier: Carrier, stacks: Sequence[Stack], stated: Collection[str] = ()
    ) -> tuple[Sheet, list[Stack]]:
        """A newcomer's sheet and things, made to agree.

        What the sheet says stands, and picks what is in use. A field that has its usual value,
        and whose key is not `stated`, follows the first thing that can set it.
        """
        return carrier.sheet, list(stacks)

    def load(self, carrier: Carrier, stacks: Sequence[Stack]) -> Load | None:
        """None where loads are not counted. A group shares its `stacks` among its heads."""
        return None
