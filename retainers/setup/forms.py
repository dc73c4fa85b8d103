from typing import Any

from django import forms

from campaigns.models import Campaign
from campaigns.web.fields import NameField
from campaigns.web.forms import EditForm
from rules import limits
from rules.systems import system_names


class SampleForm(forms.Form):
    system_key = forms.ChoiceField(label="Game", choices=lambda: list(system_names().items()))
    key = forms.SlugField(max_length=64, widget=forms.HiddenInput)


class CampaignForm(SampleForm):
    field_order = ["name", "system_key"]
    use_required_attribute = False

    name = NameField()
    town = NameField("Starting town", required=False, help_text="Where the party first hires.")
    today = forms.IntegerField(
        label="Today is day", initial=1, min_value=0, max_value=limits.LAST_DAY, required=False
    )


class SettingsForm(EditForm):
    title = "Settings"

    def build(self) -> None:
        campaign, switches = self.campaign, self.system.switches
        self.intro = f"{self.system.name}. {self.system.credit}"
        self.own = ("name", "loyalty_shown", "tracks_purses")
        self.initial = {name: getattr(campaign, name) for name in self.own}
        self.initial |= {f"switch_{key}": key in campaign.switches for key in switches}
        self.ask_for(
            name=NameField(),
            loyalty_shown=forms.ChoiceField(
                label="Players see loyalty", choices=Campaign.LoyaltyShown.choices
            ),
        )
        ticks: dict[str, Any] = {
            f"switch_{key}": forms.BooleanField(label=s.label, help_text=s.hint, required=False)
            for key, s in switches.items()
        }
        self.ask_for(
            "Options",
            tracks_purses=forms.BooleanField(
                label="Track purses",
                required=False,
                help_text="A payment that a purse can’t cover is then refused.",
            ),
            **ticks,
        )

    def answers(self) -> dict[str, Any]:
        switches = [key for key in self.system.switches if self.cleaned_data[f"switch_{key}"]]
        return self.picked(*self.own) | {"switches": switches}
