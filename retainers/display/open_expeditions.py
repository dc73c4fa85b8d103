"""Expeditions in a list: their dates, and those that are out."""

from collections.abc import Iterable
from typing import Any

from campaigns.models import Campaign
from retainers.models import Expedition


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
    out = Expedition.of(campaign).under_way()
    return dated(campaign, out.public("id", "name", "began", "ended"))
