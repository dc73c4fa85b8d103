"""Pasted text as plain lines, with what a page's width broke put together again."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from exchange.roster_import import markdown, tables
from exchange.roster_import.printed.statistics import (
    OPENERS,
    StatisticFinder,
    spell_out_attributes,
)
from rules import limits
from rules.refusal import Refusal

LONGEST_TEXT = 200_000
NEARBY = 80
"""The characters on each side of a line break that show whether it is one."""
BULLET = re.compile(r"(?:[-*+] |[•◦▪▶►●‣·\uf0b7] ?|\(?(?:\d{1,3}|[a-z])[.)] |\d{1,3}: )(?:\[.\] )?")
_PLAIN = str.maketrans(
    {"−": "-", "–": "-", "\u2011": "-", "ﬁ": "fi", "ﬂ": "fl", "ﬀ": "ff", "ﬃ": "ffi", "|": " | "}
)
_BOXES = re.compile(r" ?[☐□❏❑◻](?:[ ☐□❏❑◻]|\s{1,3}[☐□❏❑◻])*(\s{0,9}(?=\d{1,3} ?[☐□❏❑◻]))?")
"""Basic Fantasy prints a box for each hit point, and a row of them for each of a group."""
_UNFINISHED = re.compile(r"(?:[,;(×+&]|\b(?:the|of|and|or|an?|with|by)|\([^()]*)$")
_NEXT_PERSON = re.compile(r"(?<=[.;]) (?=[A-Z\d][^.:;()]{0,60}(?:\([^()]{0,40}\))? ?[:(])")


class Line(NamedTuple):
    """A line without its markup. `follows_gap` says that an empty line is above it."""

    text: str
    bullet: str = ""
    is_heading: bool = False
    follows_gap: bool = False

    @property
    def is_bulleted(self) -> bool:
        return bool(self.bullet)


def plain_lines(text: str) -> list[Line]:
    if len(text) > LONGEST_TEXT:
        raise Refusal(f"The limit is {LONGEST_TEXT:,} characters of stat blocks or names.")
    lines, gap = [], True
    text = _BOXES.sub(lambda boxes: " " if boxes[1] is None else ", ", text)
    for written in spell_out_attributes(text.translate(_PLAIN).replace("**", "")).splitlines():
        if len(written) > limits.NOTE:
            raise Refusal(f"The limit is {limits.NOTE:,} characters in a line.")
        line = " ".join(written.split()).lstrip("> ")
        bullet = BULLET.match(line)
        title = re.match(r"#+ ", line)
        line = markdown.plain(line[found.end() :] if (found := bullet or title) else line)
        if line := line.strip("| ") if re.search(r"\w", line.replace("_", "")) else "":
            lines.append(Line(line, bullet[0] if bullet else "", bool(title), gap))
        gap = not line
    if len(lines) > limits.ROSTER_ROWS:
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
    text, tail = line.bullet + line.text, above[-NEARBY:]
    if line.is_heading or line.follows_gap or len(above) > limits.NOTE:
        return ""
    found = finder.find(line.text[:NEARBY])
    opening = found[0].start if found and found[0].heading in OPENERS else None
    if opening != 0 and _splits_a_figure(tail, text[:NEARBY], finder):
        return f"{above} {text}"
    if line.is_bulleted:
        # In "2: AC 9" the number is the level that ends the line above.
        is_a_level = opening == 0 and line.bullet.endswith(": ")
        return f"{above} {text}" if is_a_level else ""
    if re.search(r"[^\W\d]-$", tail) and text[0].islower():
        is_compound = re.search(r"(?i)\b(?:magic|half|two|m[ae]n|at)-$", tail)
        return (above if is_compound else above[:-1]) + text
    runs_on = text[0] in "([×+,;:)" or (text[0].islower() and not opening)
    return f"{above} {text}" if runs_on or _UNFINISHED.search(tail) else ""


def _splits_a_figure(above: str, below: str, finder: StatisticFinder) -> bool:
    """As "THAC0" and "19" do. One that is whole already takes nothing from the line below."""
    alone = finder.find(above)
    if any(each.end == len(above) and each.value for each in alone):
        return False
    joined = finder.find(f"{above} {below}")
    return any(each.start < len(above) <= each.end and each not in alone for each in joined)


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
