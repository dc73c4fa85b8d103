"""Writing CSV that spreadsheets open safely, with no cell taken for a formula."""

import csv
import re
from collections.abc import Iterable, Sequence
from typing import TextIO

_FORMULA = "[-=+@＝＋－＠]"  # noqa: RUF001
_NOT_LEFT_ALONE = re.compile(
    rf"'*(?:\s*{_FORMULA}|[\t\r]|(?:true|false)$|\d[\d\s.,/:%e+-]*$)", re.IGNORECASE
)
"""What a spreadsheet would run as a formula, or turn into a number or a date."""
_INNER_FORMULA = re.compile(rf"""(?<=[;\t\r\n])('*[ "]*{_FORMULA})""")
"""A spreadsheet that splits at semicolons doesn't see our quotes, and may start a cell here."""


def escape_formula(text: str) -> str:
    text = _INNER_FORMULA.sub(r"'\1", text)
    return f"'{text}" if _NOT_LEFT_ALONE.match(text) else text


def unescape_formula(cell: str) -> str:
    if "'" not in cell:
        return cell
    text = cell.removeprefix("'") if _NOT_LEFT_ALONE.match(cell) else cell
    return _INNER_FORMULA.sub(lambda found: found[1].removeprefix("'"), text)


def write(file: TextIO, rows: Iterable[Sequence[object]]) -> None:
    """Numbers stay numbers and text stays text. Excel needs the mark to know it for UTF-8."""
    file.write("\N{BYTE ORDER MARK}")
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_cell(value) for value in row] for row in rows)


def _cell(value: object) -> object:
    if type(value) is str:
        return escape_formula(value)
    return ("no", "yes")[value] if type(value) is bool else value
