from dataclasses import replace
from typing import Any

from campaigns.models import Place
from campaigns.web.fields import NameField, money_field, share_field
from campaigns.web.forms import ActForm
from retainers.actions.candidates import require_candidate
from retainers.forms.newcomers import NewcomerForm, kind_field
from retainers.forms.sheets import SheetForm
from retainers.forms.terms import period_field
from retainers.models import Retainer
from retainers.models.retainers import terms_from_json
from rules.terms import Terms


class CandidateTermsForm(ActForm):
    def ask_for_asking_terms(self, asks: Terms | None) -> None:
        if not self.system.pay:
            return
        self.ask_for(
            "Asks for",
            wage=money_field(self.campaign, "Wage"),
            per=period_field(),
            share=share_field(),
        )
        if asks:
            self.initial |= {"wage": asks.wage, "per": asks.per, "share": asks.share}
        else:
            self.use_defaults_for("wage", "share")

    def asks(self, usual: Terms) -> Terms:
        typed = self.picked("wage", "per", "share")
        asks = replace(usual, **{name: v for name, v in typed.items() if v not in (None, "")})
        return (
            asks.converted_from(usual, self.campaign.calendar)
            if typed.get("wage") is None
            else asks
        )


class NewCandidateForm(CandidateTermsForm, NewcomerForm):
    verb = "Add candidate"
    can_go_stale = False  # It only adds someone.

    def build(self, place: Place) -> None:
        self.title = f"A candidate of your own in {place}"
        self.ask_for(name=NameField(), kind=kind_field(self.system))
        self.ask_for_build()
        self.ask_for_asking_terms(None)
        self.ask_for_sheet()

    def answers(self) -> dict[str, Any]:
        built = self.built()
        return self.newcomer(built) | {"asks": self.asks(built.terms), "starts": dict(built.scores)}


class CandidateForm(CandidateTermsForm, SheetForm):
    def ask_for_more(self, retainer: Retainer) -> None:
        self.ask_for_asking_terms(terms_from_json(require_candidate(retainer).asks))

    def answers(self) -> dict[str, Any]:
        return super().answers() | {"asks": self.asks(Terms())}
