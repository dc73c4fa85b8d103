"""Parsing a whole roster from text, without reference to any campaign."""

import re
from collections.abc import Iterator
from itertools import zip_longest
from statistics import median
from unicodedata import normalize

from exchange.roster_import import cells, columns, foundry, row_types, tables, tabs
from exchange.roster_import.armour import ArmourClassReader
from exchange.roster_import.columns import Column, ColumnHeading, Filled
from exchange.roster_import.printed.recruits import WORKED_OUT, StatBlockReader
from exchange.roster_import.printed.roster import PrintedRoster, is_printed
from exchange.roster_import.questions import LEFT_OUT, Choices, ImportQuestion, ImportQuestions
from exchange.roster_import.recruits import RowReader
from exchange.roster_import.row_labels import RowLabels
from exchange.roster_import.rows import ImportContext, ImportProblem, Recruit, SectionHeading
from exchange.spreadsheets import unescape_formula
from rules import limits
from rules.refusal import Refusal
from rules.system import System
from rules.wording import join_names

__all__ = ["Choices", "ParsedRoster"]

LAYOUT = ImportQuestion(
    "layout", "Each person is", (("rows", "A row"), ("columns", "A column")), "columns"
)
_MONEY = {"wage", "upkeep", "owed", "share"}
_UNSEEN = re.compile(
    r"(?m)^```\w*|\x1b\[[\d;]*m|[\0-\x08\x0b\x0c\x0e-\x1f\xad\u200b\u200e\u200f\u2060\ufeff]"
)
"""A chat's code fence, a terminal's colours, and characters that show as nothing."""


class ParsedRoster:
    """A roster's recruits. Any `problems` block the import, while `doubts` are only warnings."""

    def __init__(self, text: str, system: System, choices: Choices) -> None:
        self.system, self.questions = system, ImportQuestions(choices)
        self.recruits: list[Recruit] = []
        self.problems: list[ImportProblem] = []
        self.doubts: list[ImportProblem] = []
        self.notes: list[str] = []
        self.columns: list[Column] = []
        self.is_printed = False
        self.header_is_known, self.places = True, RowLabels(is_turned=False)
        try:
            header_row = self._find_rows(normalize("NFC", _UNSEEN.sub("", text)))
        except Refusal as refusal:
            if not self.questions.asked:
                raise
            # Another answer may mend it, so the questions must still be put.
            self.problems.append(ImportProblem(0, None, refusal.message, refusal.field))
            return
        self.columns = list(self._columns())
        self.problems += self._faults_of_the_header(header_row)
        if not self.problems:
            self._read_rows()

    def _table(self, text: str) -> tables.Rows:
        """With a row for each person."""
        title, text = tabs.chosen(text, self.system, self.questions)
        if title:
            self.notes.append(f"Only the sheet “{title}” is read.")
        if not foundry.is_foundry(text) and is_printed(text, self.system, self.questions):
            return self._printed(PrintedRoster(text, self.system, self.questions))
        rows = foundry.rows(text) if foundry.is_foundry(text) else tables.read(text, self.system)
        rows = [[unescape_formula(cell.strip()) for cell in row] for row in rows]
        if tables.has_people_in_columns(rows, self.system):
            self.places = RowLabels(self.questions.offer(LAYOUT) == "columns")
        if self.places.is_turned:
            self.notes.append("The headings run down the side, so each column is read as a person.")
        return tables.transpose(rows) if self.places.is_turned else rows

    def _printed(self, printed: PrintedRoster) -> tables.Rows:
        self.is_printed, self.places = True, RowLabels(is_turned=False, names=printed.names)
        self.doubts += [ImportProblem(row, None, doubt) for row, doubt in printed.doubts]
        if left_out := [f"“{line[:60]}”" for line in printed.left_out]:
            self.notes.append(f"About nobody, and left out: {join_names(left_out)}.")
        return printed.rows

    def _find_rows(self, text: str) -> int:
        """Sets `header` and `rows`, and gives the number of the header's row, or 0."""
        rows = self._table(text)
        filled = {n: row for n, row in enumerate(rows, start=1) if not _is_empty(row)}
        if self.is_printed:
            self.header, self.rows = rows[0], dict(enumerate(rows[1:], start=2))
            return 1
        found = columns.find_header(rows, self.system)
        self.header_is_known = bool(found.known)
        first_row = min(filled, default=0) if "has_header" in self.questions.choices else 0
        header_row = found.position + 1 or first_row
        self.header = filled.get(header_row, [])
        if above := [
            " ".join(filter(None, row))[:60] for n, row in filled.items() if n < header_row
        ]:
            self.notes.append(f"Left out, above the header: {join_names(above)}.")
        self.rows = {n: row for n, row in filled.items() if n > header_row and row != self.header}
        self._join_second_header(header_row + 1)
        tables.fill_in_dittos(self.rows.values())
        if not self.rows:
            only = " This has only a header." if filled else ""
            raise Refusal(f"There are no rows to import.{only}")
        if len(self.rows) > limits.ROSTER_ROWS:
            raise Refusal(tables.TOO_MANY_ROWS)
        return header_row

    def _join_second_header(self, number: int) -> None:
        """As where "HP" stands over "Current" and "Max". Such a row has no name or number."""
        lower, joined, over = self.rows.get(number, []), [], ""
        usual = columns.recognised(self.header, self.system)
        names = [n for n, meaning in usual.items() if meaning == "name" and n < len(lower)]
        if not names or lower[names[0]] not in ("", self.header[names[0]]):
            return
        for top, under in zip_longest(self.header, lower, fillvalue=""):
            over = top or over
            joined.append(top if under in ("", top) else f"{over} {under}")
        is_better = len(columns.recognised(joined, self.system)) > len(usual)
        if is_better and not re.search(r"\d", "".join(lower)):
            self.header = joined
            del self.rows[number]

    def _texts(self, position: int) -> list[str]:
        return [row[position] for row in self.rows.values() if row[position:] and row[position]]

    def _columns(self) -> Iterator[Column]:
        width = len(self.header) or max(map(len, self.rows.values()))
        texts = self.header + [""] * (width - len(self.header))
        headings = [columns.heading(text, self.system) for text in texts]
        usual = columns.match_columns(headings, self.system)
        options = [(columns.NOTES, "Into the notes"), (columns.IGNORED, "Leave out")]
        options += [(key, each.label) for key, each in columns.meanings(self.system).items()]
        for position, heading in enumerate(headings):
            letter = str(position + 1) if self.places.is_turned else columns.letter(position)
            column, below = Column(letter, heading, columns.NOTES), self._texts(position)
            meaning = usual.get(position, columns.NOTES)
            if not heading.text and usual and not position and "name" not in usual.values():
                meaning = "name"  # The corner of a table is often left empty.
            if columns.is_a_number_sign(heading) and "heads" not in usual.values():
                meaning = columns.meaning_of_numbers(below, is_first=position < min(usual or [0]))
            if self.is_printed:
                # Only a figure that this game lacks is worth a question: WIL may be WIS.
                if meaning == columns.NOTES and heading.text not in WORKED_OUT:
                    asked = ImportQuestion(column.key, heading.text, options, meaning)
                    meaning = self.questions.offer(asked)
            elif below:
                question = ImportQuestion(column.key, str(column), options, meaning, below[0][:60])
                meaning = self.questions.offer(question)
            yield column._replace(meaning=meaning)

    def _faults_of_the_header(self, row: int) -> Iterator[ImportProblem]:
        meanings, first = columns.meanings(self.system), dict[str, Column]()
        for column in self.columns:
            if not column.meaning:
                message = "Does this count heads, or number the rows? Say what it is."
                yield ImportProblem(row, column, message, column.key)
            elif column.meaning in meanings and first.setdefault(column.meaning, column) != column:
                label, other = meanings[column.meaning].label, first[column.meaning]
                yield ImportProblem(
                    row, column, f"Column {other} is “{label}” already.", column.key
                )
        if names := first.get("name"):
            for column in self.columns:
                if column.heading == names.heading and self._goes_to_the_notes(column):
                    message = "Does a second table begin here? Import one table at a time."
                    yield ImportProblem(row, column, message, column.key)
        else:
            message = "No column is headed “Name”. Say which one has the names."
            keys = (each.key for each in self.columns if each.key in self.questions.asked)
            yield ImportProblem(row, None, message, next(keys, None))

    def _readers(self, people: list[Filled]) -> ImportContext:
        def texts(*meanings: str) -> list[str]:
            return [text for row in people for column, text in row if column.meaning in meanings]

        heading = next(
            (each.heading for each in self.columns if each.meaning == "ac"), ColumnHeading("")
        )
        return ImportContext(
            self.system,
            self.questions,
            cells.MoneyReader(self.system.coinage, texts(*_MONEY), self.questions),
            ArmourClassReader(self.system, texts("ac"), heading, self.questions),
        )

    def _read_rows(self) -> None:
        reader: type[RowReader]
        if self.is_printed:
            is_wide, reader = False, StatBlockReader
            people = {n: (self._filled(row), SectionHeading()) for n, row in self.rows.items()}
        else:
            is_wide = median(len(row) - row.count("") for row in self.rows.values()) > 2
            people, reader = self._people(is_wide), RowReader
        readers = self._readers([filled for filled, _ in people.values()])
        for number, (filled, section) in people.items():
            self._read_person(reader(readers, number, filled, section), is_wide)
        self.problems.sort(key=lambda problem: problem.row)
        unread = [c for c in self.columns if self._goes_to_the_notes(c)]
        if unread and not self.is_printed:
            names = join_names(list(map(str, unread)), 20)
            self.notes.append(f"These go to the GM’s notes, unless you say what they are: {names}.")

    def _filled(self, row: list[str]) -> Filled:
        return [(column, text) for column, text in zip_longest(self.columns, row) if text]

    def _people(self, is_wide: bool) -> dict[int, tuple[Filled, SectionHeading]]:
        """The rows that are people, each with the heading that it is under."""
        people, section = dict[int, tuple[Filled, SectionHeading]](), SectionHeading()
        for number, row in self.rows.items():
            filled = self._filled(row)
            try:
                self._refuse_if_misshapen(row, filled)
                role = row_types.classify_row(filled, self.questions, is_wide=is_wide)
            except Refusal as refusal:
                self.problems.append(ImportProblem(number, None, refusal.message, refusal.field))
                continue
            if role == row_types.PERSON:
                people[number] = filled, section
            else:
                section = self._set_aside(number, role, filled[0][1], section)
        self._set_aside_the_footer(people)
        return people

    def _goes_to_the_notes(self, column: Column) -> bool:
        return column.meaning == columns.NOTES and column.key in self.questions.asked

    def _refuse_if_misshapen(self, row: list[str], filled: Filled) -> None:
        if filled[-1][0] is None:
            raise Refusal("It has more cells than the header. Is a separator in a cell unquoted?")
        if "name" in map(str.casefold, row) and len(columns.recognised(row, self.system)) > 1:
            raise Refusal("This is the header of another table. Import one table at a time.")

    def _read_person(self, reader: RowReader, is_wide: bool) -> None:
        recruit = reader.read()
        if recruit.status == LEFT_OUT:
            self.doubts.append(ImportProblem(recruit.row, None, "Left out, as you said."))
            return
        self.recruits.append(recruit)
        self.problems += reader.problems
        self.doubts += reader.doubts
        if is_wide and len(reader.filled) == 1:
            message = "This is only a name. If it is a heading, delete it."
            self.doubts.append(ImportProblem(recruit.row, None, message))

    def _set_aside(
        self, number: int, role: str, text: str, section: SectionHeading
    ) -> SectionHeading:
        """Gives what holds for the rows below this one."""
        text = text.removeprefix("# ")[: limits.NAME]
        if role == row_types.TOTAL:
            self.notes.append(
                f"{self.places.opening([number])} is a total or a note, and is left out."
            )
            return section
        if role == LEFT_OUT:
            self.doubts.append(ImportProblem(number, None, "A heading or a note, and left out."))
            return SectionHeading()
        if role == row_types.EMPLOYS:
            return SectionHeading(employer=row_types.employer_in(text))
        return SectionHeading(status=role)

    def _set_aside_the_footer(self, people: dict[int, tuple[Filled, SectionHeading]]) -> None:
        for number in row_types.footer({n: filled for n, (filled, _) in people.items()}):
            label = people[number][0][0][1]
            try:
                role = row_types.total_or_person(label, self.questions)
            except Refusal as refusal:
                self.problems.append(ImportProblem(number, None, refusal.message, refusal.field))
                del people[number]
                continue
            if role == row_types.TOTAL:
                self._set_aside(number, role, label, people.pop(number)[1])

    def faults(self) -> list[str]:
        return self.places.grouped(self.problems)

    def remarks(self) -> list[str]:
        return self.notes + self.places.grouped(self.doubts)


def _is_empty(row: list[str]) -> bool:
    """A ruled line counts as empty."""
    return not "".join(row).strip("-:=_ ")
