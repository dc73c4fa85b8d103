"""One value of a game's data, and how it is written in a form or a house-rule file."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial, reduce
from operator import getitem
from typing import Any

from rules import limits
from rules.field_specs import FieldSpec
from rules.money import Coinage
from rules.numerals import parse_whole
from rules.refusal import Refusal
from rules.shares import parse_share, show_share
from rules.throws import Throw
from rules.wording import format_number

Data = dict[str, Any]
"""A book, or a part of one, as plain JSON."""
FURTHEST = 1_000


def get_path(data: Data, path: str) -> Any:
    return reduce(getitem, filter(None, path.split(".")), data)


def set_path(data: Data, path: str, value: object) -> None:
    parent, _, name = path.rpartition(".")
    get_path(data, parent)[name] = value


def unchanged(value: Any, coinage: Coinage) -> Any:
    return value


@dataclass(frozen=True)
class Cell:
    """One editable value of a book.

    `show` turns the book's value at `path` into what is typed, and `read` turns it back.
    """

    path: str
    spec: FieldSpec
    show: Callable[[Any, Coinage], Any] = unchanged
    read: Callable[[Any, Coinage], Any] = unchanged
    may_be_empty: bool = False
    vet: Callable[[Any, Coinage], Any] | None = None
    """As `read`, for what is newly typed: it refuses a number such as 1.200 as ambiguous."""
    scale: str = ""
    """The key of the score on whose range this value is a point, if it is one."""
    lapses: bool = False
    """Whether a choice that is taken away gives way to the default. If not, it can't be taken."""
    among: Mapping[str, str] | None = None
    """If it lists several things by name: the names, by key."""
    is_heading: bool = False
    """Whether it only names a row that another section makes, and so is never typed."""
    depends_on: str = ""
    """The key of a neighbouring cell, which must hold one of `wanted` for this one to matter."""
    wanted: tuple[bool | str, ...] = ()
    goes_unsaid: tuple[bool | int | str, ...] = ()
    """The values at which the Rules page leaves it out."""
    matters: Callable[[Data], bool] = lambda data: True
    """Whether the rules in force have any use for it. If not, it is kept but isn't shown."""
    height: int = 0
    """The lines of its box, if it is long and needs fewer than usual."""

    @property
    def key(self) -> str:
        return self.spec.key

    @property
    def is_number(self) -> bool:
        return type(self.spec.default) is int and not self.spec.choices

    @property
    def is_tick(self) -> bool:
        return isinstance(self.spec.default, bool)

    def when(self, key: str, *wanted: bool | str) -> "Cell":
        return replace(self, depends_on=key, wanted=wanted)

    def unsaid_at(self, *typed: bool | int | str) -> "Cell":
        return replace(self, goes_unsaid=typed)

    def only_if(self, matters: Callable[[Data], bool]) -> "Cell":
        return replace(self, matters=matters)

    def hinted(self, hint: str) -> "Cell":
        return replace(self, spec=replace(self.spec, hint=hint))

    def on_own_line(self) -> "Cell":
        return replace(self, spec=replace(self.spec, starts_row=True))

    def applies_to(self, typed: Data) -> bool:
        return not self.depends_on or typed[self.depends_on] in self.wanted

    def said(self, typed: bool | int | str) -> str:
        """As the Rules page has it."""
        if self.spec.choices:
            return dict(self.spec.choices).get(typed, str(typed))
        if isinstance(typed, bool):
            return "Yes" if typed else "No"
        return format_number(typed) if isinstance(typed, int) else typed

    def named(self, key: str) -> "Cell":
        return replace(self, spec=replace(self.spec, key=key))

    def on_scale(self, track: str) -> "Cell":
        return replace(self, scale=track)

    def starting(self, typed: bool | int | str) -> "Cell":
        """With what a new row holds at first."""
        return replace(self, spec=replace(self.spec, default=typed))

    def tidy(self, typed: object) -> Any:
        """What was typed, if it suits the field."""
        spec = self.spec
        if typed is None and (spec.choices or isinstance(spec.default, bool)):
            return spec.default
        if isinstance(spec.default, str) and type(typed) in {int, float, str, type(None)}:
            typed = "" if typed is None else str(typed).replace("\0", "").strip()
        if typed in (None, "") and not self.may_be_empty:
            raise Refusal(f"{spec.label} can’t be left empty.")
        if self.is_number and isinstance(typed, str) and re.fullmatch("-?[0-9]{1,12}", typed):
            typed = int(typed)
        if spec.choices and isinstance(typed, str) and spec.fault(typed):
            offered = ", ".join(str(key) for key, _ in spec.choices if key)
            raise Refusal(f"{spec.label} can’t be “{typed[:40]}”. It can be {offered or 'empty'}.")
        spec.validate(typed)
        return typed


def _field_spec(path: str, label: str, default: bool | int | str, **more: Any) -> FieldSpec:
    return FieldSpec(path.rpartition(".")[2] or "value", label, default, **more)


def text(path: str, label: str, may_be_empty: bool = False, **more: Any) -> Cell:
    return Cell(path, _field_spec(path, label, "", **more), may_be_empty=may_be_empty)


def heading(path: str, label: str) -> Cell:
    return replace(text(path, label), is_heading=True)


def checkbox(path: str, label: str) -> Cell:
    return Cell(path, _field_spec(path, label, False))


def number(path: str, label: str, least: int = -FURTHEST, most: int = FURTHEST) -> Cell:
    return Cell(path, _field_spec(path, label, max(least, 0), least=least, most=most))


def choice(path: str, label: str, choices: Iterable[tuple[str, str]]) -> Cell:
    options = tuple(choices)
    return Cell(path, _field_spec(path, label, options[0][0], choices=options))


def optional_choice(
    path: str,
    label: str,
    choices: Iterable[tuple[str, str]],
    none: str = "None",
    *,
    stored_as: str | None = "",
    lapses: bool = False,
) -> Cell:
    """A choice, or none of them. `stored_as` is what the book has for none."""
    cell = replace(choice(path, label, [("", none), *choices]), may_be_empty=True, lapses=lapses)
    return as_text(cell, lambda value: value or "", lambda typed: typed or stored_as)


def throw(path: str, label: str, may_be_empty: bool = False) -> Cell:
    """Dice as a table prints them, such as 3d6 or d6+15."""

    def read(typed: str) -> str:
        if typed:
            Throw.parse(typed)
        return typed

    return as_text(text(path, label, may_be_empty), lambda written: written or "", read)


def several(path: str, label: str, choices: Iterable[tuple[str, str]]) -> Cell:
    """Any number of these choices, typed by name with commas between."""
    names = dict(choices)
    keys = {word.casefold(): key for key, name in names.items() for word in (key, name)}

    def read(typed: str) -> list[str]:
        words = [word.strip() for word in re.split("[,;]", typed) if word.strip()]
        for word in words:
            if word.casefold() not in keys:
                raise Refusal(f"“{word}” is not one of {', '.join(names.values()) or 'none'}.")
        return list(dict.fromkeys(keys[word.casefold()] for word in words))

    def show(chosen: Iterable[str]) -> str:
        return ", ".join(names.get(key, key) for key in chosen)

    return replace(as_text(text(path, label, may_be_empty=True), show, read), among=names)


def as_text(cell: Cell, show: Callable[[Any], str], read: Callable[[str], Any]) -> Cell:
    """A text that stands for some other value."""
    return replace(cell, show=lambda value, _: show(value), read=lambda typed, _: read(typed))


def _numeric(cell: Cell, show: Callable[[Any, Coinage], str], read: Callable[..., Any]) -> Cell:
    """A text with numbers in it. A stored one is read without question."""
    return replace(cell, show=show, read=partial(read, asks=False), vet=partial(read, asks=True))


def money(path: str, label: str) -> Cell:
    return _numeric(
        text(path, label),
        lambda amount, coinage: coinage.show(amount),
        lambda typed, coinage, asks: coinage.parse(typed, asks=asks),
    )


def share(path: str, label: str) -> Cell:
    return as_text(
        text(path, label), lambda part: show_share(Fraction(part)), lambda t: str(parse_share(t))
    )


def number_or_none(path: str, label: str, least: int = -FURTHEST, most: int = FURTHEST) -> Cell:
    def read(typed: str, _: Coinage, asks: bool) -> int | None:
        return parse_whole(typed, least, most, asks=asks) if typed else None

    return _numeric(
        text(path, label, may_be_empty=True),
        lambda value, _: "" if value is None else str(value),
        read,
    )


def rising_numbers(path: str, label: str, most: int) -> Cell:
    def read(typed: str, _: Coinage, asks: bool) -> list[int]:
        words = filter(None, re.split(r"[\s;]+|,(?!\d{3}\b)", typed))
        numbers = [parse_whole(word, 1, limits.XP, asks=asks) for word in words]
        if numbers != sorted(set(numbers)) or len(numbers) > most:
            raise Refusal(f"Type at most {most} numbers, each higher than the last.")
        return numbers

    cell = text(path, label, may_be_empty=True, long=True)
    return _numeric(cell, lambda numbers, _: " ".join(map(str, numbers)), read)


def lines(path: str, label: str, longest: int, may_be_empty: bool = False) -> Cell:
    def read(typed: str) -> list[str]:
        entries = [" ".join(line.split()) for line in typed.splitlines() if line.strip()]
        if any(len(entry) > longest for entry in entries):
            raise Refusal(f"The limit is {longest} characters to a line.")
        return entries

    cell = text(path, label, may_be_empty, long=True, hint="One to a line")
    return as_text(cell, "\n".join, read)


def pairs(
    path: str,
    label: str,
    name: Cell,
    value: Cell,
    example: str,
    may_be_empty: bool = False,
    long: bool = False,
) -> Cell:
    """A short table on one line, such as "1: 3; 5: 4"."""

    def part(cell: Cell, typed: str, coinage: Coinage, asks: bool) -> Any:
        spec = cell.spec
        if isinstance(spec.default, int):
            return parse_whole(typed, spec.least, spec.most, asks=asks)
        return (cell.vet if asks and cell.vet else cell.read)(cell.tidy(typed), coinage)

    def read(typed: str, coinage: Coinage, asks: bool) -> dict[str, Any]:
        entries = [each.split(":") for each in re.split("[;\n]", typed) if each.strip()]
        if any(len(entry) != 2 for entry in entries) or not (entries or may_be_empty):
            raise Refusal(f"Write it like this: {example}")
        return {
            str(part(name, a, coinage, asks)): part(value, b, coinage, asks) for a, b in entries
        }

    def show(table: Data, coinage: Coinage) -> str:
        return "; ".join(f"{key}: {value.show(each, coinage)}" for key, each in table.items())

    return _numeric(text(path, label, may_be_empty, long=long), show, read)
