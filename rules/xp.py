"""Dividing XP between characters and retainers."""

from typing import Literal, NamedTuple

Method = Literal["per_head", "weighted"]


class XpShares(NamedTuple):
    """The XP for each character and each retainer, and what is lost in the division."""

    each_character: int
    each_retainer: int
    lost: int


def split_xp(total: int, characters: int, retainers: int, method: Method) -> XpShares:
    """`per_head` halves a retainer's equal part. `weighted` counts a retainer as half a head."""
    if not characters + retainers:
        return XpShares(0, 0, total)
    if method == "per_head":
        full = total // (characters + retainers)
        half = full // 2
    else:
        halves = 2 * characters + retainers
        full, half = 2 * total // halves, total // halves
    return XpShares(full, half, total - full * characters - half * retainers)
