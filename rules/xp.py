"""Dividing XP between characters and retainers."""

from fractions import Fraction
from typing import Literal, NamedTuple

Method = Literal["per_head", "weighted", "each"]
HALF = Fraction(1, 2)


class XpShares(NamedTuple):
    """The XP for each character and each retainer, and what is lost in the division."""

    each_character: int
    each_retainer: int
    lost: int


def split_xp(
    total: int, characters: int, retainers: int, method: Method, part: Fraction = HALF
) -> XpShares:
    """A retainer has that `part` of a character's XP.

    `per_head` divides equally, and the rest of a retainer's is lost. `weighted` counts a retainer
    as that part of a head. With `each` nothing is divided, and every character has the total.
    """
    if method == "each":
        return XpShares(total, int(total * part), 0)
    weight = part if method == "weighted" else bool(part)
    if not (heads := characters + retainers * weight):
        return XpShares(0, 0, total)
    full = total // heads
    theirs = total * part // heads if method == "weighted" else int(full * part)
    return XpShares(full, theirs, total - full * characters - theirs * retainers)
