"""Light and food on an expedition."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from rules.capabilities.equipment import Equipment
from rules.items import Stack

FAILING = 2
"""A light with this many turns left, or fewer, is failing."""
MOST_LIGHTS = 20
MOST_TURNS = 1_000
"""That pass at once."""


class Light(NamedTuple):
    """A torch or a lamp that is alight, in the hands of the person whose id is `bearer`."""

    bearer: str
    name: str
    left: int
    full: int


def feeding(equipment: Equipment, lit: Light, packed: Iterable[Stack]) -> Callable[[Stack], bool]:
    """A test for what keeps a light burning: its lamp's fuel, or else another such torch."""
    if lamp := next((each for each in packed if each.name == lit.name and each.traits.fuel), None):
        return lambda stack: equipment.burns(lamp, stack)
    return lambda stack: stack.traits.light == lit.full and not stack.traits.fuel


def days_of_food(stacks: Iterable[Stack]) -> int:
    """For one mouth."""
    return sum(each.number * each.traits.food for each in stacks)


def to_open(stack: Stack, wanted: int) -> int:
    """How many of a stack of rations it takes to give `wanted` days' food, as far as it goes."""
    return min(-(-wanted // stack.traits.food), stack.number) if wanted > 0 else 0
