"""Correcting a spell's dates, and the dated terms on a sheet."""

from typing import Any

from django import forms

from campaigns.web.fields import NumberField, day_field, heads_field, money_field
from campaigns.web.forms import EditForm
from retainers.actions import dated_terms
from retainers.forms.dated import DatedForm, rate_field
from retainers.forms.terms import period_field
from retainers.models import Employer, Engagement
from rules import history, limits
from rules.history import LEAVES, SPANS, Fact, History
from rules.refusal import Refusal


class DatesForm(DatedForm, EditForm):
    intro = "The difference in wages is posted to the ledger."

    def build(self, engagement: Engagement) -> None:
        self.title = f"{engagement.retainer}’s dates with {engagement.employer.mid_sentence}"
        self.initial = {"began": engagement.began, "ended": engagement.ended}
        fields: dict[str, Any] = {"began": day_field(self.campaign, "Hired on day")}
        if engagement.ended is not None:
            fields["ended"] = day_field(self.campaign, f"{engagement.ending.capitalize()} on day")
        for field in fields.values():
            field.required = True
        self.ask_for(**fields)

    def reaches_back(self) -> bool:
        return self.has_changed()


class CorrectionForm(DatedForm):
    """Corrects one dated fact.

    The link names the fact by its contents, so one that has changed since is not found.
    """

    intro = "The other terms stay as they are. The difference in wages is posted to the ledger."
    can_go_stale = False  # `build` refuses a fact that has changed.

    def build(self, account: Engagement | Employer) -> None:
        holder = account.retainer if isinstance(account, Engagement) else account
        self.fact = fact = _named(holder.facts, self.carry("fact"))
        self.title = f"{holder}: {dated_terms.what(self.system, fact).lower()}"
        self.initial = fact._asdict() | {"heads": abs(fact.value)}
        self._ask_for_value(fact)
        opens_service = fact.term in {"wage", "upkeep"} and not history.in_force(
            holder.facts, fact.term, fact.day - 1
        )
        if opens_service:
            self.intro += " This one begins with their service, which Dates moves."
            return
        day = day_field(self.campaign, "On day" if fact.term == "heads" else "From day")
        day.required = True
        self.ask_for(day=day, **self._until(fact))
        self.ask_for(
            strike=forms.BooleanField(label="Strike it out: it never happened", required=False)
        )

    def _ask_for_value(self, fact: Fact) -> None:
        match fact.term:
            case "wage":
                wage = money_field(self.campaign, "Wage", required=True)
                self.ask_for(value=wage, per=period_field())
            case "upkeep":
                self.ask_for(value=money_field(self.campaign, "Upkeep a day", required=True))
            case "rate" | "hazard":
                self.ask_for(value=rate_field(self.system, "Rate", fact.value))
            case "heads":
                self.ask_for(heads=heads_field("How many"))
            case "paid leave" | "unpaid leave":
                kinds = [(term, term.capitalize()) for term in LEAVES]
                self.ask_for(term=forms.ChoiceField(label="It was", choices=kinds))

    def _until(self, fact: Fact) -> dict[str, Any]:
        if fact.term == "prepaid":
            most = limits.LAST_DAY
            return {"until": NumberField(label="Until day", min_value=0, max_value=most)}
        if fact.term == "hazard":
            until = day_field(self.campaign, "Until day")
            until.required = True
            return {"until": until}
        return {"until": back_field(self)} if fact.term in SPANS else {}

    def reaches_back(self) -> bool:
        return self.has_changed()

    def answers(self) -> dict[str, Any]:
        typed, wrong = self.cleaned_data, self.fact
        right = wrong._replace(**self.picked("day", "until"))
        right = right._replace(**{k: v for k, v in self.picked("term", "per").items() if v})
        if typed.get("value") is not None:
            right = right._replace(value=typed["value"])
        if "heads" in typed:
            right = right._replace(value=typed["heads"] if wrong.value > 0 else -typed["heads"])
        if right.per != wrong.per:
            right = right._replace(period=0)
        return {"wrong": wrong, "right": None if typed.get("strike") else right}


def back_field(form: DatedForm) -> forms.Field:
    """The day on which a leave or an absence ended, if it has."""
    field = day_field(form.campaign, "Back on day")
    field.widget.attrs["placeholder"] = "Not yet"
    return field


def _named(facts: History, key: str) -> Fact:
    for fact in facts:
        if dated_terms.key_of(fact) == key:
            return fact
    raise Refusal("That has been changed since you saw it. Look at the list again.")
