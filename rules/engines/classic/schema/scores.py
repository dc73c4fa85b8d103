"""Loyalty and the like."""

from rules.steps import Steps
from rules.tracks import Track


class ClassicTrack(Track):
    """A score, with the value at which it starts."""

    start: Steps[int]
