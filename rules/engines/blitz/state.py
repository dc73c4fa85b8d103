"""The state of a Company: its members, its detachments and its current fight."""

from typing import Any, Self

from pydantic import BaseModel, Field, model_validator

from rules.capabilities.companies import Company, CompanyMember, OrderOutcome
from rules.engines.blitz.book import BlitzBook
from rules.engines.blitz.soldiers import Soldier
from rules.refusal import Refusal

CHARACTER, BREW = "character", "brew"
"""Keys for the dice that are no Retainer's."""


class RolledDie(BaseModel):
    """One die of a Pool, with its owner and its face."""

    key: str
    owner: str
    hits_on: int
    face: int = 0

    @property
    def hit(self) -> bool:
        return self.face >= self.hits_on


class PoolRoll(BaseModel):
    """One roll of a detachment's Pool. `report` is what its hits did, once they are assigned."""

    detachment: int
    dice: list[RolledDie]
    report: list[str] | None = None

    @property
    def waiting(self) -> int:
        """How many hits are still to assign."""
        return sum(die.hit for die in self.dice) if self.report is None else 0


class Fight(BaseModel):
    """The state of a fight in progress.

    `guard` and `hidden` last until their holder's next turn in a later round. `fresh` is the Guard
    that was given in this round. A stored fight may have `since` in its place, which is the round
    in which each holder last gained any.
    """

    round: int = 1
    enemies: list[str] = Field(default_factory=list)
    used: list[str] = Field(default_factory=list)
    guard: dict[str, int] = Field(default_factory=dict)
    fresh: dict[str, int] = Field(default_factory=dict)
    since: dict[str, int] = Field(default_factory=dict, exclude=True)
    hidden: list[str] = Field(default_factory=list)
    acted: list[str] = Field(default_factory=list)
    marked: list[str] = Field(default_factory=list)
    flanked: bool = False
    hits_on_the_character: int = 0

    @model_validator(mode="after")
    def _read_since(self) -> Self:
        self.fresh |= {key: n for key, n in self.guard.items() if self.since.get(key) == self.round}
        return self

    def bank(self, key: str, stops: int) -> None:
        self.guard[key] = self.guard.get(key, 0) + stops
        self.fresh[key] = self.fresh.get(key, 0) + stops

    def lapse(self, key: str) -> bool:
        """End what they have from an earlier round. Returns whether any Guard went unused."""
        self.hidden = [each for each in self.hidden if each != key]
        held = self.guard.pop(key, 0)
        if kept := min(held, self.fresh.get(key, 0)):
            self.guard[key] = kept
        return held > kept

    def knows(self, key: str) -> bool:
        """Whether a Retainer has spent or holds anything in this fight."""
        users = (each.partition(":")[0] for each in self.used)
        return key in {*self.acted, *self.guard, *self.hidden, *users}

    def take_in(self, key: str, former: "Fight") -> None:
        """A Retainer from another Company's fight brings what they have spent, and hold, in it."""
        spent = (each for each in former.used if each.startswith(f"{key}:"))
        self.used += [each for each in spent if each not in self.used]
        if key in former.acted and key not in self.acted:
            self.acted.append(key)
        self.hidden = [each for each in self.hidden if each != key]
        if key in former.hidden:
            self.hidden.append(key)
        for here, there in ((self.guard, former.guard), (self.fresh, former.fresh)):
            here.pop(key, None)
            if key in there:
                here[key] = there[key]


class CompanyState(BaseModel):
    """What is stored for a Company. Detachment 0 is the Character's, and has anyone not listed."""

    downtime: bool = True
    fight: Fight | None = None
    rolls: list[PoolRoll] = Field(default_factory=list)
    brews: int = 0
    fallen: bool = False
    controls: str = ""
    detachments: dict[str, int] = Field(default_factory=dict)
    squares: dict[str, str] = Field(default_factory=dict)
    squire_with: int = 0
    squire_beside: str = ""
    playing: bool = True

    @property
    def waiting(self) -> int:
        """How many of this round's hits are still to assign."""
        return sum(roll.waiting for roll in self.rolls)

    def stored(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True)


class CompanyInPlay:
    """A Company with its book and its parsed state, which an order reads and changes."""

    def __init__(self, book: BlitzBook, company: Company) -> None:
        self.book, self.stored, self.sheet = book, company, company.sheet
        self.character_class = book.classes[company.sheet["class"]]
        self.state = CompanyState.model_validate(company.state)
        self.members = {member.key: member for member in company.members}
        self.soldiers = {member.key: Soldier(book, member.sheet) for member in company.members}
        self.fielded = [member for member in company.members if not member.sheet["reserve"]]
        self.everyone = [*company.members, *(member for member, _ in company.absent)]
        self.still_up = [member for member in self.fielded if member.hp > 0]

    def member(self, key: str) -> CompanyMember:
        if key not in self.members:
            raise Refusal("They are no longer in this Company.")
        return self.members[key]

    def on_the_field(self, key: str) -> CompanyMember:
        if (member := self.member(key)).sheet["reserve"]:
            raise Refusal(f"{member.name} is in the Reserve, and takes no part in a fight.")
        return member

    def on_their_feet(self, key: str) -> CompanyMember:
        if (member := self.on_the_field(key)) not in self.still_up:
            raise Refusal(f"{member.name} is at 0 Hit Points, and can do nothing until healed.")
        return member

    @property
    def slots_filled(self) -> int:
        """One who is away from the Company keeps their slot."""
        return sum(not member.sheet["reserve"] for member in self.everyone)

    @property
    def fight(self) -> Fight:
        if not self.state.fight:
            raise Refusal("That can only be done in a fight.")
        return self.state.fight

    def between_fights(self) -> None:
        if self.state.fight:
            raise Refusal("That can only be done between fights.")

    def detachment_of(self, key: str) -> int:
        return 0 if self.character_class.never_splits else self.state.detachments.get(key, 0)

    def detachments(self) -> dict[int, list[CompanyMember]]:
        split: dict[int, list[CompanyMember]] = {0: []}
        for member in self.fielded:
            split.setdefault(self.detachment_of(member.key), []).append(member)
        return dict(sorted(split.items()))

    def can_blitz(self, detachment: int) -> bool:
        if not detachment:
            return not self.state.fallen
        return detachment == self.state.squire_with

    def has(self, key: str, ability: str) -> bool:
        """Whether a Retainer has a once-a-fight pick or perk that is still unused."""
        soldier, fight = self.soldiers[key], self.state.fight
        owned = ability in soldier.picks or soldier.sheet["guild"] == ability
        return owned and not (fight and f"{key}:{ability}" in fight.used)

    def outcome(self, *lines: str, **more: Any) -> OrderOutcome:
        return OrderOutcome(list(lines), self.state.stored(), **more)
