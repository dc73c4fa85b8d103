"""Updating existing sheets and scores after a change of rules."""

from campaigns.acts import Draft
from house_rules import consequences
from retainers.actions import rulings, scores
from retainers.models import Employer, Engagement, Retainer
from rules.system import System


def update_for_new_rules(act: Draft, old: System, stretch: bool) -> None:
    _update_bases(act, old, stretch)
    if consequences.affects_sheets(old, act.system):
        for employer in map(act.own, Employer.of(act.campaign)):
            sheet = consequences.with_valid_choices(
                employer.sheet, act.system.sheets.employer_fields
            )
            act.change(employer, sheet=sheet)
        for retainer in map(act.own, Retainer.of(act.campaign)):
            _update_retainer(act, retainer, old, stretch)
    rulings.review_rules(act, old.coinage)


def _update_retainer(act: Draft, retainer: Retainer, old: System, stretch: bool) -> None:
    new = act.system
    act.change(
        retainer,
        sheet=consequences.with_valid_choices(retainer.sheet, new.sheets.retainer_fields),
        starts=consequences.rescaled_scores(retainer.starts, old, new, stretch),
    )
    if retainer.scores:
        for key in list(new.scores.tracks_for(retainer.kind))[:1]:
            ranges = old.scores.tracks[key], new.scores.tracks[key]
            act.change(
                retainer,
                trail=[consequences.rescaled_score(n, *ranges, stretch) for n in retainer.trail],
            )
        scores.rescale(
            act, retainer, consequences.rescaled_scores(retainer.scores, old, new, stretch)
        )


def _update_bases(act: Draft, old: System, stretch: bool) -> None:
    """Otherwise the next change of leader or CHA would propose the change of rules as a shift."""
    new = act.system
    for engagement in map(act.own, Engagement.of(act.campaign).select_related("leader")):
        leader = engagement.leader.sheet
        if engagement.basis == old.scores.starting_scores(leader):
            basis = new.scores.starting_scores(leader)
        else:
            basis = consequences.rescaled_scores(engagement.basis, old, new, stretch)
        act.change(engagement, basis=basis)
