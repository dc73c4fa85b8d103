"""What bears on the answer to an offer."""

from pydantic import NonNegativeInt, PositiveInt

from rules.frozen_model import FrozenModel


class MarkRule(FrozenModel):
    """What each mark of one cause does to hiring in a place, and the worst they can add up to."""

    label: str
    each: int = -1
    floor: int | None = None
    personal: bool = False
    """Whether it counts only against the character who earned it, and not the whole party."""


class OfferRules(FrozenModel):
    """How an offer's money is weighed. Sums are in the smallest coin."""

    days_in_a_task: PositiveInt = 7
    """A fee for a task or an adventure is compared with the wage for this many days."""
    unasked_wage: NonNegativeInt = 0
    """For one who asks no wage: the daily wage that doubles an offer's worth. With 0, none does."""
    signing: NonNegativeInt = 0
    """The least sum for signing, for each level. With 0, the game has no such sum."""
    signing_step: NonNegativeInt = 0
    """Each of these above the least is +1 on the hiring roll, and each below it is −1."""
    signing_most: NonNegativeInt = 0
    """The highest bonus that the sum can bring."""
