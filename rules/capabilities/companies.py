"""The interface for games in which each character commands their retainers as one company.

Everything about a company is public. The rules lay out a board, whose buttons give orders.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple

from rules.effects import Effect
from rules.field_specs import FieldSpec, Sheet


class CompanyMember(NamedTuple):
    """A retainer in a company."""

    key: str
    name: str
    sheet: Sheet
    hp: int


class Company(NamedTuple):
    """A character and their retainers, as the rules see them.

    `state` is the JSON that the rules last stored. `allies` are names by key. `absent` are members
    who are elsewhere, each with the reason.
    """

    name: str
    sheet: Sheet
    state: Mapping[str, Any]
    members: tuple[CompanyMember, ...]
    allies: Mapping[str, str]
    allied_states: tuple[Mapping[str, Any], ...] = ()
    absent: tuple[tuple[CompanyMember, str], ...] = ()


class OrderCall(NamedTuple):
    """The input of an order. `about` comes from the button: a member's key, or a group's."""

    company: Company
    about: str
    options: Sheet
    rng: Random


@dataclass
class OrderOutcome:
    """The changes that an order makes. The mappings are by member."""

    lines: list[str]
    state: dict[str, Any] | None = None
    sheet: Sheet | None = None
    effects: list[tuple[str, Effect]] = field(default_factory=list)
    names: dict[str, str] = field(default_factory=dict)
    fielded: dict[str, bool] = field(default_factory=dict)
    transfers: dict[str, str] = field(default_factory=dict)
    recruit: tuple[str, Sheet, bool] | None = None
    """A name, a sheet, and whether they are fielded."""
    objections: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Order:
    """Something that a company can be told to do, with the fields of its form."""

    label: str
    make: Callable[[OrderCall], OrderOutcome]
    field_specs: Callable[[Company, str], tuple[FieldSpec, ...]] = lambda company, about: ()
    gm_only: bool = False


class OrderButton(NamedTuple):
    """A button on the board. It opens the order's form, unless it is `at_once`."""

    order: str
    label: str
    about: str = ""
    at_once: bool = False
    primary: bool = False


class MemberCard(NamedTuple):
    """One member, as the board shows them."""

    key: str
    name: str
    title: str
    hp: str
    line: str
    tags: tuple[str, ...]
    notes: tuple[str, ...]
    commands: tuple[OrderButton, ...]
    other_commands: tuple[OrderButton, ...]


class PoolDie(NamedTuple):
    """One die in a group's pool. `face` is 0 until it is rolled."""

    owner: str
    hits_on: str
    face: int = 0
    hit: bool = False


class BoardGroup(NamedTuple):
    """Members who roll together, with their dice before or after the roll."""

    title: str
    tags: tuple[str, ...]
    dice: tuple[PoolDie, ...]
    headline: str
    lines: tuple[str, ...]
    commands: tuple[OrderButton, ...]
    cards: tuple[MemberCard, ...]


class Board(NamedTuple):
    """Everything that a company's page shows."""

    status: str
    commands: tuple[OrderButton, ...]
    groups: tuple[BoardGroup, ...]
    other_commands: tuple[OrderButton, ...]
    caveat: str
    fielded: int


class CompanyRules(ABC):
    """Offered by a game that has companies."""

    orders: Mapping[str, Order]
    players_command: bool
    """Whether players may give orders to their own companies."""
    capacity_label: str
    pool_reads: tuple[str, ...]
    """The fields of a leader's sheet that their pool depends on."""

    @abstractmethod
    def belongs(self, sheet: Sheet, fills_slot: bool) -> bool:
        """Whether a retainer is one of the company, and not a mere follower of it."""

    @abstractmethod
    def objections_to_recruiting(self, state: Mapping[str, Any]) -> list[str]:
        """Why nobody new can join a company in this state."""

    @abstractmethod
    def after_transfer(
        self, key: str, state: Mapping[str, Any], former: Mapping[str, Any]
    ) -> Mapping[str, Any]:
        """A company's state once this member has come to it, from one in the `former` state."""

    @abstractmethod
    def check_state(self, state: Mapping[str, Any]) -> None:
        """Raises a `ValueError` unless it is one that these rules could have asked to keep."""

    @abstractmethod
    def board(self, company: Company) -> Board: ...

    @abstractmethod
    def read_member(self, line: str) -> Sheet:
        """A member's sheet, from a line typed into the calculator."""

    @abstractmethod
    def try_pool(
        self, leader: Sheet, members: Sequence[Sheet], rng: Random, typed: Sequence[int] | None
    ) -> dict[str, Any]:
        """One roll of a company that is in no campaign, as the calculator's answer."""
