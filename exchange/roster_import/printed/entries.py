"""Dividing pasted lines among the people whom they describe."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from exchange.roster_import import classes, trades
from exchange.roster_import.printed import lines as pasted
from exchange.roster_import.printed.lines import Line
from exchange.roster_import.printed.statistics import OPENERS, finder_for
from exchange.roster_import.questions import ImportQuestion, ImportQuestions, key_for
from rules.system import System

LONGEST_NAME = 7
"""In words."""
_TITLE = re.compile(
    r"(?i)(?:(?:the|available|potential|\w+['’]s) )?(?:names?|npcs?|retainers|retinue|hirelings|"
    r"henchmen|followers|candidates|applicants|recruits)(?: (?:for|in|at|of) [^:]+)?(?::\s*|$)"
)
_NO_NAME = re.compile(
    r"(?i)(?:(?:bonus |legendary |re)?actions|traits|equipment|gear|spells|notes|"
    r"(?:tiny|small|medium|large|huge) (?:or \w+ )?(?:humanoid|beast).*|"
    r"(?:senses|languages|challenge|cr|skills|proficiency|initiative|wants|damage \w+) .*)$"
)
_BETWEEN_NAMES = re.compile(r"(?:\s?[,;]\s?(?:and |& )?| and | & )(?![^()]*\))")


@dataclass
class PrintedEntry:
    """All that is printed about one person. The first line names them."""

    lines: list[str]
    is_bulleted: bool = False
    openers: set[str] = field(default_factory=set)
    is_titled: bool = False
    """Whether the name has a line to itself, above the statistics."""


class Entries:
    """The people in a text, and the lines that are about none of them."""

    def __init__(self, text: str, system: System, questions: ImportQuestions) -> None:
        self.system, self.questions, self.finder = system, questions, finder_for(system)
        self.people: list[PrintedEntry] = []
        self.left_out: list[str] = []
        lines = pasted.plain_lines(text)
        self.has_bullets = any(line.is_bulleted for line in lines)
        if has_statistics("\n".join(line.text for line in lines), system):
            self._read_blocks(list(pasted.unwrapped(lines, self.finder)))
        else:
            for line in lines:
                self._read_names(line)

    def _read_names(self, line: Line) -> None:
        title = _TITLE.match(line.text)
        text = line.text[title.end() :] if title else line.text
        if not text or line.is_heading or text.endswith(":"):
            self.left_out.append(line.text)
        else:
            self.people += [
                PrintedEntry([each], line.is_bulleted) for each in self._names(text, line)
            ]

    def _names(self, text: str, line: Line) -> Iterator[str]:
        """In "Tam, Fighter 1, Pell" the second part is no name, and stays with the first."""
        if re.search(r": | [-—] ", text):
            yield text
            return
        names: list[str] = []
        for part in filter(None, _BETWEEN_NAMES.split(text.rstrip("."))):
            if names and self._describes(part, is_lower_case=names[-1][0].islower()):
                names[-1] += f", {part}"
            else:
                names.append(part)
        if len(names) > 1:
            options = (("several", f"{len(names)} people"), ("one", "One person"))
            usual = "one" if line.is_bulleted and "," in text else "several"
            asked = ImportQuestion(key_for("names", text), f"“{text[:40]}” is", options, usual)
            if self.questions.offer(asked) == "several":
                yield from names
                return
        yield names[0] if len(names) == 1 else text

    def _describes(self, part: str, *, is_lower_case: bool) -> bool:
        if trades.split_count(part) and not self.finder.find(part):
            return False
        is_a_phrase = part[0].islower() and not is_lower_case
        return is_a_phrase or is_a_calling(part, self.system) or bool(self.finder.find(part))

    def _read_blocks(self, lines: list[Line]) -> None:
        waiting: list[Line] = []
        for line in lines:
            found = self.finder.find(line.text)
            openers = {each.heading for each in found} & OPENERS
            head = line.text[: found[0].start].strip(" (") if found else ""
            last = self.people[-1] if self.people else None
            is_set_apart = bool(head) and (line.follows_gap or line.is_bulleted or ":" in head)
            is_new = not last or openers & last.openers or (is_set_apart and _is_a_name(head))
            if openers and is_new:
                self._open(line, head, waiting)
                self.people[-1].openers = openers
            elif last and (openers or (found and not head and not waiting)):
                last.lines += [each.text for each in (*waiting, line)]
                last.openers |= openers
            else:
                waiting.append(line)
                continue
            waiting = []
        self._place(waiting)

    def _is_a_title(self, line: Line) -> bool:
        found = self.finder.find(line.text)
        head = line.text[: found[0].start] if found else line.text
        if len(found) > 1 and ":" not in head:
            return False
        if _NO_NAME.match(head) or _TITLE.fullmatch(head) or re.search(r"[.!?]$|: .", line.text):
            return False
        return line.is_heading or (_is_a_name(head) and not head[0].islower())

    def _open(self, line: Line, head: str, above: list[Line]) -> None:
        """The name is at the start of the first line of statistics, or else on a line above it."""
        titles = [n for n, each in enumerate(above) if self._is_a_title(each)]
        names = [n for n in titles if not is_a_calling(above[n].text, self.system)] or titles
        is_only_a_class = is_a_calling(head.rstrip(":,;- "), self.system) and not line.is_bulleted
        if names and (not head or (is_only_a_class and not line.follows_gap)):
            first = above[names[-1]]
            self._place(above[: names[-1]])
            texts = [each.text for each in (*above[names[-1] :], line)]
            self.people.append(PrintedEntry(texts, first.is_bulleted, is_titled=True))
        elif above and not head:
            first = above[start := max(_starts_of_paragraphs(above))]
            self._place(above[:start])
            texts = [each.text for each in (*above[start:], line)]
            self.people.append(PrintedEntry(texts, first.is_bulleted, is_titled=True))
        else:
            self._place(above)
            self.people.append(PrintedEntry([line.text], line.is_bulleted))

    def _place(self, lines: list[Line]) -> None:
        """Lines with no statistics are more names, or else remarks on whoever is above them."""
        for line in lines:
            last = self.people[-1] if self.people else None
            if _TITLE.fullmatch(line.text) or (line.is_heading and not _NO_NAME.match(line.text)):
                self.left_out.append(line.text)
            elif self._is_a_title(line) and self._is_someone(line, last):
                self._read_names(line)
            elif last:
                last.lines.append(line.text)
            else:
                self.left_out.append(line.text)

    def _is_someone(self, line: Line, last: PrintedEntry | None) -> bool:
        other = "A note on the one above" if last else "A heading, to leave out"
        if last:
            is_alike = line.is_bulleted == last.is_bulleted and not last.is_titled
        else:
            is_alike = line.is_bulleted or not (self.has_bullets or line.text.endswith(":"))
        asked = ImportQuestion(
            key_for("line", line.text),
            f"“{line.text[:40]}” is",
            (("person", "Someone to add"), ("note", other)),
            "person" if is_alike and (last or len(line.text.split()) < 3) else "note",
        )
        return self.questions.offer(asked) == "person"


def has_statistics(text: str, system: System) -> bool:
    return any(each.heading in OPENERS for each in finder_for(system).find(text))


def is_a_calling(text: str, system: System) -> bool:
    """Whether it is a class or a trade and no more: "Fighter 1", "F1" or "a porter"."""
    layout = system.sheets.retainer_layout
    if not text or len(text.split()) > 4:
        return False
    is_abbreviation = len(text) <= 3 and text.isalpha() and not text.isupper()  # "Cle" is a name.
    if classes.is_ranked(text) or (classes.has_a_class(text, layout) and not is_abbreviation):
        return True
    return not is_abbreviation and (
        classes.is_ordinary(text, layout) or trades.in_name(text, system) == text
    )


def _is_a_name(text: str) -> bool:
    return 0 < len(re.sub(r"\(.*", "", text).split()) <= LONGEST_NAME


def _starts_of_paragraphs(lines: list[Line]) -> Iterator[int]:
    yield 0
    yield from (n for n, line in enumerate(lines) if line.follows_gap)
