from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from django import forms

from campaigns.fingerprints import fingerprint
from campaigns.web.fields import NameField, money_field, share_field
from campaigns.web.forms import ActForm, TableCell, WorkingForm
from retainers.actions.division import ShareTaker, TreasureDivision, divide, possible_takers
from retainers.models import Employer, Engagement
from rules.refusal import Refusal
from rules.shares import show_share
from rules.wording import join_names


class TakerRow(NamedTuple):
    key: str
    name: str
    note: str
    is_employer: bool
    taking: bool
    share: TableCell


def whole_coins_field() -> forms.BooleanField:
    hint = "Each kind of coin is split by itself, and the odd ones go to the fund."
    return forms.BooleanField(label="Without making change", required=False, help_text=hint)


def coins_to_keep_whole(form: ActForm, name: str) -> dict[str, int] | None:
    """The coins that were typed into a field, if they are to be split without making change."""
    if not (form.cleaned_data["whole_coins"] and form.cleaned_data[name]):
        return None
    try:
        return form.system.coinage.count(form.data[name])
    except Refusal as refusal:
        raise Refusal(refusal.message, name) from None


class SplitForm(WorkingForm):
    title = "Split a hoard"
    verb = "Hand it out"
    table_template = "shares/takers.html"
    preview_template = "shares/working.html"
    stale_message = (
        "This is not handed out yet. Check the working and the journal, then hand it out."
    )

    def build(self, takers: Sequence[Employer | Engagement] = ()) -> None:
        self.redirect_to("ledger")
        hint = f"Any mix of coins, such as 1,200 {self.system.coinage.main}"
        self.ask_for(
            hoard=money_field(self.campaign, "The hoard", required=True, help_text=hint),
            held_back=money_field(self.campaign, "Held back for the party fund"),
            name=NameField("Where it came from", required=False),
        )
        self.ask_for(whole_coins=whole_coins_field())
        self.accounts = {each.id.hex: each for each in takers or possible_takers(self.campaign)}
        if self.is_bound:
            self.add_checkbox_columns("taking", among=self.accounts)
            self.add_table_cells(self.accounts, share=share_field())

    def rows(self) -> Iterator[TakerRow]:
        ticked = set(self.sent.getlist("taking"))
        for key, account in self.accounts.items():
            claim, away = _taker(account).claim(), account.whereabouts
            note = away or ("out of the employer’s cut" if claim.out_of else "")
            taking = key in ticked if self.is_bound else not away
            share = self.cell(f"share_{key}", show_share(claim.share))
            yield TakerRow(key, claim.name, note, isinstance(account, Employer), taking, share)

    def division(self) -> TreasureDivision:
        ticked = self.cleaned_data["taking"]
        takers = [
            _taker(account, self.cleaned_data.get(f"share_{key}"))
            for key, account in self.accounts.items()
            if key in ticked
        ]
        hoard, held_back = self.cleaned_data["hoard"], self.cleaned_data["held_back"] or 0
        coins = coins_to_keep_whole(self, "hoard")
        return divide(
            hoard, held_back, takers, None if coins is None else (self.system.coinage, coins)
        )

    def preview(self) -> dict[str, Any]:
        return super().preview() if self.data.get("hoard") else {}

    def working(self) -> dict[str, Any]:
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
            "short": join_names(
                [taker.claim().name for taker in division.takers if taker.is_short]
            ),
            "fund": show(division.to_the_fund),
            "total": show(division.hoard),
        }

    def shown(self) -> str:
        """With the fund and the purses, so that the same hoard from a second tab is refused."""
        purses = [each.purse for each in Employer.of(self.campaign).in_play()]
        return fingerprint(super().shown(), purses)

    def answers(self) -> dict[str, Any]:
        return self.picked("name") | {"division": self.division()}


def _taker(account: Employer | Engagement, share: Fraction | None = None) -> ShareTaker:
    """With the share that was agreed, unless another is given."""
    if isinstance(account, Employer):
        return ShareTaker(account, Fraction(1) if share is None else share, from_cut=False)
    return ShareTaker(account, account.share if share is None else share, account.from_cut)
