"""The kinds of retainer. Each only presets four switches, which the GM can then change."""

from typing import NamedTuple


class Switches(NamedTuple):
    fills_slot: bool
    takes_share: bool
    earns_xp: bool
    makes_checks: bool


SWITCH_LABELS = dict(
    zip(
        Switches._fields, ("Fills a slot", "Takes a share", "Earns XP", "Makes checks"), strict=True
    )
)

KINDS = {
    "retainer": Switches(fills_slot=True, takes_share=True, earns_xp=True, makes_checks=True),
    "hireling": Switches(fills_slot=False, takes_share=False, earns_xp=False, makes_checks=True),
    "mercenary": Switches(fills_slot=False, takes_share=False, earns_xp=False, makes_checks=True),
    "animal": Switches(fills_slot=False, takes_share=False, earns_xp=False, makes_checks=False),
}
