"""A roster's armour classes, which may count down from 9 or up from 10."""

import re
from collections.abc import Iterable

from exchange.roster_import import cells
from exchange.roster_import.columns import ColumnHeading, normalize_name
from exchange.roster_import.questions import ImportQuestion, ImportQuestions
from rules.capabilities.sheets import ArmourClass
from rules.field_specs import Sheet
from rules.refusal import Refusal
from rules.system import System

BARE_DESCENDING, BARE_ASCENDING = 9, 10
BOTH_WAYS = BARE_DESCENDING + BARE_ASCENDING
CLUMSIEST = 3
"""How far a poor DEX can take an AC past that of no armour."""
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
        self.pivot = self.armour_class.pivot if self.armour_class else BOTH_WAYS
        self.scale = ImportQuestion(
            "ac",
            "AC in this file is",
            (
                ("descending", f"Descending: {self.pivot - BARE_ASCENDING} is no armour"),
                ("ascending", "Ascending: 10 is no armour"),
                ("bonus", "A bonus: 0 is no armour"),
            ),
            _stated(heading) or _evident(figures, self.armour_class),
        )

    def worn(self, text: str, sheet: Sheet) -> Sheet:
        """The sheet, made to show the AC in a cell: "5", "14" or "5 [14]"."""
        if not self.armour_class:
            return sheet
        down, up = self._both_ways(text)
        try:
            return self.armour_class.set_to(sheet, [down if self.armour_class.descends else up])
        except Refusal:
            raise Refusal(f"An AC of “{text}” is out of this sheet’s reach.") from None

    def _both_ways(self, text: str) -> tuple[int, int]:
        figures = cells.whole_numbers(text, -20, 40)
        first, last = figures[0], figures[-1]
        if len(figures) > 1 and first + last in (BOTH_WAYS, self.pivot):
            return (last, first) if first > BARE_DESCENDING + CLUMSIEST else (first, last)
        if len(figures) > 1:
            reason = f"The two figures of “{text}” disagree. Say which way AC counts in this file."
        else:
            reason = "Say which way AC counts in this file."
        match self.questions.insist(self.scale, reason):
            case "descending":
                return first, self.pivot - first
            case "ascending":
                return self.pivot - last, last
            case _:
                return self.pivot - BARE_ASCENDING - first, BARE_ASCENDING + first


def _stated(heading: ColumnHeading) -> str:
    name = normalize_name(heading.text)
    if name == "aac" or "asc" in name:
        return "ascending"
    return "descending" if name == "dac" or "desc" in name else ""


def _evident(figures: list[int], armour_class: ArmourClass | None) -> str:
    """The campaign's own way if every figure suits it, or ascending if nothing else can."""
    if not figures or not armour_class:
        return ""
    least, most = min(figures), max(figures)
    descends = armour_class.descends
    if descends and most <= armour_class.pivot - BARE_ASCENDING:
        return "descending"
    if not descends and least >= BARE_ASCENDING - CLUMSIEST and most >= BARE_ASCENDING:
        return "ascending"
    return "ascending" if least >= BARE_ASCENDING and most > BARE_DESCENDING + CLUMSIEST else ""
