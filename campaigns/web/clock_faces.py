"""The geometry of a clock's face."""

from collections.abc import Iterator
from itertools import pairwise
from math import cos, sin, tau

from campaigns.models import Clock


def wedges(clock: Clock) -> Iterator[tuple[str, bool]]:
    """The SVG path of each wedge of a clock, and whether it is filled."""
    turns = [tau * n / clock.segments for n in range(clock.segments + 1)]
    rim = [f"{10 * sin(turn):.2f} {-10 * cos(turn):.2f}" for turn in turns]
    for n, (start, end) in enumerate(pairwise(rim)):
        yield f"M0 0L{start}A10 10 0 0 1 {end}Z", n < clock.filled
