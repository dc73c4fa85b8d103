from typing import Any

from django import forms

from campaigns.web.fields import NameField, spec_field
from rules.field_specs import Sheet
from rules.system import System


class CharacterForm(forms.Form):
    """For a stranger, so it is made from the game's rules alone."""

    name = NameField(
        "Your character’s name",
        required=False,
        help_text="One that the GM has entered, or a new one. Leave it empty to decide later.",
    )

    def __init__(self, system: System, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.system = system
        self.specs = [each for each in system.sheets.employer_fields if not each.by_the_rules]
        self.fields |= {spec.key: spec_field(spec) for spec in self.specs}

    @property
    def sheet_fields(self) -> list[forms.BoundField]:
        return [self[spec.key] for spec in self.specs]

    def sheet(self) -> Sheet:
        return self.system.sheets.employer_sheet(
            {spec.key: self.cleaned_data[spec.key] for spec in self.specs}
        )
