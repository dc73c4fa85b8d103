"""Working out each person's share of treasure."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from campaigns.models import Campaign
from retainers.models import Employer, Engagement
from retainers.models.engagements import in_retinues
from rules.money import Coinage
from rules.refusal import Refusal
from rules.shares import Claim, ShareSplit, show_share, split

DAYS_THE_DEAD_ARE_LISTED = 30


def possible_takers(campaign: Campaign) -> Iterator[Employer | Engagement]:
    """The characters, those who take shares, and the lately dead, whose kin may be paid."""
    since = campaign.today - DAYS_THE_DEAD_ARE_LISTED
    serving = [
        each
        for each in Engagement.of(campaign).running_or_ended_since(since).with_people()
        if each.retainer.takes_share and (each.ended is None or each.day_of_death is not None)
    ]
    return in_retinues(Employer.of(campaign).in_play(), serving)


class ShareTaker(NamedTuple):
    """An employer or a retainer who takes a share."""

    account: Employer | Engagement
    share: Fraction
    from_cut: bool
    """Whether the share comes out of their leader's, and not out of the pot."""

    @property
    def to_kin(self) -> bool:
        return self.account.day_of_death is not None

    @property
    def is_short(self) -> bool:
        account = self.account
        return (
            isinstance(account, Engagement) and account.ended is None and self.share < account.share
        )

    def claim(self) -> Claim:
        account = self.account
        if isinstance(account, Employer):
            return Claim(account.id, account.name, self.share)
        name = account.retainer.name + ("’s kin" if self.to_kin else "")
        cut = account.leader_id if self.from_cut and self.share else None
        return Claim(account.id, name, self.share, cut)


@dataclass(frozen=True)
class TreasureDivision:
    """A hoard, its takers and what each of them gets."""

    hoard: int
    held_back: int
    takers: Sequence[ShareTaker]
    split: ShareSplit

    @property
    def to_the_fund(self) -> int:
        return self.held_back + self.split.remainder

    def payout(self, taker: ShareTaker) -> int:
        return self.split.payouts[taker.account.id]

    def working(self, coinage: Coinage) -> str:
        show, split = coinage.show, self.split
        pot = show(split.pot)
        if self.held_back:
            pot = f"{show(self.hoard)} less {show(self.held_back)} held back leaves {pot}. {pot}"
        left = (
            f"{show(split.remainder)} left for the fund" if split.remainder else "nothing left over"
        )
        shares = f"{show_shares(split.shares)} share{'' if split.shares == 1 else 's'}"
        return f"{pot} ÷ {shares} = {show(split.full_share)} a full share, with {left}."


def show_shares(total: Fraction) -> str:
    """A sum of shares: 5½, 5.2 or 5 1/7."""
    whole, part = divmod(total, 1)
    shown = show_share(part) if part else ""
    if shown.endswith("%"):
        return f"{float(total):g}"
    return f"{whole or ''}{' ' if whole and '/' in shown else ''}{shown}"


def divide(hoard: int, held_back: int, takers: Sequence[ShareTaker]) -> TreasureDivision:
    if held_back > hoard:
        raise Refusal("More is held back than the hoard holds.", "held_back")
    return TreasureDivision(
        hoard, held_back, takers, split(hoard - held_back, [t.claim() for t in takers])
    )
