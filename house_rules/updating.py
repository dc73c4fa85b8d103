"""Updating existing sheets, scores and rulings after a change of rules."""

from campaigns.acts import Draft
from house_rules.score_changes import ScoreChanges
from house_rules.sheet_changes import SheetChanges
from retainers.actions import rulings
from rules.system import System


def update_for_new_rules(act: Draft, old: System, stretch: bool) -> None:
    SheetChanges(act.campaign, old, act.system).apply(act)
    ScoreChanges(act.campaign, old, act.system, stretch).apply(act)
    rulings.review_rules(act, old.coinage)
