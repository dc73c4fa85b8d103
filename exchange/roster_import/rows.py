"""One row of a roster, and the values that come of parsing it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from exchange.roster_import import cells, strikethrough
from exchange.roster_import.armour import ArmourClassReader
from exchange.roster_import.columns import (
    IGNORED,
    NOTES,
    Column,
    ColumnHeading,
    Filled,
    normalize_name,
)
from exchange.roster_import.questions import ImportQuestions
from rules.field_specs import Sheet
from rules.items import Stack
from rules.refusal import Refusal
from rules.system import System
from rules.terms import Terms
from rules.wages import ORDINARY

T = TypeVar("T")

TEXTS = ("gear", "character", "notes", "goal", "fear", "tie")
_PROSE = {*TEXTS, "gm_notes", NOTES, IGNORED}
_EMPTY = {"?", *cells.DASHES}


class ImportContext(NamedTuple):
    """The system and the readers that all the rows of one file share."""

    system: System
    questions: ImportQuestions
    amounts: cells.MoneyReader
    armour: ArmourClassReader


class SectionHeading(NamedTuple):
    """What a heading says of the rows under it."""

    status: str = "serving"
    employer: str = ""


class ImportProblem(NamedTuple):
    """An error or a warning about a row. `question` is the key of one that would settle it."""

    row: int
    column: Column | None
    message: str
    question: str | None = None


@dataclass
class Recruit:
    """Someone to import. `kind` may be `EMPLOYER`. `given` has the keys of the cells used."""

    row: int
    name: str
    kind: str
    employer: str = ""
    leader: str = ""
    status: str = "serving"
    sheet: Sheet = field(default_factory=dict)
    stacks: list[Stack] = field(default_factory=list)
    scores: dict[str, int] = field(default_factory=dict)
    terms: Terms = field(default_factory=Terms)
    owed: int = 0
    pay_percent: int = ORDINARY
    record: dict[str, Any] = field(default_factory=dict)
    given: set[str] = field(default_factory=set)

    @property
    def record_with_items(self) -> dict[str, Any]:
        """A retainer's gear has been read already, and their sheet made to agree."""
        return self.record | {"gear": "", "stacks": self.stacks}


class ImportRow:
    """A row's cells by meaning. Those that are never used go to the GM's notes."""

    notes_may_give_status = True

    def __init__(
        self, readers: ImportContext, row: int, filled: Filled, section: SectionHeading
    ) -> None:
        self.system, self.questions, self.amounts, self.armour = readers
        self.row, self.filled, self.section = row, filled, section
        self.used: set[str] = set()
        self.noted: set[str] = set()
        """Cells that were used, and are kept in the notes as well."""
        self.problems: list[ImportProblem] = []
        self.doubts: list[ImportProblem] = []
        self.cells = {column.meaning: (column, text) for column, text in filled}
        self.is_struck = strikethrough.is_struck_out(self.text("name"))
        if self.is_struck:
            self.filled = [(column, strikethrough.without_marks(text)) for column, text in filled]
        self.cells = dict(self._cells_by_meaning())

    def _cells_by_meaning(self) -> Iterator[tuple[str, tuple[Column, str]]]:
        """The cells that say something. A figure that is struck out no longer holds."""
        for column, written in self.filled:
            is_prose = column.meaning in _PROSE
            if not (text := written if is_prose else strikethrough.without_struck_text(written)):
                self.doubt(column, "It is struck through, and goes to the notes.")
            elif _says_something(column.meaning, text):
                yield column.meaning, (column, text)

    def doubt(self, column: Column | None, message: str) -> None:
        self.doubts.append(ImportProblem(self.row, column, message))

    def text(self, key: str) -> str:
        return self.cells[key][1] if key in self.cells else ""

    def attempt(self, key: str, read: Callable[..., T], *more: Any) -> T | None:
        """What `read` gives, or None once its refusal is noted as a fault of this cell."""
        try:
            return read(*more)
        except Refusal as refusal:
            self.fault(key, refusal)
            return None

    def take(self, key: str, read: Callable[..., T], *more: Any) -> T | None:
        """A cell's value. None if it is empty, at fault, or left for the notes by `read`."""
        if key not in self.cells:
            return None
        value = self.attempt(key, read, self.text(key), *more)
        if value is not None:
            self.used.add(key)
        return value

    def headed(self, key: str, read: Callable[[str, ColumnHeading], T | None]) -> T | None:
        return self.take(key, read, self.cells[key][0].heading) if key in self.cells else None

    def word(self, key: str, known: Mapping[str, str]) -> str | None:
        return self.take(key, lambda text: known.get(normalize_name(text)))

    def fault(self, key: str, refusal: Refusal) -> None:
        column = self.cells[key][0] if key in self.cells else None
        self.used.add(key)
        self.problems.append(ImportProblem(self.row, column, refusal.message, refusal.field))

    def left_over(self) -> Iterator[str]:
        taken = {self.cells[key][0].letter for key in self.cells.keys() & self.used - self.noted}
        for column, text in self.filled:
            is_left = column.letter not in taken and column.meaning != IGNORED
            if is_left and text.casefold() not in _EMPTY:
                yield f"{column.title}: {text}"


def _says_something(meaning: str, text: str) -> bool:
    """A dash for a share is no share, and a question mark for a status is a question."""
    if meaning in ("name", "share") or (meaning, text) == ("status", "?"):
        return True
    return text.casefold() not in _EMPTY
