"""Refusing TOML that would be costly to parse, before it is parsed.

`tomllib` needs memory by the square of a key's parts, and about a kilobyte for every table.
"""

import re

from rules import limits
from rules.refusal import Refusal

# A string that is never closed still matches, so that no text is scanned twice.
_PIECE = re.compile(
    r"""
    (?P<text>
        "{3} .*? (?: "{3,5} | \Z )
      | '{3} .*? (?: '{3,5} | \Z )
      | " [^"\n]* "?
      | ' [^'\n]* '?
      | \# [^\n]*
    )
    | [\w-]+
    | [.=,\n\[\]{}]
    """,
    re.VERBOSE | re.DOTALL,
)
_ROW_HEADER = re.compile(r"\[\[[\w.-]{1,200}\]\]")


def check_shape(toml: str) -> None:
    """Strings and comments may hold anything. The other faults are left to the parser."""
    depth = dots = marks = 0
    last_header, counted_to = "", 0
    without_escapes = toml.replace(r"\\", "~~").replace(r"\"", "~~")
    for found in _PIECE.finditer(without_escapes):
        if found["text"] or found.start() < counted_to:
            continue
        piece = found[0]
        if piece == "[" and not depth:
            header = _ROW_HEADER.match(without_escapes, found.start())
            if header and header[0] == last_header:  # One more row is one more table.
                counted_to, depth = header.end(), -1
            last_header = header[0] if header else ""
        if piece == ".":
            dots, marks = dots + 1, marks + 1
        elif piece in {"[", "{"}:
            depth, marks = depth + 1, marks + 1
        elif piece in {"]", "}"}:
            depth -= 1
        elif piece in {"=", ",", "\n"}:
            dots = 0
        if passed := _limit_passed(max(depth, dots + 1), marks, piece):
            line = toml.count("\n", 0, found.start()) + 1
            raise Refusal(f"Line {line:,} passes the limit of {passed}.")


def _limit_passed(levels: int, marks: int, piece: str) -> str:
    if levels > limits.HOUSE_LEVELS:
        return f"{limits.HOUSE_LEVELS} levels of dots or brackets"
    if marks > limits.HOUSE_MARKS:
        return f"{limits.HOUSE_MARKS:,} dots and brackets in a file"
    if len(piece) > limits.NAME:
        return f"{limits.NAME} characters in a name or a number"
    return ""
