"""A roster's armour classes, which may count down from 9 or up from 10."""

import re
from collections.abc import Iterable

from exchange.roster_import import cells
from exchange.roster_import.columns import ColumnHeading, normalize_name
from exchange.roster_import.questions import ImportQuestion, ImportQuestions
from rules.field_specs import Sheet
from rules.refusal import Refusal
from rules.system import System

BARE_DESCENDING, BARE_ASCENDING = 9, 10
BOTH_WAYS = BARE_DESCENDING + BARE_ASCENDING
CLUMSIEST = 3
"""How far a poor DEX can take an AC past that of no armour."""
SCALE = ImportQuestion(
    "ac",
    "AC in this file is",
    (
        ("descending", "Descending: 9 is no armour"),
        ("ascending", "Ascending: 10 is no armour"),
        ("bonus", "A bonus: 0 is no armour"),
    ),
)
_FIGURE = re.compile(r"(-?[0-9]{1,2})(?:[.,]0+)?")


class ArmourClassReader:
    """Reads a column of armour classes. The range of all its `texts` shows which way it counts."""

    def __init__(
        self,
        system: System,
        texts: Iterable[str],
        heading: ColumnHeading,
        questions: ImportQuestions,
    ) -> None:
        self.armour_class, self.questions = system.sheets.armour_class, questions
        figures = [int(found[1]) for text in texts if (found := _FIGURE.fullmatch(text))]
        self.scale = SCALE._replace(usual=_stated(heading) or _evident(figures, system))

    def worn(self, text: str, sheet: Sheet) -> Sheet:
        """The sheet, made to show the AC in a cell: "5", "14" or "5 [14]"."""
        if not self.armour_class:
            return sheet
        ascending = self._ascending(text)
        try:
            return self.armour_class.set_to(sheet, [BOTH_WAYS - ascending, ascending])
        except Refusal:
            raise Refusal(f"An AC of “{text}” is out of this sheet’s reach.") from None

    def _ascending(self, text: str) -> int:
        figures = cells.whole_numbers(text, -20, 40)
        first, last = figures[0], figures[-1]
        if len(figures) > 1 and first + last == BOTH_WAYS:
            return first if first > BARE_DESCENDING + CLUMSIEST else last
        if len(figures) > 1:
            reason = f"The two figures of “{text}” disagree. Say which way AC counts in this file."
        else:
            reason = "Say which way AC counts in this file."
        match self.questions.insist(self.scale, reason):
            case "descending":
                return BOTH_WAYS - first
            case "ascending":
                return last
            case _:
                return BARE_ASCENDING + first


def _stated(heading: ColumnHeading) -> str:
    name = normalize_name(heading.text)
    if name == "aac" or "asc" in name:
        return "ascending"
    return "descending" if name == "dac" or "desc" in name else ""


def _evident(figures: list[int], system: System) -> str:
    """The campaign's own way if every figure suits it, or ascending if nothing else can."""
    if not figures:
        return ""
    least, most = min(figures), max(figures)
    descends = system.sheets.armour_class and system.sheets.armour_class.descends
    if descends and most <= BARE_DESCENDING:
        return "descending"
    if not descends and least >= BARE_ASCENDING - CLUMSIEST and most >= BARE_ASCENDING:
        return "ascending"
    return "ascending" if least >= BARE_ASCENDING and most > BARE_DESCENDING + CLUMSIEST else ""
