"""A whole roster, read from text. Nothing here knows of a campaign."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import zip_longest
from statistics import median
from unicodedata import normalize

from retainers.importing import cells, columns, foundry, tables
from retainers.importing.recruits import Column, Problem, Recruit, RowReader
from retainers.spreadsheets import unguarded
from rules import limits
from rules.refusal import Refusal
from rules.systems.base import System
from rules.wording import listed

_MONEY = {"wage", "upkeep", "owed", "share"}
_TOTALS = {"total", "totals", "subtotal", "grandtotal"}
_UNSEEN = re.compile(r"(?m)^```\w*|[\0-\x08\x0b\x0c\x0e-\x1f\u200b\ufeff]")
"""A chat's code fence, and characters that show as nothing."""


@dataclass(frozen=True)
class Choices:
    """The GM's word on what a file leaves open. `columns` are meanings by `column_key`."""

    per: str = ""
    decimal: str = ""
    kind: str = ""
    has_header: bool = False
    columns: Mapping[str, str] = field(default_factory=dict)


def column_key(column: Column) -> str:
    """With its heading, so that a choice made for other text is not applied to this."""
    return f"column_{column.letter}_{columns.squeezed(column.heading.text)[:30]}"


class Roster:
    def __init__(self, text: str, system: System, choices: Choices) -> None:
        self.system, self.choices = system, choices
        self.recruits: list[Recruit] = []
        self.problems: list[Problem] = []
        self.doubts: list[Problem] = []
        self.left_out: list[str] = []
        text = normalize("NFC", _UNSEEN.sub("", text))
        rows = foundry.rows(text) if foundry.is_foundry(text) else tables.read(text, system)
        rows = [[unguarded(cell.strip()) for cell in row] for row in rows]
        filled = {n: row for n, row in enumerate(rows, start=1) if not _is_empty(row)}
        found = columns.find_header(rows, system)
        self.header_is_known = bool(found.known)
        header_row = found.position + 1 or min(filled, default=0) * choices.has_header
        self.header = filled.get(header_row, [])
        if above := [
            " ".join(filter(None, row))[:60] for n, row in filled.items() if n < header_row
        ]:
            self.left_out.append(f"Left out, above the header: {listed(above)}.")
        self.rows = {n: row for n, row in filled.items() if n > header_row and row != self.header}
        self._join_second_header(header_row + 1)
        if not self.rows:
            raise Refusal(
                "There are no rows to import." + " This has only a header." * bool(filled)
            )
        if len(self.rows) > limits.ROSTER_ROWS:
            raise Refusal(tables.TOO_MANY_ROWS)
        self.columns = list(self._columns())
        self.problems += self._faults_of_the_header(header_row)
        if not self.problems:
            self._read_rows()

    def _join_second_header(self, number: int) -> None:
        """As where "HP" stands over "Current" and "Max". Such a row has no name or number."""
        lower, joined, over = self.rows.get(number, []), [], ""
        usual = self._known(self.header)
        names = [n for n, meaning in usual.items() if meaning == "name" and n < len(lower)]
        if not names or lower[names[0]] not in ("", self.header[names[0]]):
            return
        for top, under in zip_longest(self.header, lower, fillvalue=""):
            over = top or over
            joined.append(top if under in ("", top) else f"{over} {under}")
        if len(self._known(joined)) > len(usual) and not re.search(r"\d", "".join(lower)):
            self.header = joined
            del self.rows[number]

    def _known(self, header: list[str]) -> dict[int, str]:
        return columns.assign([columns.heading(text, self.system) for text in header], self.system)

    def example(self, position: int) -> str:
        texts = (row[position] for row in self.rows.values() if len(row) > position)
        return next(filter(None, texts), "")[:60]

    def _columns(self) -> Iterator[Column]:
        width = len(self.header) or max(map(len, self.rows.values()))
        texts = self.header + [""] * (width - len(self.header))
        headings = [columns.heading(text, self.system) for text in texts]
        usual = columns.assign(headings, self.system)
        allowed = {*columns.meanings(self.system), columns.NOTES, columns.IGNORED}
        for position, heading in enumerate(headings):
            column = Column(columns.letter(position), heading, usual.get(position, columns.NOTES))
            chosen = self.choices.columns.get(column_key(column))
            yield column._replace(meaning=chosen) if chosen in allowed else column

    def _faults_of_the_header(self, row: int) -> Iterator[Problem]:
        meanings, first = columns.meanings(self.system), dict[str, Column]()
        for column in self.columns:
            if column.meaning in meanings and first.setdefault(column.meaning, column) != column:
                label, other = meanings[column.meaning].label, first[column.meaning]
                yield Problem(row, str(column), f"Column {other} is “{label}” already.")
        if "name" not in first:
            yield Problem(row, "", "No column is headed “Name”. Say which one has the names.")

    def _read_rows(self) -> None:
        sums = [n for n, column in enumerate(self.columns) if column.meaning in _MONEY]
        marks = cells.decimal_marks(
            row[n] for row in self.rows.values() for n in sums if n < len(row)
        )
        amounts = cells.Amounts(self.system.coinage, marks, self.choices.decimal)
        last, is_wide = (
            max(self.rows),
            median(len(row) - row.count("") for row in self.rows.values()) > 2,
        )
        for number, row in self.rows.items():
            filled = [(column, text) for column, text in zip_longest(self.columns, row) if text]
            if filled[-1][0] is None:
                message = "It has more cells than the header. Is a separator in a cell unquoted?"
                self.problems.append(Problem(number, "", message))
            elif _is_a_total(filled, is_last=number == last):
                self.left_out.append(f"Row {number} is a total, and is left out.")
            else:
                reader = RowReader(self.system, amounts, number, filled)
                self.recruits.append(reader.read(self.choices.kind, self.choices.per))
                self.problems += reader.problems
                self.doubts += reader.doubts
                if is_wide and len(filled) == 1:
                    self.doubts.append(
                        Problem(number, "", "This is only a name. If it is a heading, delete it.")
                    )

    def faults(self) -> list[str]:
        return _grouped(self.problems)

    def remarks(self) -> list[str]:
        return self.left_out + _grouped(self.doubts)


def _is_a_total(filled: list[tuple[Column, str]], is_last: bool) -> bool:
    """Someone can be called Total, but a total has no employer."""
    word = columns.squeezed(filled[0][1][:20])
    is_employed = any(column.meaning == "employer" for column, _ in filled[1:])
    return not is_employed and (word in _TOTALS or (is_last and word == "sum"))


def _grouped(problems: list[Problem]) -> list[str]:
    """The rows that share a problem are named together."""
    rows: dict[tuple[str, str], list[str]] = {}
    for problem in problems:
        rows.setdefault((problem.column, problem.message), []).append(str(problem.row))
    return [_placed(numbers, *what) for what, numbers in rows.items()]


def _placed(rows: list[str], column: str, message: str) -> str:
    where = f"Row{'s' * (len(rows) > 1)} {listed(rows, 20)}" + f", column {column}" * bool(column)
    return message if rows == ["0"] else f"{where}: {message}"


def _is_empty(row: list[str]) -> bool:
    """The line under the header of a Markdown table counts as empty."""
    return not "".join(row).strip("-: ")
