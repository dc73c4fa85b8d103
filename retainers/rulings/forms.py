from django import forms

from campaigns.web.fields import dice_field, money_field
from campaigns.web.forms import ActForm
from retainers.loyalty import actions as loyalty
from retainers.models import Ruling
from retainers.rulings.listing import ROLLING
from rules.effects import MakeCheck


class AnswerForm(ActForm):
    title = "Needs a ruling"
    verb = "Rule"
    stale_message = (
        "What is owed has changed since you saw this. Answer again if you still mean it."
    )

    def build(self, rulings: list[Ruling]) -> None:
        self.rulings, first = rulings, rulings[0]
        self.intro = f"{first.retainer} {first.text}"
        choices = [(choice, answer["label"]) for choice, answer in enumerate(first.answers)]
        self.ask_for(choice=forms.TypedChoiceField(label="Answer", choices=choices, coerce=int))
        if any(self._does(choice, "gift") for choice, _ in choices):
            self.ask_for(amount=money_field(self.campaign, "Amount, if one is paid"))
        if any(self._does(choice, effect) for choice, _ in choices for effect in ROLLING):
            self._ask_for_dice(first)

    def _ask_for_dice(self, ruling: Ruling) -> None:
        effects = (each for answer in ruling.answers for each in answer["effects"])
        if made := next(
            (MakeCheck(**each) for each in effects if each["do"] == "make_check"), None
        ):
            check = self.system.checks[made.check]
            trial = loyalty.prepare(self.campaign, check, ruling.engagement, dict(made.options))
            self.ask_for(dice=dice_field(check=check, help_text=f"{trial.aim}. {check.dice_hint}"))
        else:
            self.ask_for(dice=dice_field("Real hit die"))

    def _does(self, choice: int, effect: str) -> bool:
        return any(each["do"] == effect for each in self.rulings[0].answers[choice]["effects"])

    def seen(self) -> str:
        return str(sum(ruling.engagement.owed for ruling in self.rulings))

    def is_stale(self, seen: str) -> bool:
        return self._does(self.cleaned_data["choice"], "pay_owed") and super().is_stale(seen)
