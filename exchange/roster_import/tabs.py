"""The tabs of a workbook as one text, each under a line such as `[Sheet: Hirelings]`."""

import re
from collections.abc import Mapping

from exchange.roster_import import columns, tables
from exchange.roster_import.questions import ImportQuestion, ImportQuestions
from rules import limits
from rules.refusal import Refusal
from rules.system import System

MOST = 20
_TITLE = re.compile(r"(?m)^\[Sheet: (.+)\]\r?$\n?")


def write(sheets: Mapping[str, tables.Rows]) -> str:
    if len(sheets) == 1:
        return tables.write(*sheets.values())
    return "".join(f"[Sheet: {title}]\n{tables.write(rows)}" for title, rows in sheets.items())


def chosen(text: str, system: System, questions: ImportQuestions) -> tuple[str, str]:
    """The title and text of the tab to read. The GM is asked unless just one has a "Name"."""
    if not _TITLE.match(text):
        return "", text
    _, *parts = _TITLE.split(text, maxsplit=MOST)
    sheets = dict(zip(parts[::2], parts[1::2], strict=True))
    rosters = [title for title, rows in sheets.items() if _has_names(rows, system)]
    usual = rosters[0] if len(rosters) == 1 else ""
    question = ImportQuestion(
        "sheet", "The sheet to read", [(title, title) for title in sheets], usual
    )
    title = questions.insist(question, "The workbook has several sheets. Say which one to read.")
    return title, sheets[title]


def _has_names(text: str, system: System) -> bool:
    try:
        rows = tables.read(text, system)
    except Refusal:
        return True  # It may be the one that is meant, and choosing it shows what is wrong.
    return looks_like_a_roster(rows, system)


def looks_like_a_roster(rows: tables.Rows, system: System) -> bool:
    top = rows[: columns.HEADER_WITHIN]
    if tables.has_people_in_columns(top, system):
        return True
    header = columns.find_header(top, system)
    texts = top[header.position][: limits.ROSTER_COLUMNS] if header.known else []
    return "name" in columns.recognised(texts, system).values()
