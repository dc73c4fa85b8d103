"""Actions on many retainers at once."""

from collections.abc import Mapping, Sequence
from typing import Any

from campaigns.acts import Draft, action
from campaigns.models import Act
from retainers.actions import arrivals, departures, factors, loyalty
from retainers.actions.engagements import Position
from retainers.actions.slots import Slots
from retainers.models import Employer, Engagement
from rules.checks import Check
from rules.factors import Picks
from rules.refusal import Refusal
from rules.wording import join_names, signed


def serving(chosen: Sequence[Engagement]) -> list[Engagement]:
    return [each for each in chosen if each.ended is None]


def _sum_up(
    act: Draft,
    chosen: Sequence[Engagement],
    done_to: Sequence[Engagement],
    what: str,
    secret: bool = False,
) -> None:
    """One alone needs no headline: their own line says it all."""
    if not done_to:
        raise Refusal("That would change nothing for any of them.")
    ids = {each.retainer_id for each in done_to}
    if skipped := [each.retainer.name for each in chosen if each.retainer_id not in ids]:
        act.tell_gm(f"It didn’t apply to {join_names(skipped)}.")
    if what and len(done_to) > 1:
        act.headline(f"{join_names([each.retainer.name for each in done_to])}{what}", secret=secret)


@action(Act.Kind.CHECK)
def run_check(act: Draft, chosen: Sequence[Engagement], check: Check, **how: Any) -> None:
    fit = [each for each in serving(chosen) if each.is_fit_to_check]
    able = [each for each in fit if loyalty.can_make(act.system, check, each)]
    _sum_up(act, chosen, able, "")
    loyalty.run_check(act, able, check, **how)


@action(Act.Kind.CHECK)
def shift(act: Draft, chosen: Sequence[Engagement], track: str, by: int, **why: Any) -> None:
    moved = [e for e in serving(chosen) if track in e.retainer.scores and e.retainer.makes_checks]
    for engagement in moved:
        loyalty.shift(act, engagement, track, by, **why)
    rule = act.system.scores.tracks[track]
    _sum_up(act, chosen, moved, f": {rule.label} {signed(by)}", secret=not rule.public)


@action(Act.Kind.CHECK)
def pick_factors(act: Draft, chosen: Sequence[Engagement], picks: Mapping[str, Picks]) -> None:
    _sum_up(act, chosen, factors.pick(act, serving(chosen), picks), "")


@action(Act.Kind.SERVICE)
def set_absence(act: Draft, chosen: Sequence[Engagement], how: str) -> None:
    changed = [each for each in serving(chosen) if bool(each.retainer.absence) != bool(how)]
    for engagement in changed:
        departures.set_absence(act, engagement, how)
    _sum_up(act, chosen, changed, f" {how or 'are back with the party'}")


@action(Act.Kind.SERVICE)
def dismiss(act: Draft, chosen: Sequence[Engagement], **how: Any) -> None:
    for engagement in (leaving := serving(chosen)):
        departures.leave(act, engagement, **how)
    _sum_up(act, chosen, leaving, " were dismissed")


@action(Act.Kind.SERVICE)
def transfer(
    act: Draft, chosen: Sequence[Engagement], employer: Employer, leader: Employer | None = None
) -> None:
    """Each keeps their own terms. The party's hires fill its characters' slots in turn."""
    *characters, _ = Employer.of(act.campaign).in_play()
    slots, moved = Slots.of(act), []
    leader = leader if employer.is_party else employer
    for each in serving(chosen):
        if each.employer_id != employer.id or (leader and each.leader_id != leader.id):
            led_by = leader or slots.first_with_room(characters) or employer
            post = Position(act.own(employer), act.own(led_by), each.terms)
            arrivals.transfer(act, each, post)
            slots.seat(each.retainer, post.leader)
            moved.append(each)
    _sum_up(act, chosen, moved, f" passed to {employer.mid_sentence}")
