from collections.abc import Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from django import forms
from django.db.models import Q

from campaigns.web.fields import NameField, money_field, share_field
from campaigns.web.forms import ActForm, fingerprint
from campaigns.web.links import link
from retainers import loading
from retainers.models import Employer, Engagement, Retainer
from retainers.shares.division import Division, Taker, divide
from rules.refusal import Refusal
from rules.shares import show_share

DAYS_THE_DEAD_ARE_LISTED = 30


class Row(NamedTuple):
    key: str
    name: str
    note: str
    is_employer: bool
    taking: bool
    share: str
    error: str


class SplitForm(ActForm):
    title = "Split a hoard"
    verb = "Hand it out"
    table_template = "shares/takers.html"
    preview_template = "shares/working.html"
    stale_message = "Nothing is handed out yet. Check the working, then hand it out."

    def build(self) -> None:
        self.carried = {"next": link("ledger", self.campaign)}
        hint = f"Any mix of coins, such as 1,200 {self.system.coinage.main}"
        self.ask_for(
            hoard=money_field(self.campaign, "The hoard", required=True, help_text=hint),
            held_back=money_field(self.campaign, "Held back for the party fund"),
            name=NameField("Where it came from", required=False),
        )
        self.accounts = {account.id.hex: account for account in self._accounts()}
        if self.is_bound:
            self.fields["taking"] = forms.MultipleChoiceField(
                choices=[(key, key) for key in self.accounts],
                required=False,
                error_messages={"invalid_choice": "Someone ticked here has left. Look again."},
            )
            self.fields |= {f"share_{key}": share_field() for key in self.accounts}

    def _accounts(self) -> Iterator[Employer | Engagement]:
        """Each employer, followed by those of their retinue who take shares."""
        recent = Q(ended__gte=self.campaign.today - DAYS_THE_DEAD_ARE_LISTED, ending="died")
        listed = loading.RUNNING | recent & Q(retainer__status=Retainer.Status.DEAD)
        serving = loading.engagements(self.campaign, listed & Q(retainer__takes_share=True))
        for employer in loading.employers(self.campaign):
            if not employer.is_party:
                yield employer
            yield from (each for each in serving if each.employer_id == employer.id)

    def rows(self) -> Iterator[Row]:
        ticked = set(self.request.POST.getlist("taking"))
        for key, account in self.accounts.items():
            if isinstance(account, Employer):
                name, note, usual = account.name, "away" * account.away, not account.away
            else:
                name, note, usual = (
                    account.retainer.name,
                    _note(account),
                    loading.is_present(account),
                )
            share = self.data.get(f"share_{key}", show_share(_agreed(account)))
            taking = key in ticked if self.is_bound else usual
            error = " ".join(map(str, self.errors.get(f"share_{key}", ())))
            yield Row(key, name, note, isinstance(account, Employer), taking, share, error)

    def division(self) -> Division:
        ticked = set(self.cleaned_data["taking"])
        takers = [
            Taker(account, _agreed(account) if share is None else share)
            for key, account in self.accounts.items()
            if key in ticked
            for share in [self.cleaned_data[f"share_{key}"]]
        ]
        return divide(self.cleaned_data["hoard"], self.cleaned_data["held_back"] or 0, takers)

    def preview(self) -> dict[str, Any]:
        if not self.is_bound or not self.data.get("hoard"):
            return {}
        if not self.is_valid():
            raise Refusal(str(next(iter(self.errors.values()))[0]))
        division, show = self.division(), self.system.coinage.show
        return {
            "working": division.working(self.system.coinage),
            "payouts": [
                (
                    claim.name,
                    show_share(claim.share),
                    bool(claim.out_of),
                    show(division.payout(taker)),
                )
                for taker in division.takers
                for claim in [taker.claim()]
            ],
            "fund": show(division.to_the_fund),
            "total": show(division.hoard),
        }

    def seen(self) -> str:
        """The working itself, so that nothing is handed out that has not been shown."""
        return fingerprint(self.previewed)

    def is_stale(self, seen: str) -> bool:
        return "refusal" not in self.previewed and super().is_stale(seen)

    def answers(self) -> dict[str, Any]:
        return self.picked("name") | {"division": self.division()}


def _agreed(account: Employer | Engagement) -> Fraction:
    return account.share if isinstance(account, Engagement) else Fraction(1)


def _note(engagement: Engagement) -> str:
    retainer = engagement.retainer
    if retainer.status == Retainer.Status.DEAD:
        return "dead: tick to pay the kin"
    notes = [retainer.absence, "on leave" * (retainer.status == Retainer.Status.ON_LEAVE)]
    return ", ".join(filter(None, [*notes, "out of the employer’s cut" * engagement.from_cut]))
