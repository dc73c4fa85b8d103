from dataclasses import replace
from typing import Any

from campaigns.fingerprints import fingerprint
from campaigns.models import Place
from campaigns.web.fields import NameField, dice_field, heads_field, money_field, share_field
from campaigns.web.forms import ActForm
from retainers.actions import offers
from retainers.actions.candidates import require_candidate
from retainers.actions.slots import Slots
from retainers.forms.newcomers import NewcomerForm, kind_field
from retainers.forms.sheets import SheetForm
from retainers.forms.terms import TermsForm, period_field
from retainers.models import Employer, Retainer
from retainers.models.retainers import terms_from_json
from rules.terms import USUAL_PAYDAY, Terms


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


class OfferForm(TermsForm):
    preview_template = "hiring/offer_preview.html"
    stale_message = "Another offer has been made since you opened this. Look again before you roll."

    def build(self, candidate: Retainer) -> None:
        self.candidate = require_candidate(candidate)
        profile = self.system.sheets.retainer_profile(candidate.sheet, candidate.kind)
        asks = terms_from_json(candidate.asks)
        self.title = f"An offer to {candidate}"
        self.intro = f"{profile.title}."
        if self.system.pay:
            self.intro += f" Asks for {asks.describe(self.system.coinage)}."
        if candidate.heads > 1:
            hint = f"Of {candidate.heads:,}. The terms are for each, and the rest stay on offer."
            self.ask_for(heads=heads_field("How many", initial=candidate.heads, help_text=hint))
        last = candidate.last_offer
        self._ask_for_employer_of(last)
        self.ask_for_terms(self._opening_terms(asks, last))
        self.field_specs = self.system.hiring.check.field_specs if self.system.hiring else ()
        self.verb = "Roll" if self.system.hiring else "Hire"
        if self.system.hiring:
            self.ask_for_specs("The roll", self.field_specs, last.get("options", {}))
            self.ask_for(dice=dice_field())
            self.other_buttons = {"no_roll": "Hire without a roll"}

    def _ask_for_employer_of(self, last: dict[str, Any]) -> None:
        """As in the last offer, but for anyone who has since died or retired."""
        in_play = {each.id.hex: each.id for each in Employer.of(self.campaign).in_play()}
        self.ask_for_employer(*(in_play.get(last.get(role, "")) for role in ("employer", "leader")))

    def _opening_terms(self, asks: Terms, last: dict[str, Any]) -> Terms:
        """Those of the last offer, or else what is asked, with the usual for the rest."""
        candidate, start = self.candidate, terms_from_json(last) if last else asks
        if not last and candidate.takes_share and self.characters:
            expected = self.system.leadership.expected_share(
                self.characters[0].sheet, candidate.sheet
            )
            start = replace(start, share=max(start.share, expected))
        usual = replace(
            self.system.recruiting.usual_terms(candidate.kind),
            payday=USUAL_PAYDAY.get(start.per, ""),
        )
        rest = {name: last.get(name, getattr(usual, name)) for name in offers.FINE_PRINT}
        return replace(start, **rest)

    def seen(self) -> str:
        return fingerprint(
            self.candidate.stance, self.candidate.heads, sorted(self.candidate.last_offer.items())
        )

    def preview(self) -> dict[str, Any]:
        campaign, candidate, post = self.campaign, self.candidate, self.post()
        prepared = offers.prepare(campaign, candidate, post, self.sheet(self.field_specs))
        working = prepared.working() if prepared else None
        return {
            "working": working,
            "leader": post.leader,
            "capacity": None
            if post.leader.is_party
            else self.system.leadership.capacity(post.leader.sheet),
            "filled": Slots(campaign).filled(post.leader, candidate),
            "objections": list(offers.objections(campaign, candidate, post, rolling=True)),
            "warnings": list(offers.warnings(campaign, candidate, post)),
        }

    def answers(self) -> dict[str, Any]:
        return self.picked("dice", "heads") | {
            "post": self.post(),
            "options": self.sheet(self.field_specs),
            "rolling": "no_roll" not in self.data,
            "chosen_leader": self.typed("leader"),
        }
