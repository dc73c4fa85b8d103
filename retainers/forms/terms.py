"""The fields that every form about entering service shares."""

from dataclasses import asdict, replace
from typing import Any

from django import forms

from campaigns.web.fields import RowField, money_field, share_field
from campaigns.web.forms import ActForm
from retainers.actions.engagements import Position
from retainers.actions.slots import Slots
from retainers.models import Employer
from rules.refusal import Refusal
from rules.terms import PERIODS, USUAL_PAYDAY, Terms

PAYDAYS = [
    ("", "The usual one"),
    ("day", "Every day"),
    ("week", "Every week"),
    ("month", "Every month"),
    ("none", "No fixed payday"),
]


def period_field() -> forms.ChoiceField:
    return forms.ChoiceField(label="Per", choices=[(per, per) for per in PERIODS], required=False)


class TermsForm(ActForm):
    def ask_for_employer(self, employer: object = None, leader: object = None) -> None:
        self.employers = list(Employer.of(self.campaign).in_play())
        self.characters = [each for each in self.employers if not each.is_party]
        self.initial["employer"] = str(employer or self.employers[0].id)
        self.initial["leader"] = str(leader or "")
        fields: dict[str, Any] = {"employer": RowField("Employer", self.employers)}
        has_slots = self.system.leadership.capacity(self.employers[0].sheet) is not None
        if has_slots or self.system.scores.read_by:
            first, hint = "The first with a free slot", "It is their sheet and slot that count."
            fields["leader"] = RowField(
                "Led by", self.characters, none=first, required=False, help_text=hint
            )
        self.ask_for(**fields)

    def ask_for_terms(self, terms: Terms | None) -> None:
        """With no terms to start from, a field that is left empty takes the usual for the kind."""
        self.unchanged = terms
        if not self.system.pay:
            return
        if terms:
            usual = terms.payday == USUAL_PAYDAY.get(terms.per, "")
            self.initial |= asdict(terms) | {"payday": "" if usual else terms.payday or "none"}
        self.ask_for(
            "Terms",
            wage=money_field(
                self.campaign, "Wage", help_text=self.system.stand_ins.get("wage", "")
            ),
            per=period_field(),
            share=share_field(help_text="Such as 1/2, 1, 15% or 0"),
            upkeep=money_field(self.campaign, "Upkeep a day", help_text=self._upkeep_hint()),
        )
        if not terms:
            self.use_defaults_for("wage", "share", "upkeep")
            usual_terms = self.system.recruiting.usual_terms("retainer")
            self.initial |= {"per": usual_terms.per, "from_cut": usual_terms.from_cut}
        self.ask_for(
            "Payday and share options",
            folded=True,
            payday=forms.ChoiceField(
                choices=PAYDAYS,
                required=False,
                help_text="The usual is weekly, or monthly for a monthly wage.",
            ),
            autopay=forms.BooleanField(label="Pay automatically on payday", required=False),
            from_cut=forms.BooleanField(
                label="The share comes out of the employer’s cut", required=False
            ),
        )

    def _upkeep_hint(self) -> str:
        show, lifestyles = self.system.coinage.show, self.system.recruiting.lifestyles
        rates = " · ".join(f"{name} {show(rate)}" for name, rate in lifestyles.items())
        return rates or self.system.stand_ins.get("upkeep", "")

    def terms(self, usual: Terms | None = None) -> Terms:
        if not self.system.pay:
            return self.unchanged or Terms()
        spec = usual or Terms()
        typed: dict[str, Any] = {name: self.typed(name) for name in asdict(spec)}
        terms = replace(spec, **{name: v for name, v in typed.items() if v not in (None, "")})
        if typed["wage"] is None:
            terms = terms.converted_from(spec, self.campaign.calendar)
        if terms.from_cut and terms.share > 1:
            raise Refusal("A share of the employer’s cut can’t pass 100%.", "share")
        payday = typed["payday"] or USUAL_PAYDAY.get(terms.per, "")
        return replace(terms, payday="" if payday == "none" else payday)

    def post(self, terms: Terms | None = None) -> Position:
        employer: Employer | None = self.typed("employer")
        if not employer:
            raise Refusal("Choose an employer.", "employer")
        leader = employer
        if employer.is_party:
            leader = (
                self.typed("leader")
                or Slots(self.campaign).first_with_room(self.characters)
                or employer
            )
        return Position(employer, leader, terms or self.terms())
