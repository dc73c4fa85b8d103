from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any
from uuid import UUID

from campaigns.acts import Draft
from retainers.loading import service_of
from retainers.loyalty import scores
from retainers.models import Engagement, Retainer
from retainers.rulings import docket, effects
from rules.checks import Check, Result, Trial
from rules.effects import Shift
from rules.refusal import Refusal
from rules.systems.base import System
from rules.wording import counted, listed


def can_make(system: System, check: Check, retainer: Retainer) -> bool:
    return retainer.makes_checks and retainer.kind in system.tracks[check.track].kinds


def prepare(check: Check, engagement: Engagement, options: Mapping[str, Any]) -> Trial:
    return check.prepare(docket.situation(engagement, options=options))


def run_check(
    act: Draft,
    retainers: Sequence[Retainer],
    check: Check,
    options: Mapping[str, Any] | None = None,
    dice: Mapping[UUID, Sequence[int] | None] | None = None,
) -> None:
    """Roll a check for each of those who can make it. `dice` has any real dice, by retainer."""
    checked = [retainer for retainer in retainers if can_make(act.system, check, retainer)]
    name = f"{check.label.lower()} check"
    if not checked:
        raise Refusal(f"Nobody here makes a {name}.")
    by_outcome = defaultdict(list)
    for retainer in checked:
        try:
            result = roll_check(act, retainer, check, options or {}, (dice or {}).get(retainer.id))
        except Refusal as refusal:
            field = f"dice_{retainer.id.hex}" if refusal.field == "dice" else refusal.field
            raise Refusal(refusal.message, field) from None
        by_outcome[result.label].append(retainer.name)
    if len(checked) == 1:
        act.headline(f"{checked[0]}’s {name}: {result.label.lower()}", secret=True)
    else:
        tally = " ".join(f"{label}: {listed(names, 8)}." for label, names in by_outcome.items())
        act.headline(tally, secret=True)
        act.headline(counted(len(checked), name), secret=True)


def roll_check(
    act: Draft,
    retainer: Retainer,
    check: Check,
    options: Mapping[str, Any],
    dice: Sequence[int] | None,
) -> Result:
    engagement = service_of(retainer)
    title = f"{retainer} · {check.label.lower()}"
    result, roll = act.roll(title, prepare(check, engagement, options), dice)
    if not any(isinstance(each, Shift) and each.track == check.track for each in result.effects):
        reason = f"{check.label} check: {result.label.lower()}"
        scores.note(act, retainer, check.track, reason, roll=roll)
    effects.apply(act, engagement, result.effects, roll=roll)
    return result


def shift(
    act: Draft, retainer: Retainer, track: str, by: int, reason: str, ill_treatment: bool = False
) -> None:
    engagement = service_of(retainer)
    if track not in retainer.scores:
        raise Refusal(f"{retainer} has no such score.")
    scores.shift(act, retainer, track, by, reason)
    if ill_treatment:
        act.change(engagement, aggrieved=True)
