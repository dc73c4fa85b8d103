from typing import Any

from django import forms

from campaigns.web.fields import (
    NameField,
    NoteField,
    day_field,
)
from campaigns.web.forms import EditForm
from retainers.forms.corrections import back_field
from retainers.forms.dated import DatedForm
from retainers.models import Employer


class EmployerForm(EditForm):
    def build(self, employer: Employer | None = None) -> None:
        self.title = f"Edit {employer}" if employer else "Add an employer"
        self.verb = "Save" if employer else "Add employer"
        self.field_specs = (
            () if employer and employer.is_party else self.system.sheets.employer_fields
        )
        if employer:
            self.initial = {"name": employer.name, "gm_notes": employer.gm_notes}
        else:
            self.intro = "An employer is a player character, who can hire retainers."
        self.ask_for(name=NameField())
        self.ask_for_specs("", self.field_specs, employer.sheet if employer else {})
        if employer and employer.is_party:
            self.initial["pays_evenly"] = employer.pays_evenly
            label = "The characters pay the party’s bills evenly, and not the party fund"
            self.ask_for(pays_evenly=forms.BooleanField(label=label, required=False))
        self.ask_for(gm_notes=NoteField("GM notes", help_text="Only you can read this."))

    def answers(self) -> dict[str, Any]:
        return self.picked("name", "gm_notes", "pays_evenly") | {
            "sheet": self.sheet(self.field_specs)
        }


class AwayForm(DatedForm):
    def build(self, employer: Employer) -> None:
        self.away = not employer.away
        self.title = self.verb = f"{employer} is {'away' if self.away else 'back'}"
        paused = "wages, upkeep and rulings" if self.system.pay else "rulings"
        self.intro = f"While an employer is away, their retinue’s {paused} pause."
        until: dict[str, Any] = {"until": back_field(self)} if self.away else {}
        self.ask_for(day=day_field(self.campaign, "Since day"), **until)

    def seen(self) -> str:
        return str(self.away)

    def answers(self) -> dict[str, Any]:
        return self.cleaned_data | {"away": self.away}
