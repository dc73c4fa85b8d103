"""Rolling checks, and shifting scores by hand."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any
from uuid import UUID

from campaigns.acts import Draft, action
from campaigns.models import Act, Campaign, Roll
from retainers.actions import check_setup, effects, ruling_causes, rulings, scores
from retainers.actions.preconditions import require_running
from retainers.models import Engagement, Retainer, Ruling
from rules.checks import NEW_FIGHT, Check, CheckResult, PreparedCheck
from rules.effects import Shift
from rules.refusal import Refusal
from rules.system import System
from rules.wording import join_names, pluralize


def can_make(system: System, check: Check, engagement: Engagement) -> bool:
    retainer = require_running(engagement).retainer
    return retainer.makes_checks and system.scores.is_made_by(check, retainer.kind)


def prepare(
    campaign: Campaign,
    check: Check,
    engagement: Engagement,
    options: Mapping[str, Any],
    moods: Iterable[str] | None = None,
) -> PreparedCheck:
    """Without `moods`, they are read as they are stored."""
    retainer = engagement.retainer
    if moods is None:
        moods = check_setup.stored_moods(campaign, retainer=retainer.id)[retainer.id]
    now = check_setup.check_conditions(campaign.today, engagement.generous, retainer.fight, moods)
    return now.prepare(campaign.system, check, rulings.situation(engagement, options=options))


def prepare_in(
    act: Draft, check: Check, engagement: Engagement, options: Mapping[str, Any]
) -> PreparedCheck:
    """The check as it stands at this point of an act."""
    topics = {ruling.topic for ruling in rulings.pending(act, engagement.retainer)}
    return prepare(act.campaign, check, engagement, options, topics & check.moods)


@action(Act.Kind.CHECK)
def run_check(
    act: Draft,
    engagements: Sequence[Engagement],
    check: Check,
    options: Mapping[str, Any] | None = None,
    dice: Mapping[UUID, Sequence[int] | None] | None = None,
    answering: bool = False,
) -> None:
    """Roll a check for each of those who can make it. `dice` has any real dice, by retainer.

    A check settles the oldest ruling that calls for it, unless it is `answering` one already.
    """
    checked = [each for each in engagements if can_make(act.system, check, each)]
    name = check.title.lower()
    if not checked:
        raise Refusal(f"Nobody here makes a {name}.")
    by_outcome = defaultdict(list)
    for each in checked:
        if not answering:
            rulings.close_these(act, _calls(act, each.retainer, check)[:1])
        result, _ = roll_check(act, each, check, options or {}, (dice or {}).get(each.retainer_id))
        by_outcome[result.label].append(each.retainer.name)
    if len(checked) == 1:
        net = "" if result.shown is None else f" ({result.typed})"
        act.headline(f"{each.retainer}’s {name}: {result.label.lower()}{net}", secret=True)
    else:
        tally = " ".join(f"{label}: {join_names(names, 8)}." for label, names in by_outcome.items())
        act.headline(tally, secret=True)
        act.headline(pluralize(len(checked), name), secret=True)


def roll_check(
    act: Draft,
    engagement: Engagement,
    check: Check,
    options: Mapping[str, Any],
    dice: Sequence[int] | None,
) -> tuple[CheckResult, Roll]:
    retainer, prepared = engagement.retainer, prepare_in(act, check, engagement, options)
    try:
        doubts = [f"{retainer}: {doubt}" for doubt in prepared.doubts(dice)] if dice else []
        result, roll = act.roll(f"{retainer} · {check.label.lower()}", prepared, dice)
    except Refusal as refusal:
        raise Refusal(refusal.message, f"dice_{retainer.id.hex}") from None
    act.insist(doubts)
    for mood in check.moods:
        rulings.close(act, retainer, mood)
    if not any(isinstance(each, Shift) and each.track == check.track for each in result.effects):
        reason = f"{check.title}: {result.label.lower()}"
        scores.note(act, retainer, check.track, reason, roll=roll)
    if check.enough_passes:
        check_setup.join_fight(act, retainer, is_new=bool(options.get(NEW_FIGHT)))
    if result.tone != "bad":
        _count_pass(act, retainer, check)
    effects.apply(act, engagement, result.effects, roll=roll)
    return result, roll


def _calls(act: Draft, retainer: Retainer, check: Check) -> list[Ruling]:
    """The open rulings that call for a check. A mood stays until the roll has counted it."""
    return [
        ruling
        for ruling in rulings.pending(act, retainer)
        if ruling_causes.check_called_for(ruling) == check.key and ruling.topic not in check.moods
    ]


def _count_pass(act: Draft, retainer: Retainer, check: Check) -> None:
    """Enough passes end the checks for today's fight."""
    if check.enough_passes:
        passes = min(retainer.fight["passes"] + 1, check.enough_passes)
        act.change(retainer, fight=retainer.fight | {"passes": passes})
        if passes == check.enough_passes:
            rulings.close_these(act, _calls(act, retainer, check))


@action(Act.Kind.CHECK)
def shift(
    act: Draft,
    engagement: Engagement,
    track: str,
    by: int,
    reason: str,
    ill_treatment: bool = False,
) -> None:
    retainer = require_running(engagement).retainer
    if track not in retainer.scores:
        raise Refusal(f"{retainer} has no such score.")
    scores.shift(act, engagement, track, by, reason)
    if ill_treatment:
        act.change(engagement, aggrieved=True)
