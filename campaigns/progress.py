"""How far a long piece of work has come."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")


class Progress:
    """The work counts its rows here. A subclass shows the count, or raises to stop the work."""

    def __init__(self) -> None:
        self.label, self.done, self.total = "", 0, 0
        self._from_percent = self._to_percent = 0

    def begin(self, label: str, total: int = 0, up_to_percent: int = 100) -> None:
        """Start a stage of `total` rows. The whole will be `up_to_percent` done when it ends."""
        self.label, self.done, self.total = label, 0, total
        self._from_percent, self._to_percent = self._to_percent, up_to_percent
        self.report()

    def advance(self, rows: int = 1) -> None:
        self.done += rows
        self.report()

    def counting(self, rows: Iterable[Item]) -> Iterator[Item]:
        for row in rows:
            yield row
            self.advance()

    @property
    def percent(self) -> int:
        share = min(self.done / self.total, 1) if self.total else 0
        return self._from_percent + int(share * (self._to_percent - self._from_percent))

    def __str__(self) -> str:
        return f"{self.label}: {self.done:,} of {self.total:,} rows" if self.done else self.label

    def report(self) -> None:
        """Called for every row, so it must be cheap."""
