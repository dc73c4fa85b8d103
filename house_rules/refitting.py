"""Bringing those who are in play into line with rules that have just changed."""

from campaigns.acts import Draft
from house_rules import consequences
from retainers.actions import rulings, scores
from retainers.models import Employer, Engagement, Retainer
from rules.system import System


def refit(act: Draft, old: System, stretch: bool) -> None:
    _refit_bases(act, old, stretch)
    if consequences.reaches_sheets(old, act.system):
        for employer in map(act.own, Employer.of(act.campaign)):
            sheet = consequences.refitted(employer.sheet, act.system.sheets.employer_fields)
            act.change(employer, sheet=sheet)
        for retainer in map(act.own, Retainer.of(act.campaign)):
            _refit_retainer(act, retainer, old, stretch)
    rulings.review_rules(act, old.coinage)


def _refit_retainer(act: Draft, retainer: Retainer, old: System, stretch: bool) -> None:
    new = act.system
    act.change(
        retainer,
        sheet=consequences.refitted(retainer.sheet, new.sheets.retainer_fields),
        starts=consequences.rescored(retainer.starts, old, new, stretch),
    )
    if retainer.scores:
        for key in list(new.scores.tracks_for(retainer.kind))[:1]:
            ranges = old.scores.tracks[key], new.scores.tracks[key]
            act.change(
                retainer, trail=[consequences.moved(n, *ranges, stretch) for n in retainer.trail]
            )
        scores.rescale(act, retainer, consequences.rescored(retainer.scores, old, new, stretch))


def _refit_bases(act: Draft, old: System, stretch: bool) -> None:
    """Otherwise the next change of leader or CHA would propose the change of rules as a shift."""
    new = act.system
    for engagement in map(act.own, Engagement.of(act.campaign).select_related("leader")):
        leader = engagement.leader.sheet
        if engagement.basis == old.scores.starting_scores(leader):
            basis = new.scores.starting_scores(leader)
        else:
            basis = consequences.rescored(engagement.basis, old, new, stretch)
        act.change(engagement, basis=basis)
