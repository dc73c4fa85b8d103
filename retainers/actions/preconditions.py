"""What must hold of a row before an action can be carried out on it."""

from retainers.models import Engagement
from rules.refusal import Refusal


def require_running(engagement: Engagement) -> Engagement:
    """The engagement itself, unless it has ended."""
    if engagement.ended is not None:
        raise Refusal(f"{engagement.retainer} is no longer in that service.")
    return engagement
