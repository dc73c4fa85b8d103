"""Uploaded files as text, which the GM can then read, correct and send like pasted rows."""

import math
from collections.abc import Sequence

from charset_normalizer import from_bytes

from exchange.roster_import import foundry, tables, tabs, workbooks
from rules import limits
from rules.refusal import Refusal
from rules.system import System

TOO_LARGE = f"The limit is {limits.ROSTER_FILE // limits.MB} MB for a roster."
NOT_UTF_8 = (
    "That file isn’t UTF-8 text. Save it again as “CSV UTF-8” or as xlsx, "
    "or copy its rows and paste them."
)
READ_AS_WINDOWS = (
    "That file isn’t UTF-8, so it was read as Western European (Windows-1252). "
    "If any letters look wrong, save it again as “CSV UTF-8” or as xlsx."
)
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
"""The first that fits is used. Nearly anything fits the last, so it must not be `GIBBERISH`."""
GIBBERISH = 0.2
NOT_TEXT = (b"%PDF", b"\xd0\xcf\x11\xe0", b"\x89PNG", b"\xff\xd8\xff")
"""How a PDF, an old Excel workbook and pictures begin."""


def as_text(files: Sequence[bytes], system: System) -> tuple[str, list[str]]:
    """The text of one spreadsheet or of any number of Foundry actors, and remarks on it."""
    if sum(map(len, files)) > limits.ROSTER_FILE:
        raise Refusal(TOO_LARGE)
    remarks: list[str] = []
    texts = [_text(file, system, remarks) for file in files]
    if all(map(foundry.is_foundry, texts)):
        text = tables.write(foundry.rows("\n".join(texts)))
    elif len(texts) > 1:
        raise Refusal("Import one spreadsheet at a time. Only Foundry actors can come together.")
    else:
        (text,) = texts
    if len(text) > limits.ROSTER_FILE:
        raise Refusal(TOO_LARGE)
    return text, remarks


def _text(file: bytes, system: System, remarks: list[str]) -> str:
    if file.startswith(b"PK\x03\x04"):
        return tabs.write(workbooks.sheets(file, system, remarks))
    if file.startswith(NOT_TEXT):
        raise Refusal("That file is not text or xlsx. Save it as xlsx, or as CSV in UTF-8.")
    readings = from_bytes(file, cp_isolation=ENCODINGS, threshold=math.inf)
    text = min(readings, key=lambda each: ENCODINGS.index(each.encoding), default=None)
    if text is None or "\0" in str(text):
        raise Refusal(NOT_UTF_8)
    if text.encoding == "cp1252":
        if text.chaos > GIBBERISH:
            raise Refusal(NOT_UTF_8)
        remarks.append(READ_AS_WINDOWS)
    return str(text)
