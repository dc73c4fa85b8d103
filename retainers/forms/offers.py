"""The forms that make an offer to a candidate."""

from dataclasses import replace
from typing import Any

from django import forms

from campaigns.web.fields import dice_field, heads_field
from campaigns.web.forms import ActForm
from retainers.actions import offers, open_offers
from retainers.actions.candidates import require_candidate
from retainers.actions.engagements import Position
from retainers.actions.slots import Slots
from retainers.forms.terms import TermsForm
from retainers.models import Employer, Retainer
from retainers.models.retainers import terms_from_json
from rules.capabilities.hiring import SIGNING
from rules.field_specs import FieldSpec, Sheet
from rules.terms import Terms

BY_THE_TERMS = "By the terms"
YES_OR_NO = {"on": "Yes", "off": "No"}


def as_typed(value: bool | int | str) -> int | str:
    """For a field whose empty value means "by the terms", so that a no must be spelled out."""
    return ("on" if value else "off") if isinstance(value, bool) else value


def proposed_field(spec: FieldSpec) -> forms.Field:
    """A circumstance that follows the terms, unless the GM picks something."""
    options: dict[str, Any] = {"label": spec.label, "required": False}
    if isinstance(spec.default, bool):
        choices: list[tuple[int | str, str]] = list(YES_OR_NO.items())
        options["coerce"] = lambda typed: typed == "on"
    elif spec.choices:
        choices, options["coerce"] = list(spec.choices), int
    else:
        box = forms.NumberInput({"placeholder": BY_THE_TERMS})
        return forms.IntegerField(min_value=spec.least, max_value=spec.most, widget=box, **options)
    return forms.TypedChoiceField(
        choices=[("", BY_THE_TERMS), *choices], empty_value=None, **options
    )


class AnyOfferForm(ActForm):
    preview_template = "hiring/offer_preview.html"
    stale_message = "Another offer has been made since you opened this. Look again before you roll."
    candidate: Retainer

    def seen(self) -> str:
        return open_offers.last_offer_seen(self.candidate)

    def preview_of(self, post: Position, picked: Sheet) -> dict[str, Any]:
        campaign, candidate = self.campaign, self.candidate
        prepared = offers.prepare(campaign, candidate, post, picked)
        capacity = self.system.leadership.capacity
        has_a_cap = candidate.fills_slot and not post.leader.is_party
        return {
            "working": prepared.working() if prepared else None,
            "leader": post.leader,
            "capacity": capacity(post.leader.sheet) if has_a_cap else None,
            "filled": Slots(campaign).filled(post.leader, candidate),
            "objections": list(offers.objections(campaign, candidate, post, picked)),
            "warnings": list(offers.warnings(campaign, candidate, post)),
        }


class OfferForm(AnyOfferForm, TermsForm):
    def build(self, candidate: Retainer) -> None:
        self.candidate = require_candidate(candidate)
        self.hiring = self.system.hiring_for(candidate.kind)
        profile = self.system.sheets.retainer_profile(candidate.sheet, candidate.kind)
        asks = terms_from_json(candidate.asks)
        self.title = f"An offer to {candidate}" if self.hiring else f"Hire {candidate}"
        self.intro = f"{profile.title}."
        if self.system.pay:
            self.intro += f" Asks for {asks.describe(self.system.coinage)}."
        self._ask_for_employer_of(candidate.last_offer)
        if candidate.heads > 1:
            hint = f"Of {candidate.heads:,}. The terms are for each, and the rest stay on offer."
            self.ask_for(heads=heads_field("How many", initial=candidate.heads, help_text=hint))
        self.ask_for_terms(self._opening_terms())
        self.field_specs = self.hiring.field_specs if self.hiring else ()
        self.verb = "Roll" if self.hiring else "Hire"
        if self.hiring:
            self._ask_for_the_roll(self.hiring.proposes, self.hiring.least_signing(candidate.sheet))

    def _ask_for_employer_of(self, last: dict[str, Any]) -> None:
        """As in the last offer, but for anyone who has since died or retired."""
        in_play = {each.id.hex: each.id for each in Employer.of(self.campaign).in_play()}
        self.ask_for_employer(*(in_play.get(last.get(role, "")) for role in ("employer", "leader")))

    def _opening_terms(self) -> Terms:
        """Those of the last offer, or else what is asked and expected."""
        candidate = self.candidate
        if candidate.last_offer:
            return open_offers.whole_terms(self.system, candidate, candidate.last_offer)
        asks = open_offers.whole_terms(self.system, candidate, candidate.asks)
        if not self.characters:
            return asks
        expected = offers.expected_share(self.system, candidate, self.characters[0])
        return replace(asks, share=max(asks.share, expected))

    def _ask_for_the_roll(self, proposed: tuple[str, ...], least_signing: int) -> None:
        picked = open_offers.last_picked(self.system, self.candidate)
        self.ask_for_specs("The roll", self.field_specs, {SIGNING: least_signing} | picked)
        for spec in self.field_specs:
            if spec.key in proposed:
                self.fields[spec.key] = proposed_field(spec)
                self.initial[spec.key] = as_typed(picked.get(spec.key, ""))
        self.ask_for(dice=dice_field())
        self.other_buttons = {"no_roll": "Hire without a roll"}
        self.previews_at_once = bool(proposed)

    def preview(self) -> dict[str, Any]:
        return self.preview_of(self.post(), self.sheet(self.field_specs)) | {
            "proposals": self._proposals_in_words()
        }

    def _proposals_in_words(self) -> dict[str, str]:
        """What "By the terms" now comes to, by the id of its drop-down."""
        proposal, words = offers.proposal(self.campaign, self.candidate, self.post()), {}
        for key, value in proposal.items():
            if isinstance(field := self.fields[key], forms.TypedChoiceField):
                labels = dict(field.widget.choices)
                words[self[key].auto_id] = f"{BY_THE_TERMS}: {labels[as_typed(value)]}"
        return words

    def answers(self) -> dict[str, Any]:
        return self.picked("dice", "heads") | {
            "post": self.post(),
            "options": self.sheet(self.field_specs),
            "rolling": "no_roll" not in self.data,
            "chosen_leader": self.typed("leader"),
        }


class RollAgainForm(AnyOfferForm):
    verb = "Roll again"
    preview_renews_seen = False  # The terms are in its introduction, which is not redrawn.

    def build(self, candidate: Retainer) -> None:
        self.candidate = require_candidate(candidate)
        self.title = f"The same offer to {candidate}"
        self.open_offer = open_offers.open_offer(self.campaign, candidate)
        self.intro = f"On the table: {self.open_offer.describe(self.system)}."
        self.ask_for(dice=dice_field())

    def preview(self) -> dict[str, Any]:
        return self.preview_of(self.open_offer.post, self.open_offer.picked)
