"""The expedition that a player's people are on, for the line of status. It reads public fields."""

from collections.abc import Collection
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Q

from campaigns.models import Campaign
from retainers.models import Expedition, Participant, Retainer
from rules import marching
from rules.wording import pluralize

_IS_PRESENT = Q(employer__fate="", employer__away=False) | Q(
    retainer__status=Retainer.Status.SERVING, retainer__absence=""
)


class Whereabouts(NamedTuple):
    expedition: Any
    present: set[str]
    """The ids of all who are with it, in hex."""

    @property
    def light(self) -> str:
        """How long the best light will last, or nothing if none is lit."""
        burning = [left for bearer, _, left, _ in self.expedition.lights if bearer in self.present]
        return f"{pluralize(max(burning), 'turn')} of light" if burning else ""

    def lights_of(self, person: Any) -> list[str]:
        theirs = (each for each in self.expedition.lights if each[0] == person.id.hex)
        return [f"{name}, {pluralize(left, 'turn')}" for _, name, left, _ in theirs]

    def rank_of(self, retainer: Any) -> str:
        if (key := retainer.id.hex) not in self.present:
            return ""
        order = marching.arranged(self.expedition.marching, {key: retainer.kind})
        return next(f"{row} rank" for row, keys in order.items() if keys)


def of(campaign: Campaign, people: Collection[UUID]) -> Whereabouts | None:
    """The latest expedition under way that has any of these characters or retainers."""
    out = Participant.of(campaign).out()
    theirs = out.filter(Q(employer__in=people) | Q(retainer__in=people)).values("expedition")
    columns = ("id", "name", "turn", "lights", "marching")
    if not (expedition := Expedition.of(campaign).filter(id__in=theirs).public(*columns).last()):
        return None
    present = out.filter(_IS_PRESENT, expedition=expedition.id).public("employer_id", "retainer_id")
    return Whereabouts(expedition, {(employer or retainer).hex for employer, retainer in present})
