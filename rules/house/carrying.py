"""Carrying a GM's section over a change to the sections that it draws on."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rules.house.cells import Cell
from rules.house.sections import Section, Table
from rules.money import Coinage
from rules.steps import look_up


@dataclass(frozen=True)
class Carried:
    """A stored table, with the section and the coins that it was written for."""

    table: Table
    section: Section
    coinage: Coinage

    def rewritten(self, section: Section, coinage: Coinage) -> Table:
        """In the new coins and names, less the values, columns and choices that have gone."""
        table = self._part(self.table, self.section.values, section.values, coinage)
        if section.columns and self.section.columns:
            table["rows"] = [
                self._part(row, self.section.columns, section.columns, coinage)
                | ({"key": row["key"]} if "key" in row else {})
                for row in self.table["rows"]
            ]
            usual = self.section.usual_threshold
            if usual is not None and section.usual_threshold is None and table["rows"]:
                steps = {row["from"]: row for row in table["rows"]}
                table["rows"] = [look_up(steps, usual) | {"from": 0}]
        return section.without_lapsed(table)

    def _part(
        self, typed: Table, old: Sequence[Cell], new: Sequence[Cell], coinage: Coinage
    ) -> Table:
        was = {cell.key: cell for cell in old}
        return {
            cell.key: self._value(typed[cell.key], was[cell.key], cell, coinage)
            for cell in new
            if cell.key in was
        }

    def _value(self, typed: Any, old: Cell, new: Cell, coinage: Coinage) -> Any:
        if new.among is not None:
            return new.show([k for k in old.read(typed, self.coinage) if k in new.among], coinage)
        if new.spec.choices:
            return new.spec.default if new.lapses and new.spec.fault(typed) else typed
        if coinage != self.coinage:
            return new.show(old.read(typed, self.coinage), coinage)
        return typed
