"""The rates at which wages can be paid."""

from collections.abc import Mapping
from dataclasses import dataclass, field

USUAL_SCALES = {100: "Ordinary pay", 200: "Wartime pay"}


@dataclass(frozen=True)
class Pay:
    """Offered by a game in which retainers are paid."""

    scales: Mapping[int, str] = field(default_factory=USUAL_SCALES.copy)
    """Names for the percentages of a wage that can be in force."""
    for_hazards: bool = False
    """Whether one of the `scales` can be chosen for a stretch of days."""


def scales_of(pay: Pay | None) -> Mapping[int, str]:
    """The names of rates. Those that were once paid keep theirs after wages are switched off."""
    return pay.scales if pay else USUAL_SCALES
