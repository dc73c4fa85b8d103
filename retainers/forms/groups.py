from dataclasses import replace
from typing import Any

from django import forms

from campaigns.fingerprints import fingerprint
from campaigns.web.fields import NameField, day_field, heads_field
from retainers.actions.dated_terms import rate_name
from retainers.actions.engagements import Position
from retainers.forms.dated import DatedForm
from retainers.forms.newcomers import kind_field
from retainers.forms.terms import TermsForm
from retainers.models import Engagement
from rules.refusal import Refusal
from rules.terms import Terms, show_wage
from rules.wages import ORDINARY


class TroopForm(TermsForm):
    title = "Hire from the price list"
    intro = "From the price list, with no search and no roll. The wage is for each."
    verb = "Hire"

    def build(self) -> None:
        if not self.system.recruiting.troops:
            raise Refusal("This game has no price list. Add a group on the roster.")
        coinage = self.system.coinage
        prices = [
            (
                key,
                f"{troop.label}, {show_wage(troop.terms.wage, troop.terms.per, coinage)}",
            )
            for key, troop in self.system.recruiting.troops.items()
        ]
        self.ask_for(
            troop=forms.ChoiceField(label="Who", choices=prices),
            heads=heads_field("How many", initial=1),
        )
        self.ask_for_employer()
        self.ask_for(name=NameField("Known as", required=False))

    def seen(self) -> str:
        """The prices, which house rules can change."""
        return fingerprint(
            [(key, troop.terms) for key, troop in self.system.recruiting.troops.items()]
        )

    def answers(self) -> dict[str, Any]:
        troop = self.system.recruiting.troops[self.cleaned_data["troop"]]
        return self.picked("heads", "name") | {"troop": troop, "post": self.post(troop.terms)}


class ReinforceForm(DatedForm):
    verb = "Reinforce"
    stale_message = (
        "Their number has changed since you opened this. Send it again if you still mean it."
    )

    def build(self, engagement: Engagement) -> None:
        self.group = engagement.retainer
        self.title, self.intro = (
            f"{self.verb}: {self.group}",
            f"There are {self.group.heads:,} now.",
        )
        self.ask_for(heads=heads_field("How many"), day=day_field(self.campaign, "On day"))

    def seen(self) -> str:
        return str(self.group.heads)


class CasualtiesForm(ReinforceForm):
    verb = "Count the dead"

    def build(self, engagement: Engagement) -> None:
        super().build(engagement)
        if self.group.fight.get("day") == self.campaign.today:
            label = "This is a new fight, and not today’s earlier one"
            self.ask_for(new_fight=forms.BooleanField(label=label, required=False))


class StepOutForm(TermsForm):
    verb = "Step out"
    preview_template = "service/terms_preview.html"

    def build(self, engagement: Engagement) -> None:
        self.engagement, self.title = engagement, f"One of {engagement.retainer} steps out"
        self.ask_for(name=NameField(), kind=kind_field(self.system))
        self.ask_for_terms(engagement.terms)
        self.initial |= {"share": None, "upkeep": None}
        self.use_defaults_for("share", "upkeep")

    @property
    def kind(self) -> str:
        return self.typed("kind") or "retainer"

    def usual(self) -> Terms:
        """The group's terms, with the share of the kind chosen, and its upkeep if that is new."""
        group, usual = self.engagement, self.system.recruiting.usual_terms(self.kind)
        upkeep = group.upkeep if self.kind == group.retainer.kind else usual.upkeep
        return replace(group.terms, share=usual.share, upkeep=upkeep)

    def seen(self) -> str:
        """The group's employer and terms, which the one who steps out starts from."""
        return fingerprint(self.engagement.id, self.engagement.terms)

    def preview(self) -> dict[str, Any]:
        terms, coinage = self.terms(self.usual()), self.system.coinage
        percent = self.engagement.pay_percent
        return {
            "terms": terms.describe(coinage),
            "upkeep": terms.upkeep and coinage.show(terms.upkeep),
            "posting": []
            if percent == ORDINARY
            else [f"{rate_name(self.system, percent)} goes on."],
        }

    def answers(self) -> dict[str, Any]:
        post = Position(self.engagement.employer, self.engagement.leader, self.terms(self.usual()))
        return self.picked("name") | {"kind": self.kind, "post": post}
