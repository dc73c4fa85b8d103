from typing import Any

from django import forms

from campaigns.acts import Draft
from campaigns.fingerprints import fingerprint
from campaigns.web.fields import NameField, day_field
from retainers.actions.succession import Lot, reassign_retinue
from retainers.forms.dated import DatedForm
from retainers.models import Employer, Engagement, Item
from rules.kinds import NOT_PEOPLE


class SuccessionForm(DatedForm):
    verb = "Settle the retinue"
    intro = (
        "What is owed stays a debt of the old purse. One who steps up passes to the same player."
    )

    def build(self, employer: Employer) -> None:
        self.title = f"{employer}’s retinue" if employer.fate else f"{employer} dies or retires"
        self.employer = employer
        self.retinue = Engagement.of(self.campaign).running().filter(leader=employer).with_people()
        self.others = {
            each.id.hex: each
            for each in Employer.of(self.campaign).in_play()
            if each.id != employer.id
        }
        if not employer.fate:
            fates = [("died", "Died"), ("retired", "Retired")]
            self.ask_for(
                fate=forms.ChoiceField(choices=fates),
                how=NameField("How", required=False),
                day=day_field(self.campaign, "On day"),
            )
        lots: dict[str, Any] = {
            f"lot_{each.retainer_id.hex}": self._lot_field(each) for each in self.retinue
        }
        self.ask_for("The retinue" if lots else "", **lots)
        self.field_specs = self.system.leadership.step_up_fields if lots else ()
        self.ask_for_specs("If one steps up" if self.field_specs else "", self.field_specs, {})
        if self.campaign.tracks_purses:
            label = (
                "What the purse holds beyond its debts goes to the new character, or else the fund"
            )
            self.ask_for(bequeath=forms.BooleanField(label=label, initial=True, required=False))
        if Item.of(self.campaign).held().filter(employer=employer).exists():
            label = "Their gear goes to the new character, or else the party"
            self.ask_for(leave_gear=forms.BooleanField(label=label, initial=True, required=False))

    def _lot_field(self, engagement: Engagement) -> forms.ChoiceField:
        retainer = engagement.retainer
        choices = [
            ("release", "Is released"),
            ("heir", "Serves whoever steps up, or else the party"),
        ]
        if retainer.heads == 1 and retainer.kind not in NOT_PEOPLE:
            choices.insert(1, ("step up", "Steps up as the new character"))
        choices += [(key, f"Serves {other}") for key, other in self.others.items()]
        stays = engagement.employer_id.hex if engagement.employer.is_party else "heir"
        return forms.ChoiceField(label=retainer.name, choices=choices, initial=stays)

    def rehearse(self, act: Draft) -> None:
        """A seat is not game state, so a draft would not hold it back."""
        reassign_retinue(act, self.employer, **self.answers())

    def seen(self) -> str:
        return fingerprint([each.id for each in self.retinue], "fate" in self.fields)

    def answers(self) -> dict[str, Any]:
        lots: dict[Engagement, Lot] = {}
        for engagement in self.retinue:
            choice = self.cleaned_data[f"lot_{engagement.retainer_id.hex}"]
            lots[engagement] = self.others.get(choice, choice)
        return self.picked("fate", "how", "day", "bequeath", "leave_gear") | {
            "lots": lots,
            "options": self.sheet(self.field_specs),
        }
