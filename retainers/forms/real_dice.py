"""Asking for the real dice of one retainer or of several."""

from collections.abc import Iterator, Sequence
from typing import Any
from uuid import UUID

from campaigns.web.fields import dice_field
from campaigns.web.forms import ActForm, TableCell
from retainers.models import Retainer
from rules.checks import Check

MOST_PREVIEWED = 8


class RealDiceFields(ActForm):
    check: Check
    retainers: Sequence[Retainer]

    def ask_for_dice(self) -> None:
        keys = [each.id.hex for each in self.retainers]
        if len(keys) == 1:
            alone: dict[str, Any] = {
                f"dice_{keys[0]}": dice_field(check=self.check, help_text=self.check.dice_hint)
            }
            self.ask_for(**alone)
        else:
            self.table_template = "loyalty/dice.html"
            self.add_table_cells(keys, dice=dice_field(check=self.check))

    def dice_boxes(self) -> Iterator[tuple[str, str, TableCell]]:
        """For each retainer: the name of their field, its label, and what was typed into it."""
        for each in self.retainers:
            name = f"dice_{each.id.hex}"
            yield name, each.name, self.cell(name, "")

    def typed_dice(self) -> dict[UUID, Sequence[int] | None]:
        return {each.id: self.cleaned_data.get(f"dice_{each.id.hex}") for each in self.retainers}
