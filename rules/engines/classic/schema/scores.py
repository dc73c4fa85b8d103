"""Loyalty and the like."""

from rules.steps import Steps
from rules.tracks import Track


class ClassicTrack(Track):
    """A score, with the value at which it starts."""

    switch: str = ""
    """The switch without which a campaign has neither the score nor its checks, if any."""
    start: Steps[int]
