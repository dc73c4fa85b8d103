"""The roster's sidebar: open rulings, and the last few acts."""

from typing import Any

from campaigns.journal import entries
from campaigns.models import Campaign, Membership
from retainers.actions import joining
from retainers.display import open_expeditions, rulings

RULINGS = 4
ACTS = 3
ROLLS = 4


def recent_acts(campaign: Campaign) -> list[entries.JournalEntry]:
    return entries.recent(campaign, ACTS, ROLLS)


def latest_rulings(campaign: Campaign) -> dict[str, Any]:
    questions = rulings.ruling_cards(campaign, RULINGS + 1)
    return {"questions": questions[:RULINGS], "more_questions": len(questions) > RULINGS}


def sidebar(member: Membership) -> dict[str, Any]:
    return latest_rulings(member.campaign) | {
        "applicants": [each for each in joining.applicants(member.campaign) if each.is_waiting],
        "out": open_expeditions.out_now(member.campaign),
        "entries": recent_acts(member.campaign),
    }
