"""Shares of treasure, and how a hoard is split by them."""

import re
from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from rules.numerals import read_sum, tidy
from rules.refusal import Refusal

LARGEST = 1_000
FINEST = 1_000_000

_WORDS = {
    "none": "0",
    "no": "0",
    "quarter": "1/4",
    "third": "1/3",
    "half": "1/2",
    "full": "1",
    "one": "1",
    "double": "2",
}
_GLYPHS = {"1/2": "½", "1/3": "⅓", "2/3": "⅔", "1/4": "¼", "3/4": "¾", "3/2": "1½"}


@lru_cache(maxsize=64)
def parse_share(typed: str) -> Fraction:
    """Read "half", "1/2", "½", "0.5", "50%" or "1 + 1/2"."""
    text = re.sub(r"^a | ?shares?$", "", tidy(typed))
    # No share reaches 1,500, so "1.500" can only be a decimal.
    number = read_sum(_WORDS.get(text, text).removesuffix("%").strip(), asks=False)
    if number is None or number < 0:
        raise Refusal(f"“{typed.strip()}” is not a share. Try 1, 1/2, 15% or 0.")
    share = number / (100 if text.endswith("%") else 1)
    if share > LARGEST or share.denominator > FINEST:
        raise Refusal(f"A share must be at most {LARGEST:,}, and no finer than 1/{FINEST:,}.")
    return share


def show_share(share: Fraction) -> str:
    text = str(share)
    if text in _GLYPHS:
        return _GLYPHS[text]
    if share < 1 and share and 100 % share.denominator == 0:
        return f"{share * 100}%"
    return text


@dataclass(frozen=True)
class Claim:
    """One party's share: a weight in the pot, or a fraction of the cut of `out_of`."""

    key: Hashable
    name: str
    share: Fraction
    out_of: Hashable | None = None


@dataclass(frozen=True)
class ShareSplit:
    """The result of a split: each claim's payout, and the remainder."""

    pot: int
    shares: Fraction
    payouts: dict[Hashable, int]
    remainder: int

    @property
    def full_share(self) -> int:
        return self.pot // self.shares


def split(pot: int, claims: Sequence[Claim]) -> ShareSplit:
    """Divide `pot`, rounding each payout down. Payouts and the remainder add up to it."""
    if not claims:
        raise Refusal("Nobody is taking part in the split.")
    in_the_pot = {claim.key: claim for claim in claims if claim.out_of is None}
    shares = sum((claim.share for claim in in_the_pot.values()), Fraction())
    if not shares:
        raise Refusal("Every share of the pot is 0, so there is no way to divide it.")
    cuts = {key: pot * claim.share // shares for key, claim in in_the_pot.items()}
    payouts = dict(cuts)
    promised: dict[Hashable, Fraction] = defaultdict(Fraction)
    for claim in claims:
        if claim.out_of is None:
            continue
        if claim.out_of not in cuts:
            raise Refusal(f"{claim.name} is paid from the cut of an employer who is taking none.")
        promised[claim.out_of] += claim.share
        payouts[claim.key] = int(cuts[claim.out_of] * claim.share)
        payouts[claim.out_of] -= payouts[claim.key]
    for key, part in promised.items():
        if part > 1:
            raise Refusal(
                f"The shares out of {in_the_pot[key].name}’s cut come to "
                f"{float(part * 100):g}%. They can’t pass 100%."
            )
    return ShareSplit(pot, shares, payouts, pot - sum(cuts.values()))
