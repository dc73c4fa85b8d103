"""What bears on the answer to an offer."""

from rules.frozen_model import FrozenModel


class MarkRule(FrozenModel):
    """What each mark of one cause does to hiring in a place, and the worst they can add up to."""

    label: str
    each: int = -1
    floor: int | None = None
