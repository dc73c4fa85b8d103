"""Stat blocks and lists of names as the rows of a roster."""

import re
from collections.abc import Iterator

from exchange.roster_import import columns, tables, trades
from exchange.roster_import.printed import statistics
from exchange.roster_import.printed.entries import Entries, has_statistics, is_a_calling
from exchange.roster_import.printed.lines import BULLET
from exchange.roster_import.printed.stat_blocks import NAME, NOTES, StatBlock
from exchange.roster_import.questions import ImportQuestion, ImportQuestions, key_for
from rules import limits
from rules.refusal import Refusal
from rules.system import System

HEADS = "Head count"
MOST_APART = 50
"""The largest group that can be made into separate people."""
SHAPE = ImportQuestion(
    "shape", "This text is", (("printed", "Stat blocks or names"), ("table", "A table’s rows"))
)


def is_printed(text: str, system: System, questions: ImportQuestions) -> bool:
    """A table with a header is plainly a table. About anything else, the GM has the last word."""
    start = text[: tables.TOP]
    top = tables.top(start, system)
    header = columns.find_header(top, system)
    headings = [cell for cell in top[header.position] if cell.strip()] if header.known else []
    has_names = "name" in columns.recognised(headings, system).values()
    if (has_names and len(headings) > 1) or tables.has_people_in_columns(top, system):
        return False
    lines = [line.strip() for line in start.splitlines() if line.strip()]
    if not lines:
        return False
    is_evident = has_statistics(start.replace("*", ""), system) or any(map(BULLET.match, lines))
    is_a_table = has_names or header.known > 1 or "has_header" in questions.choices
    usual = "printed" if is_evident or not (is_a_table or _has_columns(lines, system)) else "table"
    if has_names and usual == "table":
        return False
    return questions.offer(SHAPE._replace(usual=usual)) == "printed"


def _has_columns(lines: list[str], system: System) -> bool:
    """Prose has a space after its commas. "Tam, Fighter 1" is one person, however many follow."""
    if any(re.search(r"\t|\|", line) for line in lines):
        return True
    if len(lines) == 1:
        return False
    rows = [re.split(r"[,;]", line) for line in lines]
    is_described = all(is_a_calling(row[1].strip(), system) for row in rows if row[1:])
    is_packed = all(re.search(r"[,;]\S", line) for line in lines)
    return is_packed or (len(set(map(len, rows))) == 1 and len(rows[0]) > 1 and not is_described)


class PrintedRoster:
    """A header and a row for each person. `doubts` are by the number of their row."""

    def __init__(self, text: str, system: System, questions: ImportQuestions) -> None:
        self.system, self.questions = system, questions
        entries = Entries(text, system, questions)
        self.left_out = entries.left_out
        self.doubts: list[tuple[int, str]] = []
        people: list[dict[str, str]] = []
        for entry in entries.people:
            block = StatBlock(entry, system)
            self.doubts += [(len(people) + 2, doubt) for doubt in block.doubts]
            people += self._people(block)
            if len(people) > limits.ROSTER_ROWS:
                raise Refusal(tables.TOO_MANY_ROWS)
        if not people:
            raise Refusal("There is nobody in that text.")
        header = [*dict.fromkeys(h for each in people for h in each if h != NOTES), NOTES]
        self.rows = [header, *([each.get(heading, "") for heading in header] for each in people)]
        self.names = tuple(each[NAME] or f"Number {n}" for n, each in enumerate(people, start=1))

    def _people(self, block: StatBlock) -> Iterator[dict[str, str]]:
        """A count makes a group or several people, though "Two Knives" is likelier one."""
        cells, name = block.cells, block.cells[NAME]
        count, rest = trades.split_count(name) or (1, name)
        if count == 1:
            yield cells
            return
        options = [("group", f"A group of {count:,}"), ("one", "One person")]
        if count <= MOST_APART:
            options.insert(1, ("apart", f"{count} people, each with a sheet"))
        usual = "group"
        if name.replace(" ", "").isalpha() and not trades.kind_of(rest, self.system):
            usual = "one"
        elif count <= MOST_APART and (len(block.each_hp) == count or self.system.companies):
            usual = "apart"
        asked = ImportQuestion(key_for("heads", name), f"“{name[:40]}” is", options, usual)
        title = rest[:1].upper() + rest[1:]
        match self.questions.offer(asked):
            case "one":
                yield cells | {HEADS: "1"}
            case "group":
                yield cells | {NAME: title, HEADS: str(count)}
            case _:
                for n in range(count):
                    own = {statistics.HP: block.each_hp[n]} if block.each_hp[n:] else {}
                    yield cells | own | {NAME: f"{_singular(title)} {n + 1}", HEADS: "1"}


def _singular(plural: str) -> str:
    if re.search(r"(?i)men\b", plural):
        return re.sub(r"(?i)(m)en\b", r"\1an", plural)
    return re.sub(r"(?<!s)s$", "", re.sub(r"ves$", "f", re.sub(r"ies$", "y", plural)))
