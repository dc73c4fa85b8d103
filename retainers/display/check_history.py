"""A retainer's rolls of the checks that belong to no score."""

from typing import Any, NamedTuple

from campaigns.journal.entries import dated
from campaigns.models import Campaign
from retainers.display.score_history import PAGE
from retainers.models import Retainer, ScoreEvent


class CheckLine(NamedTuple):
    """One roll."""

    date: str
    reason: str
    working: dict[str, Any] | None


class CheckHistory(NamedTuple):
    """A page of rolls, the latest first."""

    lines: list[CheckLine]
    has_older: bool


def check_history(campaign: Campaign, retainer: Retainer, page: int) -> CheckHistory | None:
    """None for one who makes no such check, and never has."""
    scores = campaign.system.scores
    rolls = ScoreEvent.objects.of_score(retainer.id, ScoreEvent.NO_SCORE)
    listed = rolls.values_list("day", "reason", "roll__working")[
        (page - 1) * PAGE : page * PAGE + 1
    ]
    lines = [CheckLine(dated(campaign, day), reason, working) for day, reason, working in listed]
    makes_one = any(not check.track for check in scores.checks_for(retainer.kind))
    if lines or (makes_one and retainer.makes_checks and retainer.in_service):
        return CheckHistory(lines[:PAGE], len(lines) > PAGE)
    return None
