import json
from collections.abc import Mapping
from typing import Any

from django import forms

from campaigns.fingerprints import fingerprint
from campaigns.web.forms import ActForm
from house_rules import consequences
from rules import limits
from rules.games import load_system, open_rulebook
from rules.house import files
from rules.house.differences import differences
from rules.house.sections import HouseRules


class RulesForm(ActForm):
    """The base of forms that change rules. It previews the new odds, and who would be affected."""

    preview_template = "house/preview.html"
    overrule_label = "Go ahead all the same."
    stale_message = "Someone has changed the rules since you opened this. Send it again to go on."

    def build(self) -> None:
        self.book, self.house = open_rulebook(self.campaign.system_key), self.campaign.house_rules
        # The preview renews `seen`, so what the fields were filled from is carried apart.
        self.carried = {"was": fingerprint(self.house)}
        self.redirect_to("rules")

    def ask_about_stretching(self) -> None:
        hint = (
            "Halfway along the old range becomes halfway along the new, in starting scores and "
            "words too. Shifts and dice stay as you have them."
        )
        label = "If a range changes, stretch everyone’s score to fit it"
        self.ask_for(stretch=forms.BooleanField(label=label, help_text=hint, required=False))

    def amended(self, house: HouseRules, typed: Mapping[str, object]) -> dict[str, Any]:
        """The action's `house` and `stretch`, once these sections are written over `house`."""
        stretch = bool(self.typed("stretch"))
        amend = self.book.stretched if stretch else self.book.amended
        return {"house": amend(house, typed), "stretch": stretch}

    def seen(self) -> str:
        return self.carried["was"]

    def is_stale(self, seen: str) -> bool:
        return super().is_stale(self.data.get("was", ""))

    def preview(self) -> dict[str, Any]:
        if not self.is_bound:
            return {}
        if self.errors:
            return {"refusal": str(faults[0])} if (faults := self.non_field_errors()) else {}
        typed, campaign = self.answers(), self.campaign
        switches = campaign.switches if typed.get("switches") is None else typed["switches"]
        new = load_system(campaign.system_key, frozenset(switches), json.dumps(typed["house"]))
        before, after = self.system.usual_odds(), new.usual_odds()
        return {
            "differences": differences(*map(self.book.edition, (self.house, typed["house"]))),
            "odds": [
                (name, before.get(name), o) for name, o in after.items() if before.get(name) != o
            ],
            "upsets": consequences.consequences_of(campaign, self.system, new, typed["stretch"]),
        }


class UploadForm(RulesForm):
    title = "Upload house rules"
    intro = "They take the place of all your house rules. You can undo it."
    verb = "Use these rules"
    table_template = "house/file.html"

    def build(self) -> None:
        super().build()
        box = forms.Textarea({"rows": 10, "spellcheck": "false"})
        self.ask_for(
            text=forms.CharField(label="The file’s text", max_length=limits.HOUSE_FILE, widget=box)
        )
        self.ask_about_stretching()

    def answers(self) -> dict[str, Any]:
        file = files.read(self.cleaned_data["text"], self.campaign.system_key, self.system.switches)
        return self.amended({}, file.sections) | {"switches": file.options}
