"""The GM's report of a finished expedition, which is the input of a settlement."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple
from uuid import UUID

from retainers.models import Employer, Engagement
from rules.wages import ORDINARY

Account = Employer | Engagement


def key_of(account: Account) -> str:
    """A person's id, which outlasts any one engagement. Their fields in a form end in it."""
    return (account.id if isinstance(account, Employer) else account.retainer_id).hex


def name_of(account: Account) -> str:
    return account.name if isinstance(account, Employer) else account.retainer.name


@dataclass(frozen=True)
class ReportedPerson:
    """What the report says of one character or retainer."""

    account: Account
    went: bool = True
    share: Fraction = Fraction(1)
    died_on: int | None = None
    to_kin: bool = False
    bonus: int = 0
    merits: Sequence[str] = ()
    revived: bool = False
    """Whether the GM has struck out a death that is on record."""
    check_dice: Sequence[int] | None = None
    hit_dice: Sequence[int] | None = None
    how: str = ""
    """How they died. If it is empty, what is on record stands."""

    @cached_property
    def key(self) -> str:
        return key_of(self.account)

    @property
    def name(self) -> str:
        return name_of(self.account)

    @property
    def employer(self) -> Employer:
        return self.account if isinstance(self.account, Employer) else self.account.employer

    @property
    def came_back(self) -> bool:
        return self.went and self.died_on is None

    @property
    def takes_share(self) -> bool:
        return self.came_back or (self.went and self.to_kin)


class Valuable(NamedTuple):
    """A piece of treasure. `taker` is the key of whoever keeps it, or empty if it is sold.

    What the party keeps is held back from the shares. A magic item may have no `worth`.
    """

    name: str
    worth: int
    taker: str = ""


@dataclass(frozen=True)
class ExpeditionReport:
    """The whole report.

    `engagements` has every running one, since wages run at home too. `id` is for a new expedition.
    """

    name: str
    began: int
    days: int
    people: Sequence[ReportedPerson]
    engagements: Sequence[Engagement]
    coins: int = 0
    whole_coins: Mapping[str, int] | None = None
    """The coins by kind, if they are split without making change."""
    valuables: Sequence[Valuable] = ()
    held_back: int = 0
    xp_options: Mapping[str, Any] = field(default_factory=dict)
    hazard: int = ORDINARY
    pay: bool = True
    reward: bool = True
    checks: bool = True
    modifier: int = 0
    id: UUID | None = None

    @property
    def ended(self) -> int:
        return self.began + self.days

    @property
    def loot(self) -> int:
        return self.coins + sum(valuable.worth for valuable in self.valuables)
