"""Who is on an expedition, and what they hold. It reads only public fields."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any
from uuid import UUID

from campaigns.models import Membership
from retainers.display.person_cards import PersonCard, person_cards
from retainers.models import Employer, Engagement, Item, Participant
from retainers.models.items import carrier_of, stack_of
from rules import marching
from rules.capabilities.equipment import Load
from rules.items import Stack


@dataclass
class Marcher:
    """A character, or a retainer with their `card`. `person` is their public fields."""

    person: Any
    card: PersonCard | None
    note: str
    absence: str
    """Why they are not with the others, if they are not."""
    stacks: list[Stack]
    load: Load | None

    @property
    def key(self) -> str:
        return str(self.person.id.hex)

    @property
    def kind(self) -> str:
        return self.person.kind if self.card else ""

    @property
    def movement(self) -> int | None:
        """A character's is known only if it was typed, or if their gear is listed."""
        if not self.card and (self.person.movement is not None or not self.stacks):
            typed: int | None = self.person.movement
            return typed
        return self.load.movement if self.load else None


class RollCall:
    """`expedition` is one's public fields. With `only`, it is of those retainers alone."""

    def __init__(self, member: Membership, expedition: Any, only: set[UUID] | None = None) -> None:
        self.member, self.campaign, self.expedition = member, member.campaign, expedition
        self.equipment = self.campaign.system.equipment
        went = Participant.objects.filter(expedition=expedition.id, went=True)
        self._went = went if only is None else went.filter(retainer__in=only)
        self.employers = {
            each.id: each for each in Employer.of(self.campaign).party_last().public()
        }
        self.common = list(self.employers.values())[-1]

    @cached_property
    def characters(self) -> list[Marcher]:
        went = set(self._went.exclude(employer=None).values_list("employer", flat=True))
        found = []
        for each in (each for each in self.employers.values() if each.id in went):
            stacks = [stack_of(self.equipment, row) for row in self._held[each.id]]
            title = self.campaign.system.sheets.employer_profile(each.sheet).title
            load = self.equipment.load(carrier_of(each), stacks) if stacks else None
            absence = each.fate or ("away" if each.away else "")
            found.append(Marcher(each, None, title, absence, stacks, load))
        return found

    @cached_property
    def retainers(self) -> list[Marcher]:
        latest = self._went.values("retainer__engagement")
        served = list(Engagement.of(self.campaign).filter(id__in=latest).public())
        return [self._marcher(card) for card in person_cards(self.member, served).values()]

    def _marcher(self, card: PersonCard) -> Marcher:
        served, retainer = card.engagement, card.retainer
        employer = self.employers[served.employer_id]
        note = "with the party" if employer.is_party else f"with {employer.name}"
        leave = retainer.status if retainer.status == "on leave" else ""
        absence = served.ending or leave or retainer.absence or ("away" if employer.away else "")
        return Marcher(retainer, card, note, absence, card.stacks, card.load)

    @cached_property
    def everyone(self) -> dict[str, Marcher]:
        return {each.key: each for each in (*self.characters, *self.retainers)}

    @cached_property
    def present(self) -> list[Marcher]:
        return [each for each in self.everyone.values() if not each.absence]

    def rows(self) -> list[tuple[str, list[Marcher]]]:
        kinds = {key: self.everyone[key].kind for key in self._in_order_of_going()}
        order = marching.arranged(self.expedition.marching, kinds)
        here = {each.key: each for each in self.present}
        return [(row, [here[key] for key in keys if key in here]) for row, keys in order.items()]

    def _in_order_of_going(self) -> list[str]:
        pairs = self._went.order_by("rank").values_list("employer", "retainer")
        keys = ((employer or retainer).hex for employer, retainer in pairs)
        return [key for key in keys if key in self.everyone]

    @cached_property
    def _held(self) -> dict[UUID, list[Any]]:
        return Item.of(self.campaign).public_by_holder(self.employers)

    @cached_property
    def packed(self) -> list[Stack]:
        """All that those who are present have, with what the party holds in common."""
        common = (stack_of(self.equipment, row) for row in self._held[self.common.id])
        return [*(stack for each in self.present for stack in each.stacks), *common]
