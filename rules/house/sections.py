"""A part of a book that a GM can replace: a few values, and perhaps a table of rows.

One description gives the reference page, the form and the house-rule file.
"""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from copy import deepcopy
from dataclasses import dataclass, field, replace
from enum import Enum, StrEnum, auto
from itertools import count
from typing import Any

from rules import limits
from rules.house.cells import Cell, Data, get_path, set_path
from rules.money import Coinage
from rules.refusal import Refusal
from rules.wording import check_name

Table = dict[str, Any]
"""A section as typed: each value by its key, and any "rows". A row may keep its "key"."""
HouseRules = Mapping[str, Table]
"""The sections that differ from the book, by key."""


class Stage(Enum):
    """The order in which sections are applied. Each is described from what earlier stages made."""

    COINS = auto()
    FIELDS = auto()
    SCORES = auto()
    CHECKS = auto()
    LISTS = auto()
    """Classes, armour, roles, and whatever else other sections name."""
    TABLES = auto()


class Group(StrEnum):
    """The headings of the contents list, in its order."""

    GAME = "The game"
    SHEETS = "Sheets"
    SCORES = "Scores"
    CHECKS = "Checks"
    HIRING = "Hiring"
    CANDIDATES = "Candidates"
    PAY = "Pay"
    LEVELS = "Classes and levels"
    COMBAT = "Combat"
    GEAR = "Gear and loads"
    EVENTS = "What happens when"


@contextmanager
def errors_prefixed(where: str) -> Iterator[None]:
    """Say where a refusal comes from."""
    try:
        yield
    except Refusal as refusal:
        if refusal.message.startswith(where):
            raise Refusal(refusal.message) from None
        raise Refusal(f"{where}: {refusal.message}") from None


def unused_key(wanted: str, taken: Collection[str]) -> str:
    stem = "_".join(re.findall("[a-z0-9]+", wanted.lower()))[:30] or "row"
    return next(key for n in count() if (key := f"{stem}_{n}" if n else stem) not in taken)


def refuse_duplicates(values: Sequence[object]) -> None:
    for position, value in enumerate(values):
        if value in values[:position]:
            raise Refusal(f"“{value}” is there twice.")


@dataclass(frozen=True, kw_only=True)
class Section:
    """One editable part of a book.

    Its rows are a list at `path`. `check` refuses data that can't work, and may fill in the rest.
    """

    key: str
    title: str
    hint: str = ""
    group: Group | None = None
    stage: Stage = Stage.TABLES
    values: Sequence[Cell] = ()
    path: str = ""
    columns: Sequence[Cell] = ()
    check: Callable[[Data], None] = lambda data: None
    is_fixed: bool = False
    """Whether its rows can be changed, but not added or removed."""
    is_extra: bool = False
    """Whether the game has it only once a GM has filled it in."""
    may_be_empty: bool = False
    """Whether it can have no rows, which means that the game has no such thing."""
    used: Callable[[Data], bool] | None = None
    """Whether the rules in force have any use for it, where its rows don't say."""
    usual_threshold: int | None = None
    """If its rows are read by an attribute: the usual value, whose row outlasts the attribute."""
    sorted_by: str = ""
    """The key of a column of numbers, in whose order the rows are kept."""

    @property
    def sorts_itself(self) -> bool:
        return bool(self.sorted_by)

    def title_of(self, table: Table) -> str:
        """What it is called once a GM has filled it in."""
        return f"The {check_name(table['label']).lower()}" if self.is_extra else self.title

    def identity(self, row: Table) -> object:
        """What a row is known by, from one version of the table to another."""
        return row.get("key") or row.get(self.columns[0].key)

    def new_row(self, coinage: Coinage) -> Table:
        """What a row that the book lacks has, until something else is typed."""
        return {cell.key: cell.spec.default for cell in self.columns}

    def in_order(self, rows: list[Table]) -> list[Table]:
        return sorted(rows, key=lambda row: row[self.sorted_by]) if self.sorted_by else rows

    def with_keys(self, rows: list[Table], data: Data) -> list[Table]:
        return rows

    def read(self, data: Data, coinage: Coinage) -> Table:
        table = _shown(self.values, data, coinage)
        if self.columns:
            table["rows"] = [
                _shown(self.columns, record, coinage) | ({"key": key} if key else {})
                for key, record in self.records(data)
            ]
        return table

    def records(self, data: Data) -> Iterator[tuple[str, Data]]:
        return (("", record) for record in get_path(data, self.path))

    def completed(self, typed: Table, usual: Table, coinage: Coinage) -> Table:
        """With the book's value for each value, and each whole column, that is left out."""
        table = usual | typed
        rows = table.get("rows")
        if not (self.columns and isinstance(rows, list) and all(isinstance(r, dict) for r in rows)):
            return table
        if self.columns[0].is_heading:
            rows = table["rows"] = self._one_for_each(usual["rows"], rows)
        lacking = [c.key for c in self.columns[1:] if all(c.key not in row for row in rows)]

        def whole(row: Table) -> Table:
            same = (each for each in usual["rows"] if self.identity(each) == self.identity(row))
            book = next(same, None) or self.new_row(coinage)
            return {key: book[key] for key in lacking} | row

        return table | {"rows": [whole(row) for row in rows]} if lacking else table

    def _one_for_each(self, listed: list[Table], rows: list[Table]) -> list[Table]:
        """The rows follow another section's list, and take their names from it."""
        name, given = self.columns[0].key, {str(self.identity(row)): row for row in rows}
        by_name = {str(row.get(name)): row for row in rows if not row.get("key")}
        return [
            row
            | given.get(str(self.identity(row)), by_name.get(row[name], {}))
            | {key: row[key] for key in (name, "key") if key in row}
            for row in listed
        ]

    def revised(self, stored: Table, typed: Table) -> Table:
        """What is typed in place of the stored table, with whatever follows from the change."""
        return typed

    def without_lapsed(self, stored: Table) -> Table:
        """A table that is carried over another change, less whatever no longer matters."""
        return stored

    def tidy(self, typed: object) -> Table:
        """A whole table with every value of the right type, or a refusal."""
        table = _tidied(self.values, typed, "rows" if self.columns else "")
        if self.columns:
            rows, least = table["rows"], 0 if self.may_be_empty or self.columns[0].is_heading else 1
            if not isinstance(rows, list) or not least <= len(rows) <= limits.HOUSE_ROWS:
                raise Refusal(f"It needs from {least} to {limits.HOUSE_ROWS} rows.")
            table["rows"] = []
            for position, row in enumerate(rows, start=1):
                with errors_prefixed(f"Row {position}"):
                    row = _tidied(self.columns, row, "key")
                    key = row.pop("key")
                    table["rows"].append(row | ({"key": str(key)} if key else {}))
        return table

    def write(self, data: Data, table: Table, coinage: Coinage) -> None:
        for path, value in _read(self.values, table, coinage).items():
            set_path(data, path, value)
        if self.columns:
            rows = []
            for position, row in enumerate(table["rows"], start=1):
                with errors_prefixed(f"Row {position}"):
                    rows.append((row.get("key", ""), _read(self.columns, row, coinage)))
            self.store(data, rows)
        self.check(data)

    def store(self, data: Data, rows: list[tuple[str, Data]]) -> None:
        set_path(data, self.path, [record for _, record in rows])


@dataclass(frozen=True, kw_only=True)
class MappingSection(Section):
    """A section stored as a mapping. Its first column is the "name", and its second the "value"."""

    @property
    def sorts_itself(self) -> bool:
        return self.columns[0].is_number or super().sorts_itself

    def in_order(self, rows: list[Table]) -> list[Table]:
        name = self.columns[0]
        if name.is_number:
            return sorted(rows, key=lambda row: row[name.key])
        return super().in_order(rows)

    def records(self, data: Data) -> Iterator[tuple[str, Data]]:
        as_typed = type(self.columns[0].spec.default)
        for name, value in get_path(data, self.path).items():
            yield "", {"name": as_typed(name), **(value if self._nests else {"value": value})}

    def store(self, data: Data, rows: list[tuple[str, Data]]) -> None:
        names = [str(record.pop("name")) for _, record in rows]
        refuse_duplicates(names)
        values = (record if self._nests else record["value"] for _, record in rows)
        set_path(data, self.path, dict(zip(names, values, strict=True)))

    @property
    def _nests(self) -> bool:
        return self.columns[1].path != "value"


@dataclass(frozen=True, kw_only=True)
class RecordsSection(Section):
    """A section stored as records by key. Unshown values are kept, and a new one copies `like`."""

    like: Data = field(default_factory=dict)
    reserved: Collection[str] = ()

    def identity(self, row: Table) -> object:
        return row.get("key")

    def new_row(self, coinage: Coinage) -> Table:
        row = super().new_row(coinage)
        for cell in self.columns[1:]:
            with suppress(KeyError):
                row[cell.key] = cell.show(get_path(self.like, cell.path), coinage)
        return row

    def with_keys(self, rows: list[Table], data: Data) -> list[Table]:
        """A new row is given its key once, so that it can be renamed and stay the same thing."""
        old, keyed = get_path(data, self.path), dict[str, Table]()
        for position, row in enumerate(rows):
            key = row.get("key", "")
            if key in keyed or key not in old:
                later = (each.get("key", "") for each in rows[position + 1 :])
                taken = {*keyed, *old, *self.reserved, *(() if key else later)}
                key = unused_key(key or str(row[self.columns[0].key]), taken)
            keyed[key] = row | {"key": key}
        return list(keyed.values())

    def records(self, data: Data) -> Iterator[tuple[str, Data]]:
        yield from get_path(data, self.path).items()

    def store(self, data: Data, rows: list[tuple[str, Data]]) -> None:
        old, new = get_path(data, self.path), dict[str, Data]()
        refuse_duplicates([typed["label"].casefold() for _, typed in rows])
        if self.is_fixed and sorted(key for key, _ in rows) != sorted(old):
            raise Refusal("Its rows can be changed, but not added or removed.")
        for key, typed in rows:
            if key in new or key not in old:
                key = unused_key(key or typed["label"], {*new, *old, *self.reserved})
            new[key] = deepcopy(old.get(key, self.like))
            for path, value in typed.items():
                set_path(new[key], path, value)
        set_path(data, self.path, new)


def in_group(group: Group, *sections: Section) -> Iterator[Section]:
    """The same sections. Any that has no group is put in this one."""
    return (each if each.group else replace(each, group=group) for each in sections)


def _shown(cells: Sequence[Cell], data: Data, coinage: Coinage) -> Table:
    return {cell.key: cell.show(get_path(data, cell.path), coinage) for cell in cells}


def _read(cells: Sequence[Cell], typed: Table, coinage: Coinage) -> Data:
    values = {}
    for cell in cells:
        with errors_prefixed(cell.spec.label):
            values[cell.path] = cell.read(typed[cell.key], coinage)
    return values


def _tidied(cells: Sequence[Cell], typed: object, besides: str) -> Table:
    if not isinstance(typed, dict):
        raise Refusal("It must be a table of names and values.")
    table = {cell.key: cell.tidy(typed.get(cell.key)) for cell in cells}
    table |= {besides: typed.get(besides)} if besides else {}
    if unknown := typed.keys() - table.keys():
        raise Refusal(f"“{min(unknown)[:40]}” is not one of {', '.join(table)}.")
    return table
