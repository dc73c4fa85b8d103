"""What a change of rules alters, value by value, in the words of the Rules page."""

from collections.abc import Iterator, Sequence
from typing import Any

from house_rules.reference import section_context
from rules.house.edition import Edition
from rules.house.sections import HouseRules
from rules.rulebook import Rulebook

MOST_TOLD = 8


def differences(book: Rulebook[Any], before: HouseRules, after: HouseRules) -> list[str]:
    old, new = book.edition(before), book.edition(after)
    lines = [line for key in _changed(old, new) for line in _in_section(old, new, key)]
    rest = len(lines[MOST_TOLD:])
    return lines[:MOST_TOLD] + ([f"And {rest} more."] if rest else [])


def changed_titles(old: Edition, new: Edition) -> list[str]:
    return [new.sections[key].title for key in _changed(old, new)]


def _changed(old: Edition, new: Edition) -> list[str]:
    shared = (key for key in new.sections if key in old.sections)
    return [key for key in shared if old.house.get(key) != new.house.get(key)]


def _in_section(before: Edition, after: Edition, key: str) -> Iterator[str]:
    old, new = (section_context(each.sections[key], each.table(key)) for each in (before, after))
    if after.sections[key].is_extra and before.uses(key) != after.uses(key):
        yield f"{new['title']} was added." if after.uses(key) else f"{old['title']} was removed."
        return
    title = new["title"]
    for (label, was), (_, now) in zip(old["values"], new["values"], strict=False):
        if was != now:
            yield f"{title}: {_from_to(label, was, now)}."
    for (label, was), (_, now) in zip(old["lists"], new["lists"], strict=True):
        if was != now:
            yield f"{title}: {label} is a new list."
    yield from (f"{title}: {each}." for each in _in_rows(new["columns"], old["rows"], new["rows"]))


def _in_rows(columns: list[str], old: list[list[str]], new: list[list[str]]) -> Iterator[str]:
    """A row is known by its first cell."""
    if old != new and sorted(old) == sorted(new):
        yield "the rows are in a new order"
    gone = {row[0]: row for row in old if row not in new}
    for row in (row for row in new if row not in old):
        if was := gone.pop(row[0], None):
            cells = zip(columns, was, row, strict=False)
            changes = ", ".join(_from_to(*cell) for cell in cells if cell[1] != cell[2])
            yield f"{changes}, where {columns[0]} is {row[0]}"
        else:
            yield f"added {_whole(columns, row)}"
    yield from (f"removed {_whole(columns, row)}" for row in gone.values())


def _from_to(label: str, was: str, now: str) -> str:
    return f"{label} from {was or 'nothing'} to {now or 'nothing'}"


def _whole(columns: Sequence[str], row: Sequence[str]) -> str:
    """The start of a row, which is enough to know it by."""
    return ", ".join(f"{label} {cell}" for label, cell in zip(columns[:2], row, strict=False))
