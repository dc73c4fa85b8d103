"""Conditions and spells."""

import re
from collections.abc import Sequence
from typing import Any

from django import forms

from campaigns.web.fields import DatalistInput, NameField, NumberField, ParsedField
from campaigns.web.forms import ActForm, EditForm
from retainers.models import Retainer
from retainers.models.retainers import spells_of
from rules import limits, spells
from rules.refusal import Refusal
from rules.wording import join_names, pluralize


class ConditionForm(ActForm):
    verb = "Add"
    can_go_stale = False  # It adds to whatever conditions they have by then.

    def build(self, retainers: Sequence[Retainer]) -> None:
        self.title = f"A condition for {join_names([each.name for each in retainers], 3)}"
        suggesting = DatalistInput(self.system.conditions, starts_row=False)
        self.ask_for(
            name=NameField("Condition", widget=suggesting),
            turns=NumberField(
                label="Turns",
                required=False,
                min_value=1,
                max_value=limits.TURNS_IN_A_DAY,
                help_text="Leave it empty to last until you end it.",
            ),
        )

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if len(name) > limits.CONDITION_NAME:
            raise forms.ValidationError(f"The limit is {limits.CONDITION_NAME} characters.")
        return name


class SpellsForm(EditForm):
    intro = "Name one spell for each slot, with commas between. They all come back each new day."
    other_buttons = {"refresh": "Save, and get them all back now"}

    def build(self, retainer: Retainer) -> None:
        rolls, self.title = self.system.rolls, f"{retainer}’s spells"
        known, slots = spells_of(self.system, retainer), rolls.spell_slots(retainer.sheet) or ()
        self.levels = range(1, max([rolls.spell_levels, *(each.level for each in known)]) + 1)
        if not self.levels:
            raise Refusal("This game has no spells. They can be added under Rules.")
        fields: dict[str, Any] = {}
        for level in self.levels:
            room = sum(slots[level - 1 : level])
            label = f"Level {level}" + (f" ({pluralize(room, 'slot')})" if room else "")
            wide = forms.TextInput({"class": "starts-row"})
            fields[f"level_{level}"] = ParsedField(_read_names, label=label, widget=wide)
            names = (each.name for each in known if each.level == level and each.name)
            self.initial[f"level_{level}"] = ", ".join(names)
        shown = max((each.level for each in known), default=1)
        self.ask_for(**dict(list(fields.items())[:shown]))
        if higher := dict(list(fields.items())[shown:]):
            self.ask_for("Higher levels", folded=True, **higher)

    def answers(self) -> dict[str, Any]:
        names = {level: self.cleaned_data[f"level_{level}"] or [] for level in self.levels}
        return {"names": names, "refresh": bool(self.data.get("refresh"))}


def _read_names(typed: str) -> list[str]:
    names = [" ".join(name.split()) for name in re.split("[,;]", typed) if name.strip()]
    if len(names) > spells.MOST_OF_A_LEVEL:
        raise Refusal(f"The limit is {spells.MOST_OF_A_LEVEL} spells of a level.")
    if any(len(name) > limits.NAME for name in names):
        raise Refusal(f"The limit is {limits.NAME} characters to a name.")
    return names
