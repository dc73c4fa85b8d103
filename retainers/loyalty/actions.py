from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any
from uuid import UUID

from campaigns.acts import Draft
from campaigns.models import Campaign, Roll
from retainers.loading import running
from retainers.loyalty import scores
from retainers.models import Engagement, Retainer
from retainers.rulings import docket, effects
from rules.checks import Check, Result, Trial
from rules.effects import Shift
from rules.refusal import Refusal
from rules.systems.base import System
from rules.wording import counted, listed


def can_make(system: System, check: Check, engagement: Engagement) -> bool:
    retainer = running(engagement).retainer
    return retainer.makes_checks and retainer.kind in system.tracks[check.track].kinds


def prepare(
    campaign: Campaign, check: Check, engagement: Engagement, options: Mapping[str, Any]
) -> Trial:
    retainer = engagement.retainer
    generous = engagement.generous and campaign.system.rewards_generous_terms
    passes = retainer.fight["passes"] if _is_fighting(campaign, check, retainer) else 0
    return check.prepare(
        docket.situation(engagement, options=options, generous_terms=generous, passes=passes)
    )


def _is_fighting(campaign: Campaign, check: Check, retainer: Retainer) -> bool:
    return bool(check.enough_passes) and retainer.fight.get("day") == campaign.today


def run_check(
    act: Draft,
    engagements: Sequence[Engagement],
    check: Check,
    options: Mapping[str, Any] | None = None,
    dice: Mapping[UUID, Sequence[int] | None] | None = None,
) -> None:
    """Roll a check for each of those who can make it. `dice` has any real dice, by retainer."""
    checked = [each for each in engagements if can_make(act.system, check, each)]
    name = f"{check.label.lower()} check"
    if not checked:
        raise Refusal(f"Nobody here makes a {name}.")
    by_outcome = defaultdict(list)
    for each in checked:
        result, _ = roll_check(act, each, check, options or {}, (dice or {}).get(each.retainer_id))
        by_outcome[result.label].append(each.retainer.name)
    if len(checked) == 1:
        net = "" if result.shown is None else f" ({result.typed})"
        act.headline(f"{each.retainer}’s {name}: {result.label.lower()}{net}", secret=True)
    else:
        tally = " ".join(f"{label}: {listed(names, 8)}." for label, names in by_outcome.items())
        act.headline(tally, secret=True)
        act.headline(counted(len(checked), name), secret=True)


def roll_check(
    act: Draft,
    engagement: Engagement,
    check: Check,
    options: Mapping[str, Any],
    dice: Sequence[int] | None,
) -> tuple[Result, Roll]:
    retainer, trial = engagement.retainer, prepare(act.campaign, check, engagement, options)
    try:
        result, roll = act.roll(f"{retainer} · {check.label.lower()}", trial, dice)
    except Refusal as refusal:
        raise Refusal(refusal.message, f"dice_{retainer.id.hex}") from None
    if not any(isinstance(each, Shift) and each.track == check.track for each in result.effects):
        reason = f"{check.label} check: {result.label.lower()}"
        scores.note(act, retainer, check.track, reason, roll=roll)
    if result.tone != "bad" and _is_fighting(act.campaign, check, retainer):
        act.change(retainer, fight=retainer.fight | {"passes": retainer.fight["passes"] + 1})
    effects.apply(act, engagement, result.effects, roll=roll)
    return result, roll


def shift(
    act: Draft,
    engagement: Engagement,
    track: str,
    by: int,
    reason: str,
    ill_treatment: bool = False,
) -> None:
    retainer = running(engagement).retainer
    if track not in retainer.scores:
        raise Refusal(f"{retainer} has no such score.")
    scores.shift(act, engagement, track, by, reason)
    if ill_treatment:
        act.change(engagement, aggrieved=True)
