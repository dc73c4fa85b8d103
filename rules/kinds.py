"""The kinds of retainer. Each presets four flags, which the GM can then change."""

from typing import NamedTuple


class KindFlags(NamedTuple):
    """What a kind of retainer does by default."""

    fills_slot: bool
    takes_share: bool
    earns_xp: bool
    makes_checks: bool


SWITCH_LABELS = dict(
    zip(
        KindFlags._fields,
        ("Fills a slot", "Takes a share", "Earns XP", "Makes checks"),
        strict=True,
    )
)

KINDS = {
    "retainer": KindFlags(fills_slot=True, takes_share=True, earns_xp=True, makes_checks=True),
    "hireling": KindFlags(fills_slot=False, takes_share=False, earns_xp=False, makes_checks=True),
    "mercenary": KindFlags(fills_slot=False, takes_share=False, earns_xp=False, makes_checks=True),
    "animal": KindFlags(fills_slot=False, takes_share=False, earns_xp=False, makes_checks=False),
    "vehicle": KindFlags(fills_slot=False, takes_share=False, earns_xp=False, makes_checks=False),
}
ALIVE = tuple(kind for kind in KINDS if kind != "vehicle")
NOT_PEOPLE = frozenset({"animal", "vehicle"})
