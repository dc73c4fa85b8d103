"""Reading a stat block's row, so that the sheet shows what was printed."""

import re

from exchange.roster_import.columns import NOTES, sheet_column
from exchange.roster_import.printed import statistics
from exchange.roster_import.questions import ImportQuestion
from exchange.roster_import.recruits import RowReader
from exchange.roster_import.rows import Recruit
from rules.field_specs import Sheet
from rules.refusal import Refusal
from rules.wording import signed

MORALE_RANGE = (2, 12)
WORKED_OUT = (statistics.THAC0, statistics.TO_HIT)
"""The columns that no sheet stores."""


class StatBlockReader(RowReader):
    """A stat block may be of another game, so a figure that doesn't fit goes to the notes."""

    notes_may_give_status = False

    def fault(self, key: str, refusal: Refusal) -> None:
        if refusal.field or key in ("name", "gm_notes", "heads") or key not in self.cells:
            super().fault(key, refusal)
        else:
            self.doubt(self.cells.pop(key)[0], f"{refusal.message} It goes to the notes.")

    def read_service(self, recruit: Recruit) -> None:
        self._find_a_place_for_morale(recruit.kind)
        super().read_service(recruit)
        sheets = self.system.sheets
        self._compare_attack(recruit)
        full = sheets.retainer_profile(recruit.sheet, recruit.kind).hp_max
        if not sheets.retainer_layout.full_hp_field and recruit.record.pop("hp", full) != full:
            self.used.discard("hp")
            self.fault("hp", Refusal(f"In this game the sheet works out {full}."))

    def with_stated_damage(self, sheet: Sheet) -> Sheet:
        """What is printed has every bonus in it already."""
        sheets = self.system.sheets
        key = sheet_column(sheets.retainer_layout.damage_field)
        return sheets.with_whole_damage(sheet, self.text(key)) if key in self.used else sheet

    def _find_a_place_for_morale(self, kind: str) -> None:
        """Where a retainer has no morale, their loyalty may be the same roll by another name."""
        scores = self.system.scores
        tracks, key = scores.tracks_for(kind), f"score.{scores.loyalty_key}"
        loyalty = tracks.get(scores.loyalty_key)
        if not loyalty or loyalty.ends != MORALE_RANGE or key in self.cells:
            return
        homeless = {NOTES, *(f"score.{each}" for each in scores.tracks.keys() - tracks.keys())}
        for position, (column, text) in enumerate(self.filled):
            if column.heading.text == statistics.MORALE and column.meaning in homeless:
                options = ((key, f"Their {loyalty.label.lower()}"), (NOTES, "For the notes"))
                asked = ImportQuestion("morale", "Printed morale is", options, key)
                if self.questions.offer(asked) == key:
                    self.filled[position] = self.cells[key] = column._replace(meaning=key), text
                    self.cells.pop(column.meaning, None)

    def _compare_attack(self, recruit: Recruit) -> None:
        """An attack follows from class and level. One that differs stays in the notes."""
        if not (attack := self.system.sheets.attack(recruit.sheet)):
            return
        own = {
            statistics.THAC0: (attack.thac0, str(attack.thac0)),
            statistics.TO_HIT: (attack.bonus, signed(attack.bonus)),
        }
        for column, text in list(self.filled):
            if column.heading.text in own and column.meaning == NOTES:
                figure, shown = own[column.heading.text]
                if int(re.findall(r"[-+]?\d+", text)[0]) == figure:
                    self.filled.remove((column, text))
                else:
                    message = f"It is printed as {text}, and the sheet works out {shown}."
                    self.doubt(column, f"{message} The printed one is kept in the notes.")
