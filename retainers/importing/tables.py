"""Text as rows of cells."""

import csv
from collections.abc import Iterable
from io import StringIO
from itertools import islice

from retainers.importing import columns
from rules import limits
from rules.refusal import Refusal
from rules.systems.base import System

Rows = list[list[str]]
RowSource = Iterable[list[str]]
LAST_LINE = 4 * limits.ROSTER_ROWS
"""Titles and empty rows don't count towards the limit on rows, up to here."""
TOO_MANY_ROWS = f"The limit is {limits.ROSTER_ROWS:,} rows in a roster."


def write(rows: RowSource) -> str:
    text = StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(rows)
    return text.getvalue()


def read(text: str, system: System) -> Rows:
    """Split by whichever separator brings out the best header. Empty rows are kept."""

    def merit(separator: str) -> tuple[int, int]:
        top = list(islice(_split(text, separator, strict=False), columns.HEADER_WITHIN))
        return columns.find_header(top, system).known, sum(len(row) > 1 for row in top)

    separator = max("\t,;|", key=merit)
    try:
        return within_limits(_split(text, separator, strict=True))
    except BadQuote:
        if separator != "\t":
            raise
        # A spreadsheet copies a cell such as `"Red" Tam` without quoting it.
        return within_limits(line.split("\t") for line in text.splitlines())


class BadQuote(Refusal):
    pass


def _split(text: str, separator: str, *, strict: bool) -> RowSource:
    lines, row = StringIO(text, newline=None), 0
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    try:
        for row, cells in enumerate(reader, start=1):  # noqa: B007 - it is named in the refusal
            yield cells
    except csv.Error as fault:
        if strict and "limit" in str(fault):
            raise Refusal(
                f"Row {row + 1} passes the limit of {limits.NOTE:,} characters in a cell, "
                "or has a quotation mark that is never closed."
            ) from None
        if strict:
            raise BadQuote(
                f"Row {row + 1} has a quotation mark that is never closed, "
                "or text after a closing one."
            ) from None


def within_limits(source: RowSource) -> Rows:
    rows, filled = [], 0
    for number, cells in enumerate(source, start=1):
        if any(cells[limits.ROSTER_COLUMNS :]):
            raise Refusal(f"Row {number} passes the limit of {limits.ROSTER_COLUMNS} columns.")
        filled += any(cells)
        if filled > limits.ROSTER_ROWS + columns.HEADER_WITHIN:
            raise Refusal(TOO_MANY_ROWS)
        if number <= LAST_LINE:
            rows.append(cells[: limits.ROSTER_COLUMNS])
        elif any(cells):
            raise Refusal(f"{TOO_MANY_ROWS} This has a cell in row {number:,}.")
    while rows and not any(rows[-1]):
        rows.pop()
    return rows
