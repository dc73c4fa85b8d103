"""Editing a retainer's own record."""

from typing import Any

from django import forms

from campaigns.models import Campaign
from campaigns.web.fields import (
    NameField,
    NoteField,
    ParsedField,
)
from campaigns.web.forms import ActForm, EditForm
from retainers.display.items import gear_texts
from retainers.forms.newcomers import GEAR_HINT, TEXTS, kind_field, public_texts, secret_texts
from retainers.models import Retainer
from rules import limits
from rules.numerals import read_whole, tidy
from rules.refusal import Refusal


def _gear(campaign: Campaign, retainer: Retainer) -> str:
    return gear_texts(campaign, [retainer], for_gm=True)[retainer.id]


class SheetForm(EditForm):
    def build(self, retainer: Retainer) -> None:
        self.title, self.retainer = f"Edit {retainer}", retainer
        labels = self.system.switch_labels
        self.own = ("name", "kind", *TEXTS, *labels)
        self.initial = {name: getattr(retainer, name) for name in self.own if name != "gear"}
        self.initial["gear"] = _gear(self.campaign, retainer)
        self.ask_for(name=NameField(), kind=kind_field(self.system))
        self.ask_for_more(retainer)
        self.ask_for_specs("Sheet", self.system.sheets.retainer_fields, retainer.sheet)
        self.ask_for("Gear and notes", **public_texts())
        self.ask_for("For the GM only", **secret_texts())
        switches = {
            name: forms.BooleanField(label=label, required=False) for name, label in labels.items()
        }
        self.ask_for("What this kind does", folded=True, **switches)

    def ask_for_more(self, retainer: Retainer) -> None:
        pass

    def answers(self) -> dict[str, Any]:
        return self.picked(*self.own) | {
            "kind": self.cleaned_data["kind"] or self.retainer.kind,
            "sheet": self.sheet(self.system.sheets.retainer_fields),
        }


class NotesForm(EditForm):
    """The part of a sheet that a player may edit."""

    def build(self, retainer: Retainer) -> None:
        self.title, self.initial = (
            f"Notes on {retainer}",
            {"gear": _gear(self.campaign, retainer), "notes": retainer.notes},
        )
        self.ask_for(
            notes=NoteField("Notes", rows=4, help_text="The whole table can read this."),
            gear=NoteField("Gear", help_text=GEAR_HINT),
        )


class HitPointsForm(ActForm):
    def build(self, retainer: Retainer) -> None:
        self.title, self.hp = f"{retainer}: {self.system.sheets.hp_label}", retainer.hp
        self.intro = f"Now at {retainer.hp}. {self.system.sheets.hp_hint}"
        if retainer.heads > 1:
            self.intro += f" This is for the one being hit, of {retainer.heads:,}."
        self.full = self.system.sheets.retainer_profile(retainer.sheet, retainer.kind).hp_max
        hint = "A number, or a change such as -3 or +2"
        self.ask_for(
            hp=ParsedField(
                self._read, label=self.system.sheets.hp_label, required=True, help_text=hint
            )
        )

    def _read(self, typed: str) -> int:
        """Healing stops at full hit points. A plain number may pass them."""
        number = read_whole(typed)
        if number is None:
            raise Refusal("Type a whole number, or a change such as -3 or +2.")
        if abs(number) > limits.HIT_POINTS:
            raise Refusal(f"The limit is {limits.HIT_POINTS:,} hit points.")
        if not tidy(typed).startswith(("+", "-")):
            return max(number, self.system.sheets.least_hp)
        if number > 0:
            return max(min(self.hp + number, self.full), self.hp)
        return self.hp + number

    def seen(self) -> str:
        return str(self.hp)

    def is_stale(self, seen: str) -> bool:
        """A tap on − or + counts, whatever the number has become."""
        return "step" not in self.query and super().is_stale(seen)
