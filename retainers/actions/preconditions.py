"""What must hold of a row before an action can be carried out on it."""

from retainers.models import Engagement, Ruling
from rules.refusal import Refusal

SETTLED = "That has been settled already."


def require_running(engagement: Engagement) -> Engagement:
    """The engagement itself, unless it has ended."""
    if engagement.ended is not None:
        raise Refusal(f"{engagement.retainer} is no longer in that service.")
    return engagement


def require_open(*rulings: Ruling) -> None:
    if not all(ruling.open for ruling in rulings):
        raise Refusal(SETTLED)


def require_waiting(request: Ruling) -> None:
    """A request that has been neither answered nor withdrawn, and has not lapsed."""
    if not (request.open and request.stands):
        raise Refusal(SETTLED)
