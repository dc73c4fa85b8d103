"""The rows of an xlsx workbook. A small file can claim a vast sheet, so every step is bounded."""

import re
import warnings
from datetime import date
from io import BytesIO
from itertools import islice
from typing import Any
from zipfile import ZipFile

from exchange.roster_import import columns, strikethrough, tables, tabs
from rules import limits
from rules.refusal import Refusal
from rules.system import System
from rules.wording import join_names

MOST_MERGES = 2_000
_MERGED = re.compile(rb'mergeCell ref="([A-Z]+)([0-9]{1,7}):[A-Z]+([0-9]{1,7})"')
_UNCALCULATED = re.compile(rb"</f>(?:<v ?/>|<v></v>)?</c>")
_ESCAPED = re.compile(r"_x(00[01][0-9A-F])_")
"""How a workbook stores a control character, such as a carriage return."""
_UNIT = re.compile(r'"([^"]*)"|\\(.)|\[\$([^]-]*)')
"""The words in a number's format, as in `0" sp"`."""


def sheets(file: bytes, system: System, remarks: list[str]) -> dict[str, tables.Rows]:
    """The rows of each visible sheet that has any, by its title. Likely rosters come first."""
    from openpyxl import load_workbook  # noqa: PLC0415 - 6 MB that most workers never need

    found: dict[str, tables.Rows] = {}
    try:
        _refuse_if_vast(archive := ZipFile(BytesIO(file)))
        with warnings.catch_warnings(action="ignore"):  # About formatting, which is not read.
            book = load_workbook(
                BytesIO(file), read_only=True, data_only=True, keep_links=False, rich_text=True
            )
            visible = [each for each in book.worksheets if each.sheet_state == "visible"]
            visible.sort(key=lambda sheet: not _is_a_roster(sheet, system))
            for sheet in visible[: tabs.MOST]:
                try:
                    found[" ".join(sheet.title.split())] = _rows(sheet, archive, remarks)
                except Refusal as refusal:
                    if sheet is visible[0]:
                        raise
                    remarks.append(f"The sheet “{sheet.title}” can’t be read. {refusal.message}")
    except Refusal:
        raise
    except Exception:  # openpyxl lets through whatever its zip and XML readers raise.
        raise Refusal("That is not a whole xlsx file. Save it again as xlsx or CSV.") from None
    if unread := [each.title for each in book.worksheets if each not in visible[: tabs.MOST]]:
        remarks.append(
            f"Hidden, or past the first {tabs.MOST}, and not read: {join_names(unread)}."
        )
    if any("comment" in name for name in archive.namelist()):
        remarks.append("Comments on cells are not read.")
    return {title: rows for title, rows in found.items() if rows}


def _rows(sheet: Any, archive: ZipFile, remarks: list[str]) -> tables.Rows:
    found, markup = tables.within_limits(_read(sheet)), archive.read(sheet._worksheet_path)
    if _UNCALCULATED.search(markup):
        remarks.append(
            f"Some formulas in “{sheet.title}” have no result saved. "
            "Open the file and save it again."
        )
    width = max(map(len, found), default=0)
    found = [row + [""] * (width - len(row)) for row in found]
    _fill_merged(found, markup)
    return found


def _fill_merged(found: tables.Rows, markup: bytes) -> None:
    """A cell that is merged downwards belongs to each of its rows. Read-only mode drops that."""
    letters = {columns.letter(n).encode(): n for n in range(len(found[0]) if found else 0)}
    for letter, first, last in islice(map(re.Match.groups, _MERGED.finditer(markup)), MOST_MERGES):
        if (column := letters.get(letter)) is not None:
            block = found[int(first) - 1 : int(last)][:MOST_MERGES]
            for row in filter(any, block[1:]):
                row[column] = block[0][column]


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


def _is_a_roster(sheet: Any, system: System) -> bool:
    return tabs.looks_like_a_roster(list(_read(sheet, columns.HEADER_WITHIN)), system)


def _read(sheet: Any, last_row: int | None = None) -> tables.RowSource:
    sheet.reset_dimensions()  # A file's claim about its size is often wrong.
    for row in sheet.iter_rows(max_row=last_row):
        cells = list(map(_as_shown, row[: limits.ROSTER_COLUMNS]))
        if len(row) > len(cells):  # Even an empty one: looking at each could take minutes.
            cells.append("past the limit")
        while cells and not cells[-1]:
            cells.pop()
        yield cells


def _as_shown(cell: Any) -> str:
    if cell.value is None:
        return ""
    if isinstance(cell.value, list):  # Text in several fonts, each run with its own.
        return "".join(
            _in_font(str(run), getattr(run, "font", cell.font)) for run in cell.value
        ).replace(strikethrough.MARK * 2, "")
    return _in_font(_formatted(cell), cell.font)


def _in_font(text: str, font: Any) -> str:
    text = _ESCAPED.sub(lambda found: chr(int(found[1], 16)), text)
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return strikethrough.strike(text) if font and font.strike else text


def _formatted(cell: Any) -> str:
    value = cell.value
    if isinstance(value, date):
        return f"{value:%Y-%m-%d}"
    if type(value) not in (int, float):
        return str(value)
    shape = cell.number_format.partition(";")[0]
    unit = "".join(map("".join, _UNIT.findall(shape))).strip()
    if is_percent := "%" in _UNIT.sub("", shape):
        value *= 100
    text = f"{value:.15g}"
    if text[-4:-3] == ".":
        text += "0"  # "1.125" could be taken for thousands.
    if is_percent:
        text += "%"
    return f"{text} {unit}" if re.search(r"[^\W\d]|%", unit) else text
