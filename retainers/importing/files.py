"""Uploaded files as text, which the GM can then read, correct and send like pasted rows."""

from collections.abc import Sequence

from retainers.importing import foundry, tables, workbooks
from rules import limits
from rules.refusal import Refusal
from rules.systems.base import System

TOO_LARGE = f"The limit is {limits.ROSTER_FILE // limits.MB} MB for a roster."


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
        return tables.write(workbooks.rows(file, system, remarks))
    from charset_normalizer import from_bytes  # noqa: PLC0415 - 2 MB that most workers never need

    text = from_bytes(file, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if text is None or "\0" in str(text) or file.startswith(b"%PDF"):
        raise Refusal("That file is not text or xlsx. Save it as xlsx, or as CSV in UTF-8.")
    return str(text)
