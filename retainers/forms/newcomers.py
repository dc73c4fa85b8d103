"""The fields that the forms for a new retainer and a new candidate share."""

from typing import Any

from django import forms

from campaigns.web.fields import NoteField
from campaigns.web.forms import ActForm
from rules.capabilities.equipment import Carrier
from rules.capabilities.recruiting import NewHire
from rules.kinds import KINDS
from rules.system import System

GEAR_HINT = "A list, such as “spear, 6 torches”. For a group, what each of them has."
PUBLIC_HINT = "Players can read this."


def kind_field(system: System) -> forms.ChoiceField:
    hint = "A hireling or mercenary takes no share."
    return forms.ChoiceField(
        choices=[(kind, kind.capitalize()) for kind in KINDS],
        required=False,
        help_text=f"{hint} An animal makes no checks either." if system.scores.checks else hint,
    )


def public_texts() -> dict[str, Any]:
    return {
        "gear": NoteField("Gear", help_text=GEAR_HINT),
        "character": NoteField("Character", help_text=PUBLIC_HINT),
        "notes": NoteField("Public notes", help_text=PUBLIC_HINT),
    }


def secret_texts() -> dict[str, Any]:
    return {
        "goal": NoteField("Goal", rows=1),
        "fear": NoteField("Fear", rows=1),
        "tie": NoteField("Tie to the world", rows=1),
        "gm_notes": NoteField("GM notes"),
    }


TEXTS = (*public_texts(), *secret_texts())


class NewcomerForm(ActForm):
    """A sheet is built from a few choices in a game that has a builder, and typed in otherwise."""

    def ask_for_build(self) -> None:
        self.ask_for_specs("", self.system.recruiting.builder, {})

    def ask_for_sheet(self) -> None:
        if not self.system.recruiting.builder:
            self.ask_for_specs("Sheet", self.system.sheets.retainer_fields, {}, folded=True)
        self.ask_for("Gear and notes", folded=True, **public_texts())
        self.ask_for("For the GM only", folded=True, **secret_texts())

    @property
    def kind(self) -> str:
        return self.typed("kind") or "retainer"

    def built(self) -> NewHire:
        system, kind = self.system, self.kind
        choices = self.sheet(system.recruiting.builder or system.sheets.retainer_fields)
        built, name = system.recruiting.build(choices, kind), self.typed("name") or ""
        creature = system.equipment.as_creature(Carrier(built.sheet, kind, name=name))
        scores = system.scores.fitting(creature.scores, kind) | dict(built.scores)
        return built._replace(sheet=creature.sheet, scores=scores)

    def newcomer(self, built: NewHire) -> dict[str, Any]:
        gear = self.cleaned_data["gear"] or built.gear[:1].upper() + built.gear[1:]
        return self.picked("name", *TEXTS) | {"kind": self.kind, "sheet": built.sheet, "gear": gear}
