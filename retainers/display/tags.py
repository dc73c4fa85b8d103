"""The tags beside a retainer's name, such as "pay late"."""

from retainers.models import Retainer
from rules.wording import pluralize


def tags(status: str, absence: str, hp: int, hp_max: int, late: bool, heads: int = 1) -> list[str]:
    """What is worth knowing about a retainer at a glance. All of it is public."""
    if status not in Retainer.IN_SERVICE:
        return [status]
    hurt = "down" if hp <= 0 else "wounded" if hp * 2 <= hp_max else ""
    if hurt and heads > 1:
        hurt = f"one {hurt}"
    leave = status if status == Retainer.Status.ON_LEAVE else ""
    return [tag for tag in (leave, absence, hurt, "pay late" if late else "") if tag]


def condition_tag(name: str, turns: int) -> str:
    return f"{name}, {pluralize(turns, 'turn')}" if turns else name
