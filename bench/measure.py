from collections.abc import Callable
from typing import NamedTuple


class Measure(NamedTuple):
    name: str
    target: float | None
    take: Callable[[], float]
    """Returns the seconds of one timed request."""
    repeats: int = 7
