"""Updating existing sheets and scores after a change of rules."""

from campaigns.acts import Draft
from house_rules import consequences
from house_rules.score_changes import ScoreChanges
from retainers.actions import rulings
from retainers.models import Employer, Retainer
from rules.system import System


def update_for_new_rules(act: Draft, old: System, stretch: bool) -> None:
    if consequences.affects_sheets(old, act.system):
        for employer in map(act.own, Employer.of(act.campaign)):
            sheet = consequences.with_valid_choices(
                employer.sheet, act.system.sheets.employer_fields
            )
            act.change(employer, sheet=sheet)
        for retainer in map(act.own, Retainer.of(act.campaign)):
            sheet = consequences.with_valid_choices(
                retainer.sheet, act.system.sheets.retainer_fields
            )
            act.change(retainer, sheet=sheet)
    ScoreChanges(act.campaign, old, act.system, stretch).apply(act)
    rulings.review_rules(act, old.coinage)
