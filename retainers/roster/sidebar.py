"""What stands beside the roster: open rulings, and the last few acts."""

from typing import Any

from campaigns.journal import entries
from campaigns.models import Campaign
from retainers.expeditions.recap import out_now
from retainers.rulings import listing

RULINGS = 4
ACTS = 3
ROLLS = 4


def recent_acts(campaign: Campaign) -> list[entries.Entry]:
    return entries.recent(campaign, ACTS, ROLLS)


def sidebar(campaign: Campaign) -> dict[str, Any]:
    questions = listing.questions(campaign, RULINGS + 1)
    return {
        "questions": questions[:RULINGS],
        "more_questions": len(questions) > RULINGS,
        "out": out_now(campaign),
        "entries": recent_acts(campaign),
    }
