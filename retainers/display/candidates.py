"""Candidates as the hiring page and the players' pages show them, from public fields."""

from typing import Any, NamedTuple

from campaigns.models import Campaign
from retainers.models.retainers import terms_from_json
from rules.capabilities.sheets import Profile


class CandidateCard(NamedTuple):
    """One candidate, formatted for display."""

    candidate: Any
    profile: Profile
    abilities: str
    asks: str


def candidate_card(campaign: Campaign, candidate: Any) -> CandidateCard:
    system = campaign.system
    profile = system.sheets.retainer_profile(candidate.sheet, candidate.kind)
    tables = system.sheets.retainer_tables(candidate.sheet, candidate.kind)
    pairs = (pair for table in tables if table.heading != "Saves" for pair in table.pairs)
    scores = " · ".join(map(" ".join, pairs))
    return CandidateCard(
        candidate, profile, scores, terms_from_json(candidate.asks).describe(system.coinage)
    )
