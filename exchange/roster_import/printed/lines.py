"""Pasted text as plain lines, with what a page's width broke put together again."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from exchange.roster_import import markdown, tables
from exchange.roster_import.printed.statistics import (
    OPENERS,
    Statistic,
    StatisticFinder,
    spell_out_attributes,
)
from rules import limits
from rules.refusal import Refusal

LONGEST_TEXT = 200_000
BULLET = re.compile(r"(?:[-*+] |[•◦▪▶►●‣·\uf0b7] ?|\(?(?:\d{1,3}|[a-z])[.)] |\d{1,3}: )(?:\[.\] )?")
_PLAIN = str.maketrans(
    {"−": "-", "–": "-", "\u2011": "-", "ﬁ": "fi", "ﬂ": "fl", "ﬀ": "ff", "ﬃ": "ffi", "|": " | "}
)
_UNFINISHED = re.compile(r"(?:[,;(×+&]|\b(?:the|of|and|or|an?|with|by)|\([^()]*)$")
_NEXT_PERSON = re.compile(r"(?<=[.;]) (?=[A-Z\d][^.:;()]{0,60}(?:\([^()]{0,40}\))? ?[:(])")


class Line(NamedTuple):
    """A line without its markup. `follows_gap` says that an empty line is above it."""

    text: str
    is_bulleted: bool = False
    is_heading: bool = False
    follows_gap: bool = False


def plain_lines(text: str) -> list[Line]:
    if len(text) > LONGEST_TEXT:
        raise Refusal(f"The limit is {LONGEST_TEXT:,} characters of stat blocks or names.")
    lines, gap = [], True
    for written in spell_out_attributes(text.translate(_PLAIN).replace("**", "")).splitlines():
        if len(written) > limits.NOTE:
            raise Refusal(f"The limit is {limits.NOTE:,} characters in a line.")
        line = " ".join(written.split()).lstrip("> ")
        bullet = BULLET.match(line)
        title = re.match(r"#+ ", line)
        line = markdown.plain(line[found.end() :] if (found := bullet or title) else line)
        if line := line.strip("| ") if re.search(r"\w", line.replace("_", "")) else "":
            lines.append(Line(line, bool(bullet), bool(title), gap))
        gap = not line
    if len(lines) > tables.LAST_LINE:
        raise Refusal(tables.TOO_MANY_ROWS)
    return lines


def unwrapped(lines: list[Line], finder: StatisticFinder) -> Iterator[Line]:
    """Broken lines are joined, and then a paragraph of several people is split."""
    joined: list[Line] = []
    for line in lines:
        if joined and (whole := _rejoined(joined[-1].text, line, finder)):
            joined[-1] = joined[-1]._replace(text=whole)
        else:
            joined.append(line)
    for line in joined:
        first, *others = _people_in(line.text, finder)
        yield line._replace(text=first)
        yield from map(Line, others)


def _rejoined(above: str, line: Line, finder: StatisticFinder) -> str:
    """The two as one line, or nothing if they are two."""
    text, tail = line.text, above[-200:]
    if line.is_heading or line.follows_gap or line.is_bulleted or len(above) > limits.NOTE:
        return ""
    if re.search(r"[^\W\d]-$", tail) and text[0].islower():
        is_compound = re.search(r"(?i)\b(?:magic|half|two|m[ae]n|at)-$", tail)
        return (above if is_compound else above[:-1]) + text
    both = finder.find(f"{tail} {text[:200]}")
    has_split_figure = any(each.value and each.start < len(tail) < each.end - 1 for each in both)
    found = finder.find(text)
    names_someone = bool(found) and found[0].heading in OPENERS and found[0].start > 0
    runs_on = text[0] in "([" or (text[0].islower() and not names_someone)
    # A figure that was whole already must not swallow the number that opens the next line.
    is_whole = any(each.end == len(tail) and each.value for each in finder.find(tail))
    if (has_split_figure and not is_whole and not _opens(found)) or runs_on:
        return f"{above} {text}"
    return f"{above} {text}" if _UNFINISHED.search(tail) else ""


def _opens(found: list[Statistic]) -> bool:
    return bool(found) and found[0].start == 0 and found[0].heading in OPENERS


def _people_in(text: str, finder: StatisticFinder) -> list[str]:
    """A sentence such as "Pell: AC 7" starts someone new, once there has been an AC."""
    people: list[str] = []
    seen: set[str] = set()
    for part in _NEXT_PERSON.split(text):
        found = finder.find(part)
        openers = {each.heading for each in found} & OPENERS
        if not people or (openers & seen and found[0].start > 0):
            people.append(part)
            seen = openers
        else:
            people[-1] += f" {part}"
            seen |= openers
    return people
