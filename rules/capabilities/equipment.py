"""What a game sells, what wearing and wielding do, and how much anyone can carry."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from rules.field_specs import Sheet
from rules.items import Stack, counted, parts_for
from rules.wording import fold_for_search


class Creature(NamedTuple):
    """An animal or a vehicle that is for sale. Once bought, it is a retainer of this `kind`."""

    kind: str
    sheet: Sheet
    upkeep: int = 0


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


class Equipment:
    """As it stands, that of a game with no price list: anything can be typed, and does nothing."""

    wares: Sequence[Ware] = ()
    unit = ""
    """What weights are in: "cn", "lb" or "slots". It is empty where loads are not counted."""
    armours: Sequence[tuple[str, str]] = ()
    """The keys and labels that an item's `armour` can have."""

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

    def can_use(self, stack: Stack) -> bool:
        """Whether it can be worn or wielded."""
        return stack.traits.sort in ("weapon", "armour", "shield")

    def clash(self, one: Stack, other: Stack) -> bool:
        """Whether taking up one means putting the other away."""
        sorts = {one.traits.sort, other.traits.sort}
        has_no_hand_free = 2 in (one.traits.hands, other.traits.hands)
        return len(sorts) == 1 or (sorts == {"weapon", "shield"} and has_no_hand_free)

    def has_place_for(self, carrier: Carrier, in_use: Sequence[Stack], new: Stack) -> bool:
        """Whether something that is bought is worn or wielded at once."""
        return self.can_use(new) and not any(self.clash(new, each) for each in in_use)

    def sheet_with(
        self, carrier: Carrier, before: Sequence[Stack], after: Sequence[Stack]
    ) -> Sheet:
        """A retainer's sheet, once what is in use has gone from `before` to `after`.

        Only what has changed is set, so that whatever else the GM typed on the sheet stands.
        """
        return carrier.sheet

    def load(self, carrier: Carrier, stacks: Sequence[Stack]) -> Load | None:
        """None where loads are not counted. A group shares its `stacks` among its heads."""
        return None
