"""What stands beside the roster: open rulings, and the last few acts."""

from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from campaigns.journal import entries
from campaigns.models import Act, Campaign
from retainers.rulings import listing

RULINGS = 4
ACTS = 3
ROLLS = 4


def recent_acts(campaign: Campaign) -> SafeString:
    found = entries.for_gm(campaign, Act.of(campaign)[:ACTS], ROLLS)
    return render_to_string("journal/recent.html", {"entries": found})


def sidebar(campaign: Campaign) -> dict[str, Any]:
    questions = listing.questions(campaign, listing.open_rulings(campaign)[: RULINGS + 1])
    return {
        "questions": questions[:RULINGS],
        "more_questions": len(questions) > RULINGS,
        "recent": recent_acts(campaign),
    }
