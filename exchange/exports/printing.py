"""Retainer cards and the party sheet. A player's version is built from public fields alone."""

from itertools import groupby
from typing import Any, NamedTuple

from django.db.models import Q

from campaigns.models import Campaign
from exchange.exports import people
from retainers.actions.slots import Slots
from retainers.display.items import load_of
from retainers.display.player_pages import RetainerCard, card
from retainers.display.roster import summary
from retainers.models import Employer
from rules.capabilities.equipment import Load

ROWS_AT_EACH_SIZE = {"roomy": 24, "close-set": 42, "tight": 76}
"""How many rows fit one side of A4 or Letter at each size of type."""


class PrintedCard(NamedTuple):
    """One retainer's card, for printing."""

    card: RetainerCard
    person: people.ExportedPerson
    scores: str
    load: Load | None


def cards(campaign: Campaign, whose: Q, with_secrets: bool) -> list[PrintedCard]:
    serving = people.people(campaign, whose & people.SERVING, with_secrets)
    return [
        PrintedCard(
            card(campaign.system, each.retainer, each.engagement),
            each,
            _scores(campaign, each),
            load_of(campaign.system, each.retainer, each.items),
        )
        for each in people.by_employer(campaign, serving)
    ]


def _scores(campaign: Campaign, person: people.ExportedPerson) -> str:
    if not person.secrets:
        return str(person.retainer.shown_score)
    return " · ".join(
        f"{track.label} {track.show(person.secrets.scores[key])}"
        for key, track in campaign.system.scores.tracks_for(person.retainer.kind).items()
        if person.secrets.makes_checks
    )


def party(campaign: Campaign, with_secrets: bool) -> dict[str, Any]:
    everyone = cards(campaign, Q(), with_secrets)
    served = {
        employer: list(theirs)
        for employer, theirs in groupby(everyone, lambda each: each.card.engagement.employer_id)
    }
    slots = Slots(campaign)
    retinues = [
        (employer, summary(campaign.system, employer, slots.filled(employer)), theirs)
        for employer in Employer.of(campaign).party_last().public()
        if (theirs := served.get(employer.id, [])) or not employer.fate
    ]
    rows = len(everyone) + len(retinues)
    size = next((name for name, most in ROWS_AT_EACH_SIZE.items() if rows <= most), "tight")
    return {"retinues": retinues, "size": size}
