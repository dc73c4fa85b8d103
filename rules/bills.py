"""Splitting a bill evenly between purses."""

from bisect import bisect_right
from collections.abc import Sequence


def split_evenly(amount: int, limits: Sequence[int]) -> list[int]:
    """What each gets if coins are dealt round one by one, passing over those at their limit.

    The parts add up to `amount`, or to the limits if those come to less.
    """

    def dealt_after(rounds: int) -> int:
        return sum(min(limit, rounds) for limit in limits)

    rounds = bisect_right(range(amount + 1), amount, key=dealt_after) - 1
    with_room = [place for place, limit in enumerate(limits) if limit > rounds]
    odd = set(with_room[: amount - dealt_after(rounds)])
    return [min(limit, rounds) + (place in odd) for place, limit in enumerate(limits)]
