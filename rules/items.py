"""Items as values, and the text in which people list them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from rules import limits
from rules.frozen_model import FrozenModel
from rules.refusal import Refusal

Sort = Literal["unknown", "gear", "weapon", "armour", "shield", "treasure"]
WornOn = Literal["body", "head", "beneath", "animal"]
Word = Annotated[str, Field(max_length=limits.NAME)]


class Traits(FrozenModel):
    """What one of an item does. It is stored with the item, so a new price list leaves it alone."""

    sort: Sort = "unknown"
    """It is "unknown" for words that no price list has explained."""
    armour: Word = ""
    """The key of one of the game's armours."""
    worn_on: WornOn = "body"
    """One piece of armour can be worn in each place."""
    adds: int = Field(0, ge=0, le=20)
    """To AC or its like, over what the game's armour or shield gives."""
    damage: Word = ""
    hands: int = Field(0, ge=0, le=2)
    missile: bool = False
    bonus: int = Field(0, ge=-10, le=10)
    """Magic: to AC if it is worn, and to attack and damage if it is wielded."""
    light: int = Field(0, ge=0, le=limits.ITEM_COUNT)
    """The turns for which it burns, or for which one of its `fuel` does."""
    fuel: Word = ""
    """The name of the item that it burns, if it doesn't burn itself."""
    food: int = Field(0, ge=0, le=limits.ITEM_COUNT)
    """The days for which it feeds one mouth."""
    petty: bool = False
    """Whether it counts for nothing in a load."""
    coin: Word = ""
    """For coins, which of the game's."""
    worth: int = Field(0, ge=0, le=limits.AMOUNT)
    """As treasure, in the smallest coin."""

    def as_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True)


class Stack(NamedTuple):
    """Some number of one item. `weight` is that of each, in the game's unit: coins or slots."""

    name: str
    number: int = 1
    weight: Fraction = Fraction()
    traits: Traits = Traits()
    in_use: bool = False
    """Worn or wielded."""

    def times(self, factor: int) -> "Stack":
        return self._replace(number=self.number * factor)


def check_stacks(stacks: Sequence[Stack]) -> None:
    """Refuse a list that nobody could hold."""
    if len(stacks) > limits.STACKS_HELD:
        raise Refusal(f"Nobody can hold more than {limits.STACKS_HELD:,} different things.")
    for stack in stacks:
        if stack.number > limits.ITEM_COUNT:
            raise Refusal(f"{stack.name[:40]}: a stack holds at most {limits.ITEM_COUNT:,}.")


_NUMBER = r"[1-9][0-9]{0,2}(?:,[0-9]{3}){1,2}|[1-9][0-9]{0,8}"
_MEASURE = r"(?:ft|foot|feet|yards?|inch|inches|lbs?|oz)\b"
_LEADING = re.compile(rf"(?i)(?P<number>{_NUMBER})(?: ?[x×])? (?!{_MEASURE})(?P<name>\S.*)")
_TRAILING = re.compile(rf"(?i)(?P<name>.*\S) [x×] ?(?P<number>{_NUMBER})")
_WEIGHT = re.compile(rf"(?:0|{_NUMBER})(?:\.[0-9]{{1,4}}|/[1-9][0-9]{{0,3}})?|\.[0-9]{{1,4}}")
_MANY = re.compile(r"(?i)(?!(?:an?|the) )(?:[a-z]{1,2}$|.*?[a-rt-z]s(?:$| of | \())")
"""A plural, or the code of a coin."""
_IN_ALL = " in all"
_MARKS = re.compile(r"[(\[\])\n]|(?<![0-9]),|,(?![0-9]{3}(?![0-9]))")


def split_list(text: str) -> Iterator[str]:
    """The parts between commas and line ends. A comma in brackets or in "1,000" parts nothing."""
    depth = start = 0
    for mark in _MARKS.finditer(text + "\n"):
        if mark[0] == "\n" or (mark[0] == "," and not depth):
            if part := " ".join(text[start : mark.start()].split()):
                yield part
            depth, start = 0, mark.end()
        elif mark[0] != ",":
            depth = depth + 1 if mark[0] in "([" else max(depth - 1, 0)


def counted(part: str) -> Stack:
    """Reads "6 torches" and "Torch ×6". A length, as in "10 foot pole", is not a count."""
    if found := _TRAILING.fullmatch(part) or _LEADING.fullmatch(part):
        return Stack(found["name"], int(found["number"].replace(",", "")))
    return Stack(part)


def parts_for(text: str, heads: int) -> Iterator[tuple[str, int]]:
    """Each part of a list, and how many times it is had: once a head, unless it is "in all"."""
    for part in split_list(text):
        is_shared = heads > 1 and part.endswith(_IN_ALL)
        yield (part.removesuffix(_IN_ALL), 1) if is_shared else (part, heads)


def with_number(name: str, number: int) -> str:
    """As `counted` reads it: "Sword", "6 torches" or "Torch ×6"."""
    if number == 1:
        return name
    reads_as_many = _MANY.match(name)
    before = f"{number:,} {name}"
    is_clear = counted(before).name == name
    return before if reads_as_many and is_clear else f"{name} ×{number:,}"


def as_text(items: Iterable[tuple[str, int]], heads: int = 1) -> str:
    """Names and their numbers as one list. A group's says what each of them has."""
    return ", ".join(
        with_number(name, number) + _IN_ALL
        if number % heads
        else with_number(name, number // heads)
        for name, number in items
    )


def wielded(stacks: Iterable[Stack]) -> Stack | None:
    return next((each for each in stacks if each.in_use and each.traits.sort == "weapon"), None)


def parse_weight(typed: str) -> Fraction:
    """A number that is not below zero: "10", "0.5" or "1/3"."""
    if not (found := _WEIGHT.fullmatch(typed.strip())):
        raise Refusal("Type a number, such as 10, 0.5 or 1/3.")
    return Fraction(found[0].replace(",", ""))


def show_weight(weight: Fraction) -> str:
    """As `parse_weight` reads it, with nothing rounded away."""
    if 10_000 % weight.denominator:
        return str(weight)
    whole, part = divmod(int(weight * 10_000), 10_000)
    return f"{whole:,}.{part:04}".rstrip("0").rstrip(".")
