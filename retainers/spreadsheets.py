"""CSV that a spreadsheet opens as it was meant."""

import csv
import re
from collections.abc import Iterable, Sequence
from typing import TextIO

_NOT_LEFT_ALONE = re.compile(
    r"'*(?:\s*[=+\-@＝＋－＠]|[\t\r]|(?:true|false)$|\d[\d\s.,/:%e+-]*$)",  # noqa: RUF001
    re.IGNORECASE,
)
"""What a spreadsheet would run as a formula, or turn into a number or a date."""


def guarded(text: str) -> str:
    return f"'{text}" if _NOT_LEFT_ALONE.match(text) else text


def unguarded(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and _NOT_LEFT_ALONE.match(cell) else cell


def write(file: TextIO, rows: Iterable[Sequence[object]]) -> None:
    """Numbers stay numbers and text stays text. Excel needs the mark to know it for UTF-8."""
    file.write("\N{BYTE ORDER MARK}")
    csv.writer(file).writerows([_cell(value) for value in row] for row in rows)


def _cell(value: object) -> object:
    if type(value) is str:
        return guarded(value)
    return ("no", "yes")[value] if type(value) is bool else value
