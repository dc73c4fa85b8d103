"""The rates at which wages can be paid."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Pay:
    """Offered by a game in which retainers are paid."""

    scales: Mapping[int, str] = field(
        default_factory=lambda: {100: "Ordinary pay", 200: "Wartime pay"}
    )
    """Names for the percentages of a wage that can be in force."""
    for_hazards: bool = False
    """Whether one of the `scales` can be chosen for a stretch of days."""
