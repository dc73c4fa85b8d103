from collections.abc import Sequence
from typing import Any

from campaigns.acts import Draft
from retainers.loyalty import actions as loyalty
from retainers.models import Engagement
from retainers.service import arrivals, departures
from retainers.service.engaging import Post
from rules.refusal import Refusal
from rules.wording import listed, signed


def _headline(act: Draft, done_to: Sequence[Engagement], what: str, secret: bool = False) -> None:
    """One alone needs none: their own line says it all."""
    if not done_to:
        raise Refusal("That would change nothing for any of them.")
    if len(done_to) > 1:
        act.headline(f"{listed([each.retainer.name for each in done_to])}{what}", secret=secret)


def shift(act: Draft, chosen: Sequence[Engagement], track: str, by: int, **why: Any) -> None:
    moved = [e for e in chosen if track in e.retainer.scores and e.retainer.makes_checks]
    for engagement in moved:
        loyalty.shift(act, engagement, track, by, **why)
    rule = act.system.tracks[track]
    _headline(act, moved, f": {rule.label} {signed(by)}", secret=not rule.public)


def set_absence(act: Draft, chosen: Sequence[Engagement], how: str) -> None:
    changed = [each for each in chosen if bool(each.retainer.absence) != bool(how)]
    for engagement in changed:
        departures.set_absence(act, engagement, how)
    _headline(act, changed, f" {how or 'are back with the party'}")


def dismiss(act: Draft, chosen: Sequence[Engagement], **how: Any) -> None:
    for engagement in chosen:
        departures.leave(act, engagement, **how)
    _headline(act, chosen, " were dismissed")


def transfer(act: Draft, chosen: Sequence[Engagement], post: Post) -> None:
    """Each keeps their own terms."""
    employer, leader, arriving = act.own(post.employer), act.own(post.leader), 0
    moving = [each for each in chosen if each.employer_id != employer.id]
    for each in moving:
        arrivals.transfer(act, each, Post(employer, leader, each.terms), None, arriving)
        arriving += each.retainer.fills_slot
    _headline(act, moving, f" passed to {employer.mid_sentence}")
