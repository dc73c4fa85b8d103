"""Coats of arms. Each has a number, which campaigns store, so these lists keep their order."""

from hashlib import sha256
from itertools import count
from typing import NamedTuple

METALS = ("or", "argent")
COLOURS = ("gules", "azure", "vert", "purpure", "sable")
DIVISIONS = (
    *("per pale", "per fess", "per bend", "per chevron", "quarterly", "per saltire"),
    *("gyronny", "barry", "paly", "chequy"),
)
ORDINARIES = (
    *("fess", "pale", "bend", "bend sinister", "chevron", "cross", "saltire", "chief"),
    *("pile", "pall", "bordure", "fess dancetty", "fess wavy", "flaunches"),
)
CHARGES = ("roundel", "lozenge", "mullet", "crescent", "annulet", "tower", "heart", "crosslet")
HALVES = DIVISIONS[:3]
"""The divisions that leave room for a charge."""
WITH_ROOM = ("chief", "bordure", "flaunches")
"""The ordinaries that do."""


class Blazon(NamedTuple):
    """All that lies on the `field` is of one `tincture`. A charge on a division is of both."""

    field: str
    tincture: str
    division: str = ""
    ordinary: str = ""
    charge: str = ""
    charges: int = 0


_PAIRS = [pair for m in METALS for c in COLOURS for pair in ((m, c), (c, m))]
"""The rule of tincture: a metal on a colour, or a colour on a metal."""
_DESIGNS = [
    *((division, "", "", 0) for division in DIVISIONS),
    *(("", ordinary, "", 0) for ordinary in ORDINARIES),
    *(("", "", charge, number) for charge in CHARGES for number in (1, 3)),
    *((division, "", charge, 1) for division in HALVES for charge in CHARGES[:5]),
    *(("", ordinary, charge, 1) for ordinary in WITH_ROOM for charge in CHARGES),
]
ARMS = len(_PAIRS) * len(_DESIGNS)


def blazon(arms: int) -> Blazon:
    design, pair = divmod(arms, len(_PAIRS))
    field, tincture = _PAIRS[pair]
    return Blazon(field, tincture, *_DESIGNS[design])


def drawn_for(person: object, seed: int = 0) -> int:
    """The arms that follow from someone's id and a seed."""
    return int.from_bytes(sha256(f"{person}.{seed}".encode()).digest()) % ARMS


def redrawn_for(person: object, seed: int, old: int) -> int:
    """Arms of another design than the old, on another field."""
    was = blazon(old)
    drawn = (drawn_for(person, each) for each in count(seed))
    return next(
        arms for arms in drawn if blazon(arms).field != was.field and blazon(arms)[2:] != was[2:]
    )
