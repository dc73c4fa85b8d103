"""Tables that give a value from each threshold up, as most rulebook tables do."""

from bisect import bisect_right
from typing import Annotated, TypeVar

from pydantic import Field

T = TypeVar("T")
Steps = Annotated[dict[int, T], Field(min_length=1)]


def look_up(steps: dict[int, T], number: int) -> T:
    """The value at the highest threshold reached, or the first value below them all."""
    thresholds = sorted(steps)
    return steps[thresholds[max(bisect_right(thresholds, number) - 1, 0)]]
