"""Rescaling the tables that refer to a score, when the score's range changes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from rules.house.cells import Cell
from rules.house.sections import Section, Table
from rules.money import Coinage
from rules.tracks import Track


@dataclass(frozen=True)
class ScoreRescaler:
    """Moves a section's thresholds from the old ranges of the scores to the new."""

    old: Mapping[str, Track]
    new: Mapping[str, Track]
    coinage: Coinage

    def fits_old_ranges(self, section: Section, table: Table) -> bool:
        """If not, the GM has rewritten it for the new range already."""
        parts = [
            (section.values, table),
            *((section.columns, row) for row in table.get("rows", ())),
        ]
        return all(
            self.old[cell.scale].clamp(score) == score
            for cells, typed in parts
            for cell, score in self._points(cells, typed)
        )

    def table(self, section: Section, table: Table) -> Table:
        """Where two thresholds come to the same point, the later row is kept."""
        rows = [self._moved(section.columns, row) for row in table.get("rows", ())]
        if rows and (first := section.columns[0]).scale:
            rows = list({row[first.key]: row for row in rows}.values())
        return self._moved(section.values, table) | ({"rows": rows} if rows else {})

    def _moved(self, cells: Sequence[Cell], typed: Table) -> Table:
        moved = dict(typed)
        for cell, score in self._points(cells, typed):
            stretched = self.new[cell.scale].stretched(score, self.old[cell.scale])
            moved[cell.key] = cell.show(stretched, self.coinage)
        return moved

    def _points(self, cells: Sequence[Cell], typed: Table) -> Iterator[tuple[Cell, int]]:
        """The values that are on a range that has changed."""
        for cell in cells:
            old, new = self.old.get(cell.scale), self.new.get(cell.scale)
            if old and new and old.ends != new.ends:
                score = cell.read(typed[cell.key], self.coinage)
                if score is not None:
                    yield cell, score
