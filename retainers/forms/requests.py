"""The forms with which a player asks something of the GM."""

from dataclasses import asdict
from typing import Any

from django import forms

from campaigns.acts import Draft
from campaigns.web.fields import RowField, heads_field, money_field, share_field
from campaigns.web.forms import ActForm
from retainers.forms.terms import period_field
from retainers.models import Employer, Engagement, Retainer
from retainers.models.retainers import terms_as_json, terms_from_json
from retainers.models.rulings import RequestKind
from rules import limits
from rules.capabilities.recruiting import Search
from rules.refusal import Refusal
from rules.terms import Terms


class WordsField(forms.CharField):
    def __init__(self, label: str, **options: Any) -> None:
        hint = f"Only the GM reads it. Up to {limits.REQUEST} characters."
        super().__init__(label=label, max_length=limits.REQUEST, help_text=hint, **options)

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


class RequestForm(ActForm):
    """`characters` are those in whose name it can be asked."""

    verb = "Ask the GM"
    can_go_stale = False  # A request is checked when it is made, and again when it is granted.
    kind: RequestKind
    characters: list[Employer]

    def carry_out(self, act: Draft) -> None:
        character = self.typed("character") or self.characters[0]
        words = self.cleaned_data["words"] or None
        self._calls(act, self.kind, character, words=words, **self.answers())

    def answers(self) -> dict[str, Any]:
        return {}

    def ask_who(self, characters: list[Employer]) -> None:
        self.characters = characters
        field = RowField("Who asks", characters, initial=str(characters[0].id))
        if len(characters) > 1:
            self.ask_for(character=field)
        else:
            self.fields["character"] = field
            field.required = False

    def ask_for_words(self) -> None:
        self.ask_for(words=WordsField("A word to the GM", required=False))

    def ask_for_pay(self, terms: Terms) -> None:
        self.initial |= asdict(terms)
        if self.system.pay:
            wage = money_field(self.campaign, "Wage")
            share = share_field(help_text="Such as 1/2, 1, 15% or 0")
            self.ask_for(wage=wage, per=period_field(), share=share)

    def pay(self) -> dict[str, Any]:
        """What is left empty stays as the form opened."""
        typed = {name: self.typed(name) for name in ("wage", "per", "share")}
        said = {name: self.initial[name] if v in (None, "") else v for name, v in typed.items()}
        return terms_as_json(Terms(**said))


class OfferRequestForm(RequestForm):
    kind = RequestKind.OFFER

    def build(self, characters: list[Employer], candidate: Retainer) -> None:
        if candidate.status != Retainer.Status.CANDIDATE:
            raise Refusal(f"{candidate} is no longer looking for work.")
        self.candidate, asks = candidate, terms_from_json(candidate.asks)
        self.title = f"An offer to {candidate}"
        if self.system.pay:
            self.intro = f"Asks for {asks.describe(self.system.coinage)}."
        self.intro = " ".join(filter(None, [self.intro, self._objection(characters)]))
        self.ask_who(characters)
        if candidate.heads > 1:
            hint = f"Of {candidate.heads:,}. The terms are for each."
            self.ask_for(heads=heads_field("How many", initial=candidate.heads, help_text=hint))
        self.ask_for_pay(asks)
        if not self.system.companies:
            label = "The party employs them, and I lead them"
            self.ask_for(for_party=forms.BooleanField(label=label, required=False))
        self.ask_for_words()

    def _objection(self, characters: list[Employer]) -> str:
        """What the rules hold against following any of them, going by the sheets that all see."""
        leadership, sheet = self.system.leadership, self.candidate.sheet
        found = [leadership.objection(each.sheet, sheet) for each in characters]
        if not (self.candidate.fills_slot and all(found)):
            return ""
        return f"{found[0]} The GM may allow it."

    def answers(self) -> dict[str, Any]:
        return self.picked("heads", "for_party") | self.pay() | {"retainer": self.candidate}


class SearchRequestForm(RequestForm):
    """`search` is a source and a job, with a colon between them."""

    kind = RequestKind.SEARCH

    def build(self, characters: list[Employer]) -> None:
        if not (place := self.campaign.place):
            raise Refusal("The party is in no place where it could search.")
        recruiting = self.system.recruiting
        self.title, size = f"A search in {place}", recruiting.size_of(place.size, place.large)
        self.intro = "Whoever asks pays its price, if it has one."
        ways = [
            (source.label, choices)
            for key, source in recruiting.sources.items()
            if (choices := self._choices(key, size))
        ]
        if not ways:
            raise Refusal(f"Nobody is to be found in {place}.")
        self.ask_who(characters)
        self.ask_for(
            search=forms.ChoiceField(label="Looking for", choices=ways, initial=ways[0][1][0][0])
        )
        self.ask_for_words()

    def _choices(self, source: str, size: str) -> list[tuple[str, str]]:
        recruiting, choices = self.system.recruiting, []
        for key, job in recruiting.jobs_at(source, size).items():
            price = recruiting.plan(Search(source, size, key)).price(self.system.coinage)
            choices.append((f"{source}:{key}", f"{job.label} ({price})" if price else job.label))
        return choices

    def answers(self) -> dict[str, Any]:
        source, _, job = self.cleaned_data["search"].partition(":")
        return {"place": self.campaign.place, "source": source, "job": job}


class SignUpForm(RequestForm):
    kind = RequestKind.SIGN_UP
    title = "Sign up for the next expedition"
    intro = "Those whom your character leads come too."

    def build(self, characters: list[Employer]) -> None:
        self.ask_who(characters)
        self.ask_for_words()


class ServiceRequestForm(RequestForm):
    """About one who serves."""

    def ask_about(self, character: Employer, engagement: Engagement) -> None:
        self.characters, self.retainer = [character], engagement.retainer

    def answers(self) -> dict[str, Any]:
        return {"retainer": self.retainer}


class OrderRequestForm(ServiceRequestForm):
    kind = RequestKind.ORDER
    intro = "For something risky. The GM says whether they do it."

    def build(self, character: Employer, engagement: Engagement) -> None:
        self.ask_about(character, engagement)
        self.title = f"Ask {self.retainer} to…"
        example = forms.TextInput({"placeholder": "open the tomb alone"})
        self.ask_for(words=WordsField("Do what?", widget=example))


class BonusRequestForm(ServiceRequestForm):
    kind = RequestKind.BONUS

    def build(self, character: Employer, engagement: Engagement) -> None:
        self.ask_about(character, engagement)
        self.title = f"A bonus for {self.retainer}"
        self.intro = f"{engagement.employer} pays it on top of wages."
        self.ask_for(amount=money_field(self.campaign, "Amount", required=True))
        self.ask_for_words()

    def answers(self) -> dict[str, Any]:
        if not self.cleaned_data["amount"]:
            raise Refusal("It must be more than nothing.", "amount")
        return super().answers() | self.picked("amount")


class RaiseRequestForm(ServiceRequestForm):
    kind = RequestKind.RAISE

    def build(self, character: Employer, engagement: Engagement) -> None:
        if not self.system.pay:
            raise Refusal("This game has no wages.")
        self.ask_about(character, engagement)
        self.title = f"A raise for {self.retainer}"
        self.intro = f"They serve for {engagement.terms.describe(self.system.coinage)}."
        self.ask_for_pay(engagement.terms)
        self.ask_for_words()

    def answers(self) -> dict[str, Any]:
        return super().answers() | self.pay()


class DismissalRequestForm(ServiceRequestForm):
    kind = RequestKind.DISMISSAL
    intro = "If the GM agrees, their service ends. What they are owed stays owed."

    def build(self, character: Employer, engagement: Engagement) -> None:
        self.ask_about(character, engagement)
        self.title = f"Propose to dismiss {self.retainer}"
        self.ask_for_words()
