"""Text with a line through it, which is written as in Markdown: `~~Tam~~`."""

import re

MARK = "~~"
_STRUCK = re.compile(r"~~.*?(?:~~|$)", re.DOTALL)


def strike(text: str) -> str:
    return f"{MARK}{text}{MARK}" if text.strip() else text


def without_struck_text(text: str) -> str:
    """What is not struck out: "3 gp" of "~~2 gp~~ 3 gp"."""
    return _STRUCK.sub("", text).strip() if MARK in text else text


def without_marks(text: str) -> str:
    """Of a cell in a row that is struck out as a whole."""
    return text.replace(MARK, "").strip()


def is_struck_out(name: str) -> bool:
    """Whether nothing is left of a name, but for a remark in brackets."""
    return MARK in name and not re.search(r"\w", without_struck_text(name).partition("(")[0])
