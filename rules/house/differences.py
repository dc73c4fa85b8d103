"""What a change of rules alters, in plain sentences and in the words of the Rules page."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from rules.house.cells import Cell
from rules.house.edition import Edition
from rules.house.sections import Section, Table
from rules.money import Coinage
from rules.refusal import Refusal
from rules.wording import join_names

MOST_TOLD, MOST_NAMED, LONGEST_QUOTE = 12, 6, 60


class Value(NamedTuple):
    """One cell of a table. `meaning` stays the same when a coin or a choice is renamed."""

    label: str
    said: str
    meaning: object
    is_list: bool


class Row(NamedTuple):
    """One row of a table. One with no key can change its name only if it changes nothing else."""

    identity: object
    has_key: bool
    name: str
    values: dict[str, Value]


def changed_titles(old: Edition, new: Edition) -> list[str]:
    """Those of the sections that the GM has written or reset."""
    keys = [key for key in new.sections if old.house.get(key) != new.house.get(key)]
    return [(new if key in new.house or key not in old.house else old).title(key) for key in keys]


def differences(old: Edition, new: Edition) -> list[str]:
    """What the GM changed, and then what follows from it in other sections."""
    if old.house == new.house:
        return []
    shared = [key for key in new.sections if key in old.sections]
    shared.sort(key=lambda key: old.house.get(key) == new.house.get(key))
    lines = [line for key in shared for line in _in_section(old, new, key)]
    if rest := len(lines[MOST_TOLD:]):
        lines[MOST_TOLD:] = [f"And {rest} more."]
    if gone := [
        old.title(key) for key in old.sections if key not in new.sections and old.uses(key)
    ]:
        lines.append(f"No longer in the rules: {join_names(gone, MOST_NAMED)}.")
    return lines


def _in_section(old: Edition, new: Edition, key: str) -> Iterator[str]:
    before, after = old.sections[key], new.sections[key]
    is_typed = old.house.get(key) != new.house.get(key)
    if after.is_extra and old.uses(key) != new.uses(key):
        yield f"{new.title(key)} is added." if new.uses(key) else f"{old.title(key)} is removed."
    elif old.uses(key) and not new.uses(key) and not is_typed:
        yield f"{old.title(key)}: no longer used."
    elif is_typed or (old.uses(key) and new.uses(key)):
        was, now = old.table(key), new.table(key)
        changes = _in_values(
            _values(before.values, was, old.coinage), _values(after.values, now, new.coinage)
        )
        changes += _in_table(after, _rows(before, was, old.coinage), _rows(after, now, new.coinage))
        yield from (f"{new.title(key)}: {each}." for each in changes)


def _values(cells: Sequence[Cell], typed: Table, coinage: Coinage) -> dict[str, Value]:
    values = {}
    for cell in (cell for cell in cells if cell.applies_to(typed)):
        try:
            meaning = cell.read(typed[cell.key], coinage)
        except Refusal:  # The book may hold what a GM would not be let type.
            meaning = typed[cell.key]
        said = cell.said(typed[cell.key])
        values[cell.key] = Value(cell.spec.label, said, meaning, cell.spec.long)
    return values


def _rows(section: Section, table: Table, coinage: Coinage) -> list[Row]:
    rows = []
    for row in table.get("rows", ()):
        first = section.columns[0]
        name = first.said(row[first.key]) or "the first row"
        if first.is_number:
            name = f"the row “{first.spec.label} {name}”"
        values = _values(section.columns, row, coinage)
        rows.append(Row(section.identity(row), "key" in row, name, values))
    return rows


def _in_values(old: dict[str, Value], new: dict[str, Value]) -> list[str]:
    shared = ((old[key], now) for key, now in new.items() if key in old)
    return [_change(was, now) for was, now in shared if was.meaning != now.meaning]


def _change(was: Value, now: Value) -> str:
    if isinstance(now.meaning, bool):
        return f"“{now.label}” is now {'on' if now.meaning else 'off'}"
    if now.is_list and "\n" in was.said + now.said:
        return f"“{now.label}” {_in_list(was.said.splitlines(), now.said.splitlines())}"
    return f"“{now.label}” is now {_short(now.said)} (was {_short(was.said)})"


def _in_list(old: list[str], new: list[str]) -> str:
    parts = [
        f"{verb} {join_names([f'“{_short(line)}”' for line in lines], MOST_NAMED // 2)}"
        for verb, lines in (
            ("gains", [line for line in new if line not in old]),
            ("loses", [line for line in old if line not in new]),
        )
        if lines
    ]
    return ", and ".join(parts) or "is in a new order"


def _short(said: str) -> str:
    return said[: LONGEST_QUOTE - 1] + "…" if len(said) > LONGEST_QUOTE else said or "empty"


def _in_table(section: Section, old: list[Row], new: list[Row]) -> Iterator[str]:
    if section.columns and section.columns[0].is_heading:
        yield from _in_listed_rows(old, new)
    elif section.sorts_itself and old and len(new) == 1:  # A lone threshold holds everywhere.
        if len(old) > 1:
            yield f"one row now holds for everyone ({_details(new[0])})"
        else:
            yield from _in_values(old[0].values, dict(list(new[0].values.items())[1:]))
    else:
        yield from _in_rows(old, new)


def _in_rows(old: list[Row], new: list[Row]) -> Iterator[str]:
    matches = _matches(old, new)
    for position, row in enumerate(new):
        if position not in matches:
            yield f"added {row.name}" + (f" ({details})" if (details := _details(row)) else "")
        elif changes := _in_row(old[matches[position]], row):
            yield changes
    if gone := [row.name for n, row in enumerate(old) if n not in matches.values()]:
        yield f"removed {join_names(gone, MOST_NAMED)}"
    kept = [matches[position] for position in sorted(matches)]
    if kept != sorted(kept):
        yield "the rows are in a new order"


def _in_listed_rows(old: list[Row], new: list[Row]) -> Iterator[str]:
    """Which rows there are, and their names, are told by the section that lists them."""
    before = {row.identity: row for row in old}
    for row in (row for row in new if row.identity in before):
        if changes := _in_row(before[row.identity]._replace(name=row.name), row):
            yield changes


def _matches(old: list[Row], new: list[Row]) -> dict[int, int]:
    """The old position of each new row that was there before, by its new position."""
    tests: tuple[Callable[[Row, Row], bool], ...] = (
        lambda was, now: was.identity == now.identity and _rest(was) == _rest(now),
        lambda was, now: was.identity == now.identity,
        lambda was, now: _rest(was) == _rest(now) and not (was.has_key and now.has_key),
    )
    matches: dict[int, int] = {}
    for is_same in tests:
        for position, row in enumerate(new):
            free = (n for n in range(len(old)) if n not in matches.values())
            found = next((n for n in free if is_same(old[n], row)), None)
            if position not in matches and found is not None:
                matches[position] = found
    return matches


def _rest(row: Row) -> list[object]:
    """All but its name."""
    return [value.meaning for value in row.values.values()][1:]


def _in_row(was: Row, now: Row) -> str:
    parts = [f"{was.name} is now {now.name}"] if was.name != now.name else []
    if changes := _in_values(was.values, dict(list(now.values.items())[1:])):
        parts.append(f"for {now.name}, {join_names(changes, len(changes))}")
    return "; ".join(parts)


def _details(row: Row) -> str:
    _, *rest = row.values.values()
    details = [
        each.label if each.meaning is True else f"{each.label}: {_short(each.said)}"
        for each in rest
        if each.meaning is not False and each.meaning not in (None, "") and each.said
    ]
    return "; ".join(details)
