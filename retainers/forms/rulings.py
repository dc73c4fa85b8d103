from typing import Any

from django import forms

from campaigns.acts import rehearsing
from campaigns.web.fields import NameField, dice_field, money_field
from campaigns.web.forms import ActForm
from retainers.actions import answers
from retainers.actions.ruling_causes import effects_of
from retainers.display.rulings import label, rolls
from retainers.models import Ruling


class AnswerForm(ActForm):
    title = "Needs a ruling"
    verb = "Rule"
    stale_message = (
        "What is owed has changed since you saw this. Answer again if you still mean it."
    )

    def build(self, rulings: list[Ruling]) -> None:
        """It opens on the answer that takes dice, if just one does, and otherwise on none."""
        self.rulings, first = rulings, rulings[0]
        self.intro = f"{first.subject} {first.text}"
        if len(rulings) > 1:
            self.carry("shown")
        owed = self.system.coinage.show(self._owed())
        heads = first.retainer.heads if first.retainer and len(rulings) == 1 else 1
        labels = [label(answer, owed, heads) for answer in first.answers]
        rolling = [n for n, answer in enumerate(first.answers) if rolls([answer])]
        self.ask_for(
            choice=forms.TypedChoiceField(
                label="Answer",
                choices=[("", "Choose one"), *enumerate(labels)],
                coerce=int,
                initial=rolling[0] if len(rolling) == 1 else None,
            )
        )
        if effects_of(first.answers, "gift"):
            self.ask_for(amount=money_field(self.campaign, "Amount, if one is paid"))
        if effects_of(first.answers, "perish") and heads == 1:
            self.ask_for(how=NameField("How, if they die", required=False))
        if effects_of(first.answers, "take_class"):
            self.ask_for(dice=dice_field("Real hit die"))
        elif made := effects_of(first.answers, "make_check"):
            check = self.system.scores.checks.get(made[0]["check"])
            self.ask_for(dice=dice_field(check=check, help_text=check.dice_hint if check else ""))
            self.preview_template = "rulings/preview.html" if len(rulings) == 1 else ""

    def clean(self) -> None:
        choice = self.cleaned_data.get("choice")
        if self.cleaned_data.get("dice") and choice is not None:
            answer = self.rulings[0].answers[choice]
            if not rolls([answer]):
                self.add_error("dice", f"“{answer['label']}” rolls no dice. Is it what you mean?")

    def preview(self) -> dict[str, Any]:
        ruling, choice = self.rulings[0], self.typed("choice")
        if choice is None or not ruling.open or not self._does(choice, "make_check"):
            return {}
        with rehearsing(self.request.member) as act:
            prepared = answers.prepared_check_for(act, ruling, choice)
        return {"name": ruling.subject.name, "working": prepared and prepared.working()}

    def _does(self, choice: int, effect: str) -> bool:
        return bool(effects_of([self.rulings[0].answers[choice]], effect))

    def _owed(self) -> int:
        return sum(ruling.engagement.owed for ruling in self.rulings if ruling.engagement)

    def seen(self) -> str:
        return str(self._owed())

    def is_stale(self, seen: str) -> bool:
        return self._does(self.cleaned_data["choice"], "pay_owed") and super().is_stale(seen)
