"""Candidates as the hiring page and the players' pages show them, from public fields."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from campaigns.models import Campaign
from retainers.display.items import gear_texts
from retainers.models.retainers import terms_from_json
from rules.capabilities.recruiting import Search
from rules.capabilities.sheets import Profile
from rules.system import System


class CandidateCard(NamedTuple):
    """One candidate, formatted for display."""

    candidate: Any
    profile: Profile
    abilities: str
    gear: str
    asks: str
    arrives: int | None
    """The day, for one who has not come yet."""


class WayToSearch(NamedTuple):
    """A source's button. One that `is_quick` looks for anyone with a click."""

    key: str
    label: str
    is_quick: bool
    choices: int


def ways_to_search(system: System, size: str) -> Iterator[WayToSearch]:
    """A button that may spend money with one click says so."""
    for key, source in system.recruiting.sources.items():
        jobs, label = system.recruiting.jobs_at(key, size), source.label
        if is_quick := source.is_quick and "" in jobs:
            plan = system.recruiting.plan(Search(key, size))
            if plan.save and (price := plan.price(system.coinage)):
                label += f" ({plan.save.label} save or {price})"
        if jobs:
            yield WayToSearch(key, label, is_quick, len(jobs))


def candidate_cards(
    campaign: Campaign, candidates: Iterable[Any], *, for_gm: bool
) -> list[CandidateCard]:
    candidates = list(candidates)
    gear = gear_texts(campaign, candidates, for_gm=for_gm)
    return [_card(campaign, each, gear[each.id]) for each in candidates]


def _card(campaign: Campaign, candidate: Any, gear: str) -> CandidateCard:
    system = campaign.system
    profile = system.sheets.retainer_profile(candidate.sheet, candidate.kind)
    tables = system.sheets.retainer_tables(candidate.sheet, candidate.kind)
    pairs = (pair for table in tables if table.heading != "Saves" for pair in table.pairs)
    scores = " · ".join(map(" ".join, pairs))
    asks = terms_from_json(candidate.asks).describe(system.coinage)
    arrives = candidate.arrives if (candidate.arrives or 0) > campaign.today else None
    return CandidateCard(candidate, profile, scores, gear, asks, arrives)
