"""Who fills whose slots, and the game's limits on following someone."""

from collections import Counter
from collections.abc import Iterator, Sequence
from uuid import UUID

from campaigns.acts import Draft
from campaigns.models import Campaign
from retainers.models import Employer, Engagement, Retainer
from rules.system import System


class Slots:
    """How many slots each leader has filled."""

    def __init__(self, campaign: Campaign) -> None:
        in_slots = Engagement.of(campaign).running().filter(retainer__fills_slot=True)
        self.system = campaign.system
        self._leaders: dict[UUID, UUID] = dict(in_slots.values_list("retainer", "leader"))
        self._counts = Counter(self._leaders.values())

    @staticmethod
    def of(act: Draft) -> "Slots":
        """As they stand within an act, with those that it has seated so far."""
        return act.keep(_load)

    def seat(self, retainer: Retainer, leader: Employer) -> None:
        if former := self._leaders.pop(retainer.id, None):
            self._counts[former] -= 1
        if retainer.fills_slot:
            self._leaders[retainer.id] = leader.id
            self._counts[leader.id] += 1

    def filled(self, leader: Employer, besides: Retainer | None = None) -> int:
        return self._counts[leader.id] - bool(
            besides and self._leaders.get(besides.id) == leader.id
        )

    def first_with_room(self, characters: Sequence[Employer]) -> Employer | None:
        """Who leads a hire of the party's, unless the GM says. With no room anywhere, the first."""
        for character in characters:
            capacity = self.system.leadership.capacity(character.sheet)
            if capacity is None or self.filled(character) < capacity:
                return character
        return next(iter(characters), None)

    def objections(self, retainer: Retainer, leader: Employer) -> Iterator[str]:
        """The game's limits that this retainer would break by following this leader."""
        if not retainer.fills_slot or leader.is_party:
            return
        if objection := self.system.leadership.objection(leader.sheet, retainer.sheet):
            yield objection
        capacity, filled = (
            self.system.leadership.capacity(leader.sheet),
            self.filled(leader, retainer),
        )
        if capacity is not None and filled >= capacity:
            yield no_slot_message(self.system, leader, filled, capacity)


def no_slot_message(
    system: System, leader: Employer, filled: int, capacity: int, coming: int = 1
) -> str:
    if coming > 1 and filled < capacity:
        full = f"{leader} has no free slot for {filled + coming - capacity} of those {coming}"
    else:
        full = f"{leader} has no free slot"
    rule = f" Their {system.companies.capacity_label} is {capacity}." if system.companies else ""
    return f"{full}: {filled} of {capacity} are filled.{rule}"


def _load(act: Draft) -> Slots:
    return Slots(act.campaign)
