"""Cells whose text names sizes of place, classes, or fields of a sheet.

What is newly typed must name things that the game has. What was stored lets a removed one lapse.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from rules.engines.classic.schema.recruiting import EVERYWHERE
from rules.house import cells
from rules.house.cells import FURTHEST, Cell, Data
from rules.money import Coinage
from rules.numerals import parse_whole
from rules.refusal import Refusal

_TICKS = {"yes": True, "no": False}


def _keys_by_name(records: Mapping[str, Data]) -> dict[str, str]:
    return {name.casefold(): key for key, each in records.items() for name in (each["label"], key)}


def _entries(typed: str, keys: Mapping[str, str], is_new: bool) -> Iterator[tuple[str, str]]:
    """The key and the value of each "name: value" between semicolons."""
    for entry in filter(str.strip, typed.split(";")):
        name, _, value = (part.strip() for part in entry.rpartition(":"))
        if name.casefold() in keys:
            yield keys[name.casefold()], value
        elif is_new:
            known = ", ".join(key for key in dict.fromkeys(keys.values()) if key != EVERYWHERE)
            raise Refusal(f"“{(name or value)[:40]}” is not one of {known or 'none'}.")


def _cell(path: str, label: str, show: Callable[[Data], str], read: Callable[..., Data]) -> Cell:
    return replace(
        cells.text(path, label, may_be_empty=True, long=True),
        show=lambda value, _: show(value),
        read=lambda typed, _: read(typed, is_new=False),
        vet=lambda typed, _: read(typed, is_new=True),
    )


def by_size(data: Data, path: str, label: str, parse: Callable[[str], object]) -> Cell:
    """Such as "d6; hamlet: 0". A value with no size is for every other."""
    keys = _keys_by_name(data["applicants"]["sizes"]) | {"": EVERYWHERE}

    def read(typed: str, is_new: bool) -> Data:
        table = dict(_entries(typed, keys, is_new))
        for value in table.values():
            parse(value)
        return table

    def show(table: Data) -> str:
        return "; ".join(
            value if size == EVERYWHERE else f"{size}: {value}" for size, value in table.items()
        )

    return _cell(path, label, show, read)


def class_odds(data: Data, path: str, label: str) -> Cell:
    """Such as "fighter: 4; thief: 2"."""
    keys = _keys_by_name(data["classes"])

    def read(typed: str, is_new: bool) -> Data:
        return {key: parse_whole(text, 0, FURTHEST) for key, text in _entries(typed, keys, is_new)}

    def show(table: Data) -> str:
        return "; ".join(f"{key}: {each}" for key, each in table.items() if key in data["classes"])

    return _cell(path, label, show, read)


def sheet_values(data: Data, path: str, label: str) -> Cell:
    """Such as "armour: leather; shield: yes; str: 13"."""
    readers = dict(_readers(data))
    fields = {key: each for key, each in data["fields"].items() if key in readers}
    keys = {key: key for key in readers} | _keys_by_name(fields)

    def read(typed: str, is_new: bool) -> Data:
        values = {}
        for key, text in _entries(typed, keys, is_new):
            try:
                values[key] = readers[key](text)
            except Refusal as refusal:
                if is_new:
                    raise Refusal(f"{key}: {refusal.message}") from None
        return values

    def show(values: Data) -> str:
        words = {value: word for word, value in _TICKS.items()}
        return "; ".join(
            f"{key}: {words[value] if isinstance(value, bool) else value}"
            for key, value in values.items()
            if key in readers
        )

    return _cell(path, label, show, read)


def _readers(data: Data) -> Iterator[tuple[str, Callable[[str], Any]]]:
    tick = partial(_one_of, _TICKS)
    if armour := data["combat"]["armour"]:
        yield "armour", partial(_one_of, _keys_by_name(armour))
        yield "shield", tick
    if data["combat"]["damage"]:
        yield "damage", str
    if data["abilities"]["missile"]:
        yield "missile", tick
    for key, field in data["fields"].items():
        if field["whose"] != "employers":
            number = partial(parse_whole, least=field["least"], most=field["most"])
            others: dict[str, Callable[[str], Any]] = {"text": str, "tick": tick}
            yield key, others.get(field["type"], number)


def _one_of(choices: Mapping[str, Any], typed: str) -> Any:
    if typed.casefold() not in choices:
        raise Refusal(f"“{typed[:40]}” is not one of {', '.join(choices)}.")
    return choices[typed.casefold()]


def money_or_none(path: str, label: str) -> Cell:
    money = cells.money(path, label)

    def or_none(read: Callable[[Any, Coinage], Any]) -> Callable[[Any, Coinage], Any]:
        return lambda typed, coinage: read(typed, coinage) if typed else None

    return replace(
        money,
        may_be_empty=True,
        show=lambda amount, coinage: "" if amount is None else money.show(amount, coinage),
        read=or_none(money.read),
        vet=or_none(money.vet or money.read),
    )


def odds(path: str, label: str) -> Cell:
    """Weights in a row, such as "10 7 2 1"."""

    def read(typed: str) -> list[int]:
        return [parse_whole(word, 0, FURTHEST) for word in typed.replace(",", " ").split()]

    cell = cells.text(path, label, may_be_empty=True)
    return cells.as_text(cell, lambda weights: " ".join(map(str, weights)), read)
