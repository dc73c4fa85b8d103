"""Working out each person's share of treasure."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from campaigns.models import Campaign
from retainers.models import Employer, Engagement
from retainers.models.engagements import in_retinues
from rules.money import Coinage
from rules.refusal import Refusal
from rules.shares import Claim, ShareSplit, show_share, split
from rules.whole_coins import CoinSplit, split_whole_coins
from rules.wording import join_names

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
        shares = f"{show_shares(split.shares)} share{'' if split.shares == 1 else 's'}"
        if isinstance(split, CoinSplit):
            return f"{pot} ÷ {shares}, without making change: {self._in_coins(coinage, split)}."
        left = (
            f"{show(split.remainder)} left for the fund" if split.remainder else "nothing left over"
        )
        return f"{pot} ÷ {shares} = {show(split.full_share)} a full share, with {left}."

    def _in_coins(self, coinage: Coinage, split: CoinSplit) -> str:
        """Those who get the same coins are named together."""
        alike = defaultdict(list)
        for claim in (taker.claim() for taker in self.takers if self.payout(taker)):
            got = _coins_and_rest(coinage, split.coins[claim.key], split.payouts[claim.key])
            alike[got].append(claim.name)
        parts = [
            f"{got} {'each ' if len(names) > 1 else ''}to {join_names(names)}"
            for got, names in alike.items()
        ]
        if split.remainder:
            parts.append(
                f"{_coins_and_rest(coinage, split.coins_left, split.remainder)} to the fund"
            )
        return "; ".join(parts) or "nothing to anyone"


def _coins_and_rest(coinage: Coinage, coins: Mapping[str, int], in_all: int) -> str:
    rest = in_all - coinage.total(coins)
    return ", plus ".join(
        filter(None, [coinage.show_counts(coins), coinage.show(rest) if rest else ""])
    )


def show_shares(total: Fraction) -> str:
    """A sum of shares: 5½, 5.2 or 5 1/7."""
    whole, part = divmod(total, 1)
    shown = show_share(part) if part else ""
    if shown.endswith("%"):
        return f"{float(total):g}"
    return f"{whole or ''}{' ' if whole and '/' in shown else ''}{shown}"


def divide(
    hoard: int,
    held_back: int,
    takers: Sequence[ShareTaker],
    whole_coins: tuple[Coinage, Mapping[str, int]] | None = None,
) -> TreasureDivision:
    """With `whole_coins`, which are the hoard's, no change is made."""
    if held_back > hoard:
        raise Refusal("More is held back than the hoard holds.", "held_back")
    pot, claims = hoard - held_back, [taker.claim() for taker in takers]
    if not whole_coins:
        return TreasureDivision(hoard, held_back, takers, split(pot, claims))
    coinage, coins = whole_coins
    return TreasureDivision(
        hoard, held_back, takers, split_whole_coins(coinage, pot, coins, claims)
    )
