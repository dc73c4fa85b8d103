"""Splitting a hoard without making change."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass

from rules.money import Coinage
from rules.shares import Claim, ShareSplit, split


@dataclass(frozen=True)
class CoinSplit(ShareSplit):
    """Each kind of coin is split by itself, and what won't divide is left over."""

    coins: dict[Hashable, dict[str, int]]
    """What each claim gets, by the coin's code."""
    coins_left: dict[str, int]


def split_whole_coins(
    coinage: Coinage, pot: int, coins: Mapping[str, int], claims: Sequence[Claim]
) -> CoinSplit:
    """`pot` may be more than the `coins`, or less: the largest that fit are then left out."""
    counts, over = dict(coins), coinage.total(coins) - pot
    largest_first = sorted(counts, key=coinage.value_of, reverse=True)
    for code in largest_first:
        taken = min(counts[code], max(over, 0) // coinage.value_of(code))
        counts[code] -= taken
        over -= taken * coinage.value_of(code)
    if over > 0:
        # Every coin that is left is worth more than that, so the smallest has to be changed.
        counts[next(code for code in reversed(largest_first) if counts[code])] -= 1
    rest = split(pot - coinage.total(counts), claims)
    splits = {code: split(count, claims) for code, count in counts.items()}
    each = {
        claim.key: {code: part.payouts[claim.key] for code, part in splits.items()}
        for claim in claims
    }
    payouts = Counter({key: coinage.total(got) for key, got in each.items()})
    payouts.update(rest.payouts)
    left = {code: part.remainder for code, part in splits.items()}
    return CoinSplit(pot, rest.shares, dict(payouts), pot - payouts.total(), each, left)
