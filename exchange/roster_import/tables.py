"""Splitting text into rows of cells."""

import csv
from collections.abc import Iterable
from io import StringIO
from itertools import islice, pairwise, zip_longest

from exchange.roster_import import columns, markdown
from rules import limits
from rules.refusal import Refusal
from rules.system import System

Rows = list[list[str]]
RowSource = Iterable[list[str]]
LAST_LINE = 4 * limits.ROSTER_ROWS
"""Titles and empty rows don't count towards the limit on rows, up to here."""
TOP = 20_000
"""The characters within which a table has begun."""
TOO_MANY_ROWS = f"The limit is {limits.ROSTER_ROWS:,} rows in a roster."
_MARKDOWN = "markdown"
_DITTO = {'"', "''", "”", "〃", "ditto", "do."}


def write(rows: RowSource) -> str:
    text = StringIO()
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(rows)
    return text.getvalue()


def top(text: str, system: System) -> Rows:
    """The first rows, whatever is wrong with their quotation marks."""
    return _top(text, _separator(text, system))


def _top(text: str, separator: str) -> Rows:
    is_markdown = separator == _MARKDOWN
    rows = markdown.rows(text[:TOP]) if is_markdown else _split(text, separator, strict=False)
    return list(islice(rows, columns.HEADER_WITHIN))


def _separator(text: str, system: System) -> str:
    """Whichever brings out the best header."""

    def merit(separator: str) -> tuple[int, int]:
        rows = _top(text, separator)
        return columns.find_header(rows, system).known, sum(len(row) > 1 for row in rows)

    best = max("\t,;|", key=merit)
    # A cell of notes may hold a Markdown table too.
    if markdown.is_table(text[:TOP]) and (best == "|" or merit(_MARKDOWN)[0] >= merit(best)[0]):
        return _MARKDOWN
    return best


def read(text: str, system: System) -> Rows:
    """Empty rows are kept."""
    if (separator := _separator(text, system)) == _MARKDOWN:
        return within_limits(markdown.rows(text))
    try:
        return within_limits(_split(text, separator, strict=True))
    except BadQuote:
        if separator != "\t":
            raise
        # A spreadsheet copies a cell such as `"Red" Tam` without quoting it.
        return within_limits(line.split("\t") for line in text.splitlines())


def transpose(rows: Rows) -> Rows:
    """With its columns as rows."""
    return within_limits(list(column) for column in zip_longest(*rows, fillvalue=""))


def fill_in_dittos(rows: RowSource) -> None:
    """Each ditto mark gives way to the cell above it."""
    for above, row in pairwise(rows):
        for position, (upper, cell) in enumerate(zip(above, row, strict=False)):
            if upper and cell.casefold() in _DITTO:
                row[position] = upper


def has_people_in_columns(rows: Rows, system: System) -> bool:
    """Whether the first column makes a better header than any row does."""
    first = rows[: columns.HEADER_WITHIN]
    filled = (list(filter(None, column)) for column in zip_longest(*first, fillvalue=""))
    side, *others = [column for column in filled if column] or [[]]
    known = len(columns.recognised(side, system))
    is_mostly_headings = bool(others) and known > 1 and 2 * known >= len(side)
    return is_mostly_headings and known > columns.find_header(first, system).known


class BadQuote(Refusal):
    """A quotation mark is never closed, or has text after it."""


def _split(text: str, separator: str, *, strict: bool) -> RowSource:
    lines, row = StringIO(text, newline=None), 0
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    try:
        for row, cells in enumerate(reader, start=1):
            if strict and any(_is_between_dittos(cell, separator) for cell in cells):
                raise BadQuote(
                    f"Row {row} has a quotation mark alone in a cell. For a ditto mark, type ditto."
                )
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


def _is_between_dittos(cell: str, separator: str) -> bool:
    """Two bare ditto marks are read as the quotes around all that stands between them."""
    return cell.startswith((separator, "\n")) and cell.endswith(separator)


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
