"""Naming the rows and columns of a file in error messages."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.text import capfirst

from exchange.roster_import import columns
from exchange.roster_import.columns import Column
from exchange.roster_import.rows import ImportProblem
from rules.wording import join_names


class RowLabels(NamedTuple):
    """Names rows as the file does. If it `is_turned`, each person is a column and not a row.

    Text that is no table has no rows to point to, so its people go by their `names`.
    """

    is_turned: bool
    names: tuple[str, ...] = ()

    @property
    def heading(self) -> str:
        return "No." if self.names else "Column" if self.is_turned else "Row"

    def label(self, row: int) -> str:
        """What the file itself calls a person's row."""
        if self.names:
            return str(row - 1)
        return columns.letter(row - 1) if self.is_turned else str(row)

    def named(self, rows: Sequence[int]) -> str:
        """Such as "rows 2 and 3", or "column B" where people are in columns."""
        if self.names:
            return join_names([self.names[max(row - 2, 0)] for row in rows], 20)
        noun = ("column" if self.is_turned else "row") + ("s" if len(rows) > 1 else "")
        return f"{noun} {join_names([self.label(row) for row in rows], 20)}"

    def opening(self, rows: list[int]) -> str:
        return str(capfirst(self.named(rows)))

    def grouped(self, problems: list[ImportProblem]) -> list[str]:
        """The rows that share a problem are named together."""
        rows: dict[tuple[Column | None, str], list[int]] = {}
        for problem in problems:
            rows.setdefault((problem.column, problem.message), []).append(problem.row)
        return [self._placed(numbers, *what) for what, numbers in rows.items()]

    def _placed(self, rows: list[int], column: Column | None, message: str) -> str:
        if rows == [0]:
            return message
        where = self.opening(rows)
        if column and self.names:
            where += f", {column.title}"
        elif column:
            where += f", {'row' if self.is_turned else 'column'} {column}"
        return f"{where}: {message}"
