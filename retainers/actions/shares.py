"""Paying out shares of treasure."""

from campaigns.acts import Draft, action
from campaigns.models import Act
from retainers.actions import experience, ledger, rulings
from retainers.actions.division import ShareTaker, TreasureDivision
from retainers.models import Employer, Engagement
from rules.refusal import Refusal


@action(Act.Kind.MONEY)
def split_hoard(act: Draft, division: TreasureDivision, name: str = "") -> None:
    if not division.hoard:
        raise Refusal("There is nothing to split.", "hoard")
    coinage, hoard = act.system.coinage, name or "The hoard"
    act.tell(f"{coinage.show(division.hoard)} was split" + (f": {name}" if name else ""))
    act.tell(division.working(coinage))
    for taker in division.takers:
        pay_share(act, taker.account, division.payout(taker), hoard, to_kin=taker.to_kin)
        if isinstance(taker.account, Engagement) and not taker.to_kin:
            experience.count_gift(act, taker.account, division.payout(taker))
        if division.split.pot:
            object_if_short(act, taker)
    fund = Employer.of(act.campaign).party()
    ledger.post(act, "share", division.held_back, fund, outsider=hoard, memo="Held back")
    ledger.post(act, "share", division.split.remainder, fund, outsider=hoard, memo="Left over")


def pay_share(
    act: Draft,
    account: Employer | Engagement,
    amount: int,
    hoard: str,
    to_kin: bool = False,
    *,
    may_overdraw: bool = False,
) -> None:
    """Post a share; or, if `amount` is below zero, take part of one back."""
    kind = "share" if isinstance(account, Employer) else "retainer_share"
    kind += "_back" if amount < 0 else ""
    memo = "To the kin" if to_kin else ""
    ledger.post(
        act, kind, abs(amount), account, outsider=hoard, memo=memo, may_overdraw=may_overdraw
    )


def object_if_short(act: Draft, taker: ShareTaker) -> None:
    if taker.is_short and isinstance(taker.account, Engagement):
        rulings.raise_event(act, taker.account, "short_share")
