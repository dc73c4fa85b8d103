"""The hiring roll of a classic game, and reputation."""

from collections.abc import Mapping

from rules.capabilities.hiring import Hiring
from rules.checks import Modifier
from rules.engines.classic.book import ClassicBook
from rules.engines.classic.checks import ClassicCheck
from rules.field_specs import Sheet

WORST_REPUTATION = -2


class ClassicHiring(Hiring):
    """An offer is rolled for, and what the party has done in a place counts against it."""

    def __init__(self, book: ClassicBook, has_clock: bool) -> None:
        assert book.hiring
        self.book, self.check = book, ClassicCheck("hiring", book.hiring, book)
        self.causes = {key: mark.label for key, mark in book.marks.items()}
        self.reputation_clock = book.reputation_clock if has_clock else None

    def local_reputation(self, marks: Mapping[str, int]) -> tuple[Modifier, ...]:
        totals = (
            (mark, mark.each * marks.get(cause, 0)) for cause, mark in self.book.marks.items()
        )
        return tuple(
            Modifier(mark.label, total if mark.floor is None else max(total, mark.floor))
            for mark, total in totals
            if total
        )

    def with_reputation_changed(self, employer: Sheet, by: int) -> Sheet:
        return employer | {"reputation": min(max(employer["reputation"] + by, WORST_REPUTATION), 0)}
