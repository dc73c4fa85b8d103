"""A Markdown table as rows of plain cells. `~~` stays, since a struck-out row means something."""

import html
import re
from collections.abc import Iterator

from rules import limits
from rules.refusal import Refusal

LONGEST_LINE = 5 * limits.NOTE
_RULE = re.compile(r"(?m)^(?=[^\n|]*\|)(?=[^\n-]*-)[-:|+> \t\r]+$")
_WIKI_LINK = re.compile(r"!?\[\[(?:[^\[\]|]{0,200}[|/])?([^\[\]|]{0,200})\]\]")
_LINK = re.compile(r"!?\[([^\[\]]*)\]\((?:[^()]|\([^()]*\))*\)")
_EMPHASIS = re.compile(
    r"(?<![\\\w])(\*{1,3}|_{1,3}|==|`)(?=\S)((?:(?!\1).){1,500}?)(?<![\s\\])\1(?!\w)"
)
_STRUCK = re.compile(r"(?i)</?(?:s|del|strike)>")
_TAG = re.compile(r"(?i)</?(?:b|i|u|em|strong|span|mark|small|sup|sub|code)(?: [^<>]*)?>")


def is_table(text: str) -> bool:
    """By the rule under its header. Without one, it is read as cells between bars."""
    return bool(_RULE.search(text) or re.search(r"(?m)^\|.*\|\s*\n\|", text))


def rows(text: str) -> Iterator[list[str]]:
    """One for each line. Prose around the table comes as a comment, which starts with `# `."""
    for number, written in enumerate(text.splitlines(), start=1):
        if len(written) > LONGEST_LINE:
            raise Refusal(f"Row {number} passes the limit of {LONGEST_LINE:,} characters.")
        line = _WIKI_LINK.sub(r"\1", written.strip().removeprefix(">").strip())
        cells = re.split(r"(?<!\\)\|", line)
        if not line.strip("-:|+= "):
            yield []
        elif len(cells) == 1:
            yield [f"# {plain(line.lstrip('# '))}"]
        else:
            inner = cells[0 if cells[0] else 1 : None if cells[-1] else -1]
            yield [plain(cell.strip()) for cell in inner]


def plain(cell: str) -> str:
    cell = _TAG.sub("", _STRUCK.sub("~~", _LINK.sub(r"\1", cell)))
    for _ in range(3):  # Bold, italic and code can nest.
        cell = _EMPHASIS.sub(r"\2", cell)
    cell = re.sub(r"(?i) ?<br ?/?> ?", "\n", cell)
    cell = re.sub(r"&#?\w{1,8};", lambda entity: html.unescape(entity[0]), cell)
    return re.sub(r"\\([^\w\s]|_)", r"\1", cell)
