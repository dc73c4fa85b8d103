"""Expeditions in a list: their dates, and the cards of those that are out."""

from collections.abc import Iterable
from typing import Any, NamedTuple
from uuid import UUID

from django.utils.safestring import SafeString

from campaigns.models import Campaign, Membership
from campaigns.web.fragments import fragment
from retainers.models import Expedition
from rules.system import System


def dated(campaign: Campaign, expeditions: Iterable[Any]) -> list[tuple[Any, str]]:
    """Each of these public rows, with its dates."""
    date = campaign.calendar.date
    return [
        (
            each,
            f"since {date(each.began)}"
            if each.ended is None
            else f"{date(each.began)} to {date(each.ended)}",
        )
        for each in expeditions
    ]


def out_now(campaign: Campaign) -> list[tuple[Any, str]]:
    under_way = Expedition.of(campaign).under_way()
    return dated(campaign, under_way.public("id", "name", "began", "ended"))


class ExpeditionCard(NamedTuple):
    """What the card of an open expedition depends on. `query` goes on the link to its recap."""

    system: System
    campaign: UUID
    for_gm: bool
    query: str
    id: UUID
    name: str
    dates: str


def cards(member: Membership) -> list[SafeString]:
    campaign = member.campaign
    about = (campaign.system, campaign.id, member.is_gm, member.as_player)
    return [
        fragment("expeditions/out.html", ExpeditionCard(*about, each.id, each.name, dates))
        for each, dates in out_now(campaign)
    ]
