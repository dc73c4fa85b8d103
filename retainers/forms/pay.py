from collections import defaultdict
from typing import Any

from django import forms

from campaigns.acts import rehearsing
from campaigns.journal.entries import dated
from campaigns.web.fields import NameField, NumberField, RowField, dice_field, money_field
from campaigns.web.forms import ActForm
from retainers.actions import clock, experience
from retainers.actions.ledger import Overdraft, describe_balance, purse_name
from retainers.display import accounts
from retainers.forms.dated import rate_field
from retainers.models import Employer, Engagement
from rules import limits
from rules.refusal import Refusal
from rules.wages import ORDINARY
from rules.wording import join_names, signed

DEBT_MOVED = "What is owed has changed since you saw it, so nothing was paid. Here it is afresh."
LEVEL_DICE = "For each level gained: the hit dice, then any die for each attribute."


class AdvanceForm(ActForm):
    title = "Advance the clock"
    verb = "Advance"
    preview_template = "pay/advance_preview.html"
    stale_message = "The clock has moved since you opened this. Send it again to advance further."

    def build(self) -> None:
        most = limits.DAYS_IN_AN_ADVANCE
        self.ask_for(
            days=NumberField(
                label="Days",
                initial=self.campaign.calendar.week,
                min_value=1,
                max_value=most,
                error_messages={"max_value": f"The limit is {most:,} days in one advance."},
            ),
        )
        if self.system.pay:
            choices = [
                ("", "Nothing yet"),
                ("due", "What falls due"),
                ("all", "All that is owed to those who serve"),
            ]
            self.ask_for(paying=forms.ChoiceField(label="And pay", required=False, choices=choices))
        if self.system.pay and self.system.pay.for_hazards:
            self.ask_for(
                hazard=rate_field(
                    self.system, "For everyone present, the work is", initial=ORDINARY
                )
            )

    def seen(self) -> str:
        return str(self.campaign.today)

    def is_stale(self, seen: str) -> bool:
        """The +1 day button shows no preview, and each press of it counts."""
        return bool(seen) and super().is_stale(seen)

    def preview(self) -> dict[str, Any]:
        if not (days := self.typed("days")):
            return {}
        totals: dict[Employer, list[int]] = defaultdict(lambda: [0, 0, 0, 0])
        with rehearsing(self.request.member) as act:
            outcome = clock.advance(act, days, self.typed("paying") or "", self.typed("hazard"))
            for engagement, earned, due, paid in outcome.reckonings:
                amounts = (earned, due, paid, max(engagement.owed, 0))
                row = zip(totals[engagement.employer], amounts, strict=True)
                totals[engagement.employer] = [a + b for a, b in row]
            reckoned = {each.engagement.id for each in outcome.reckonings}
            for debt in Engagement.of(self.campaign).unpaid().select_related("employer"):
                if debt.id not in reckoned:
                    totals[debt.employer][-1] += debt.owed
            date = dated(self.campaign, act.today)
        show = self.system.coinage.show
        return {
            "date": date,
            "rows": [(each.name, [show(n) for n in amounts]) for each, amounts in totals.items()],
            "late": join_names(outcome.late),
        }


class DebtForm(ActForm):
    verb = "Pay"
    stale_message = DEBT_MOVED

    def refuse(self, refusal: Refusal) -> None:
        super().refuse(refusal)
        if isinstance(refusal, Overdraft):
            self.other_buttons = {"in_part": "Pay as far as the purse goes"}


class PayForm(DebtForm):
    def build(self, engagement: Engagement) -> None:
        self.engagement, show = engagement, self.system.coinage.show
        self.title = f"Pay {engagement.retainer}"
        self.intro = f"{engagement.employer} owes {show(max(engagement.owed, 0))}."
        if engagement.owed < 0:
            self.intro = f"{engagement.employer} has paid {show(-engagement.owed)} ahead."
        learns = experience.learns_from_gifts(self.system, engagement.retainer)
        more = "a gift, which earns them XP" if learns else "an advance on wages to come"
        hint = f"Less is a part payment. More is {more}."
        self.is_capped = engagement.employer.is_party and not self.request.member.is_gm
        if self.is_capped:
            learns, hint = False, "It is the party’s money. Less is a part payment."
        initial = engagement.owed if engagement.owed > 0 else None
        self.ask_for(amount=money_field(self.campaign, "Amount", initial=initial, help_text=hint))
        if learns:
            label = "Anything more is an advance on wages to come"
            self.ask_for(advance=forms.BooleanField(label=label, required=False))

    def seen(self) -> str:
        return str(self.engagement.owed)

    def answers(self) -> dict[str, Any]:
        if self.is_capped and (self.cleaned_data["amount"] or 0) > max(self.engagement.owed, 0):
            raise Refusal("Only the GM can pay more of the party’s money than it owes.", "amount")
        return super().answers()


class PayAllForm(DebtForm):
    title = "Pay what is owed"

    def build(self, engagements: list[Engagement]) -> None:
        self.total = sum(engagement.owed for engagement in engagements)
        names = join_names([engagement.retainer.name for engagement in engagements], 8) or "nobody"
        self.intro = f"{self.system.coinage.show(self.total)} is owed to {names}."

    def seen(self) -> str:
        return str(self.total)


class GiftForm(ActForm):
    """A gift that the book may reward with a shift, which it lists under `cause`."""

    cause: str
    can_go_stale = False  # A gift depends on no balance, and a spell never changes its employer.

    def ask_about_reward(self, engagement: Engagement) -> None:
        retainer = engagement.retainer
        for track in self.system.scores.tracks_for(retainer.kind).values():
            if (
                (reason := track.reasons.get(self.cause))
                and retainer.makes_checks
                and self.request.member.is_gm
            ):
                label = f"{track.label} {signed(reason.by)}: {reason.label.lower()}"
                self.ask_for(reward=forms.BooleanField(label=label, initial=True, required=False))


class BonusForm(GiftForm):
    verb = "Give the bonus"
    cause = "reward"

    def build(self, engagement: Engagement) -> None:
        self.title = f"A bonus for {engagement.retainer}"
        self.intro = f"{engagement.employer} pays it on top of wages."
        self.ask_for(
            amount=money_field(self.campaign, "Amount", required=True),
            memo=NameField("What for", required=False, help_text="Players can read this."),
        )
        self.ask_about_reward(engagement)
        if experience.learns_from_gifts(self.system, engagement.retainer):
            self.intro += " It earns them XP."
            self.ask_for(dice=dice_field("Real dice for a new level", help_text=LEVEL_DICE))


class GearForm(GiftForm):
    verb = "Buy it"
    cause = "gear"

    def build(self, engagement: Engagement) -> None:
        self.title = f"Gear for {engagement.retainer}"
        self.intro = f"{engagement.employer} pays, and it is added to the sheet."
        self.ask_for(
            memo=NameField("What"), amount=money_field(self.campaign, "Price", required=True)
        )
        self.ask_about_reward(engagement)


class DebtChangeForm(ActForm):
    """One sum that changes a debt, with a note."""

    stale_message = DEBT_MOVED

    def build(self, engagement: Engagement) -> None:
        self.engagement, self.title = engagement, f"{self.verb}: {engagement.retainer}"
        self.ask_for(
            amount=money_field(
                self.campaign, "Amount", required=True, initial=self.suggested() or None
            ),
            memo=NameField("Note", required=False, help_text="Players can read this."),
        )

    def suggested(self) -> int:
        return max(-self.engagement.owed, 0)

    def seen(self) -> str:
        return str(self.engagement.owed)


class PayBackForm(DebtChangeForm):
    verb = "Take pay back"
    intro = "The opposite of a payment: the coin returns to the purse, and is owed again."

    def build(self, engagement: Engagement) -> None:
        super().build(engagement)
        if experience.learns_from_gifts(self.system, engagement.retainer):
            tick = forms.BooleanField(
                label="Take back gifts first",
                help_text="They are not owed again, and their XP is lost.",
                initial=True,
                required=False,
            )
            self.ask_for(gifts_first=tick)


class ForgiveForm(DebtChangeForm):
    verb = "Forgive a debt"
    intro = "It is no longer owed, and no coin moves."

    def suggested(self) -> int:
        return max(self.engagement.owed, 0)


class FeeForm(DebtChangeForm):
    verb = "Add a fee"
    intro = "For a task done. Settling an expedition adds the fee for an adventure by itself."

    def suggested(self) -> int:
        return self.engagement.fee


class PurseForm(ActForm):
    verb = "Post it"
    stale_message = (
        "The purse has changed since you opened this. Send it again if you still mean it."
    )

    def build(self, employer: Employer) -> None:
        self.employer = employer
        self.title = purse_name(employer)
        self.intro = f"By the ledger it {describe_balance(self.system.coinage, employer.purse)}."
        if employer.pays_evenly:
            self.intro += " What the party spends comes evenly from the characters’ purses."
        ways = {
            "count": "Now holds",
            "income": "Receives",
            "expense": "Spends",
            "transfer": "Gives",
        }
        others = [each for each in accounts.holders(self.campaign) if each.id != employer.id]
        self.ask_for(
            how=forms.ChoiceField(label="It", choices=list(ways.items())),
            amount=money_field(self.campaign, "Amount", required=True),
            payee=RowField("If it gives, to", others, none="—", required=False),
            memo=NameField("Note", required=False),
        )

    def seen(self) -> str:
        return str(self.employer.purse)
