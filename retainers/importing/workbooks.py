"""The rows of an xlsx workbook. A small file can claim a vast sheet, so every step is bounded."""

import warnings
from datetime import date
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from retainers.importing import columns, tables
from rules import limits
from rules.refusal import Refusal
from rules.systems.base import System
from rules.wording import listed

MOST_SHEETS = 20


def rows(file: bytes, system: System, remarks: list[str]) -> tables.Rows:
    """Those of the visible sheet that looks most like a roster."""
    from openpyxl import load_workbook  # noqa: PLC0415 - 6 MB that most workers never need

    try:
        _refuse_if_vast(ZipFile(BytesIO(file)))
        with warnings.catch_warnings(action="ignore"):  # About formatting, which is not read.
            book = load_workbook(BytesIO(file), read_only=True, data_only=True, keep_links=False)
            sheets = [each for each in book.worksheets if each.sheet_state == "visible"]
            scores = {each: _likeness(each, system) for each in sheets[:MOST_SHEETS]}
            best = max(scores, key=lambda sheet: scores[sheet])
            found = tables.within_limits(_read(best))
    except Refusal:
        raise
    except Exception:  # openpyxl lets through whatever its zip and XML readers raise.
        raise Refusal("That is not a whole xlsx file. Save it again as xlsx or CSV.") from None
    if others := [each.title for each in sheets if each is not best]:
        remarks.append(f"The sheet “{best.title}” was read, and not {listed(others)}.")
    width = max(map(len, found), default=0)
    return [row + [""] * (width - len(row)) for row in found]


def _refuse_if_vast(archive: ZipFile) -> None:
    if sum(part.file_size for part in archive.infolist()) > limits.ROSTER_UNPACKED:
        raise Refusal(f"The limit is {limits.ROSTER_UNPACKED // limits.MB} MB once unpacked.")
    tags = 0
    for part in archive.infolist():
        with archive.open(part) as packed:
            while chunk := packed.read(limits.MB):
                tags += chunk.count(b"<")
    if tags > limits.WORKBOOK_TAGS:
        raise Refusal(
            f"The workbook passes the limit of {limits.WORKBOOK_TAGS:,} XML tags. "
            "Save the roster’s sheet alone, or as CSV."
        )


def _likeness(sheet: Any, system: System) -> int:
    return columns.find_header(list(_read(sheet, columns.HEADER_WITHIN)), system).known


def _read(sheet: Any, last_row: int | None = None) -> tables.RowSource:
    sheet.reset_dimensions()  # A file's claim about its size is often wrong.
    for row in sheet.iter_rows(max_row=last_row, values_only=True):
        cells = list(row[: limits.ROSTER_COLUMNS])
        if len(row) - len(cells) > row[len(cells) :].count(None):
            cells.append("past the limit")
        while cells and cells[-1] is None:
            cells.pop()
        yield list(map(_as_typed, cells))


def _as_typed(value: object) -> str:
    if isinstance(value, date):
        return f"{value:%Y-%m-%d}"
    if isinstance(value, float):
        # One more place than "1.125", which could be read as thousands.
        text = f"{value:.15g}"
        return text + "0" * (text[-4:-3] == ".")
    return "" if value is None else str(value)
