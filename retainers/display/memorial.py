"""The roll of the fallen, retainers and characters together, from public fields alone."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple
from uuid import UUID

from django.db.models import Q

from campaigns.journal.entries import dated
from campaigns.models import Campaign, Membership
from retainers.display.former import former_retainers
from retainers.display.player_pages import played_by
from retainers.models import Employer, Engagement, Expedition, Participant


class Fallen(NamedTuple):
    """One of the dead. `masters` are the employers whose players may write their epitaph."""

    id: UUID
    name: str
    arms: int
    is_character: bool
    title: str
    served: str
    day: int
    date: str
    ending: str
    how: str
    epitaph: str
    masters: tuple[UUID, ...]
    expeditions: tuple[str, ...] = ()


def fallen(campaign: Campaign, start: int, stop: int) -> list[Fallen]:
    """The latest first."""
    everyone = [*_characters(campaign), *_retainers(campaign, stop)]
    found = sorted(everyone, key=lambda each: -each.day)[start:stop]
    trips = _expeditions(campaign, [each.id for each in found])
    return [each._replace(expeditions=tuple(trips[each.id])) for each in found]


def may_remember(member: Membership, people: list[Fallen]) -> set[UUID]:
    """The ids of those whose epitaphs this member may write."""
    played = set() if member.is_gm or member.looking_at else set(played_by(member))
    return {each.id for each in people if member.is_gm or played.intersection(each.masters)}


def _retainers(campaign: Campaign, most: int) -> Iterator[Fallen]:
    for each in former_retainers(campaign, True, 0, most):
        last: Engagement = each.last_spell
        assert last.ended is not None
        yield Fallen(
            id=each.id,
            name=each.name,
            arms=each.arms,
            is_character=False,
            title=each.title,
            served=each.served,
            day=last.ended,
            date=dated(campaign, last.ended),
            ending=last.ending,
            how=last.ending_note,
            epitaph=last.epitaph,
            masters=(last.employer_id, last.leader_id),
        )


def _characters(campaign: Campaign) -> Iterator[Fallen]:
    for each in Employer.of(campaign).filter(fate="died").public():
        yield Fallen(
            id=each.id,
            name=each.name,
            arms=each.arms,
            is_character=True,
            title=campaign.system.sheets.employer_profile(each.sheet).title,
            served="",
            day=each.fate_day,
            date=dated(campaign, each.fate_day),
            ending=each.fate,
            how=each.fate_note,
            epitaph=each.epitaph,
            masters=(each.id,),
        )


def _expeditions(campaign: Campaign, people: list[UUID]) -> dict[UUID, list[str]]:
    went = Participant.of(campaign).filter(Q(retainer__in=people) | Q(employer__in=people))
    trips = Expedition.of(campaign).filter(id__in=went.values("expedition"))
    names = dict(trips.public("id", "name"))
    found = defaultdict(list)
    for each in went.filter(went=True).public("expedition_id", "employer_id", "retainer_id"):
        found[each.employer_id or each.retainer_id].append(names[each.expedition_id])
    return found
