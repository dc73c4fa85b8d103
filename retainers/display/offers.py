"""What the hiring page tells the GM of offers that are open, and of what a place remembers."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple
from uuid import UUID

from campaigns.models import Campaign, Mark
from retainers.actions import open_offers, reputation
from retainers.models import Employer, Retainer
from rules.refusal import Refusal
from rules.wording import signed


class OnTheTable(NamedTuple):
    """An open offer in words, and what its button sends back to show that it is still the same."""

    words: str
    seen: str


def offers_on_the_table(
    campaign: Campaign, candidates: Sequence[Retainer], in_play: Sequence[Employer]
) -> dict[UUID, OnTheTable]:
    found = {}
    for candidate in candidates:
        with suppress(Refusal):
            offer = open_offers.open_offer_among(in_play, campaign.system, candidate)
            seen = open_offers.last_offer_seen(candidate)
            found[candidate.id] = OnTheTable(offer.describe(campaign.system), seen)
    return found


def reputation_here(campaign: Campaign, held: list[Mark], in_play: Sequence[Employer]) -> list[str]:
    """What counts against everyone, and then whatever more counts against each character."""
    common = reputation.offer_modifiers(campaign, held, None)
    lines = [f"{signed(value)} {label}" for label, value in common]
    named = {key for mark in held for key in mark.against}
    for leader in (each for each in in_play if each.id.hex in named):
        own = reputation.local_modifiers(campaign, held, leader)
        lines += [
            f"{signed(n)} {label} for {leader}" for label, n in own if (label, n) not in common
        ]
    return lines
