from collections.abc import Sequence

from campaigns.acts import Draft
from retainers.loading import running
from retainers.models import Engagement, Retainer
from retainers.pay import wages
from retainers.rulings import docket
from retainers.service import arrivals, departures
from retainers.service.engaging import Post, checked_day, dating
from rules import limits
from rules.checks import Check
from rules.effects import Answer, Ask, MakeCheck
from rules.refusal import Refusal
from rules.systems.base import Troop
from rules.wages import recounted


def hire_troop(act: Draft, troop: Troop, post: Post, heads: int, name: str = "") -> Retainer:
    return arrivals.enlist(
        act, name or troop.label, post, troop.kind, troop.sheet, starting=troop.scores, heads=heads
    )


def reinforce(act: Draft, engagement: Engagement, heads: int, day: int | None = None) -> None:
    group = running(engagement).retainer
    _recount(act, engagement, heads, day)
    act.tell(f"{group} gained {heads:,}, and now number {group.heads:,}{dating(act, day)}")


def take_casualties(
    act: Draft, engagement: Engagement, heads: int, day: int | None = None, new_fight: bool = True
) -> None:
    """The first deaths in a fight call for a check, and so does falling to half strength."""
    group, before = running(engagement).retainer, engagement.retainer.heads
    if heads > before:
        raise Refusal(f"There are only {before:,} of them.", "heads")
    if heads == before:
        departures.die(act, engagement, day, note="to the last one")
        return
    _recount(act, engagement, -heads, day)
    act.tell(f"{group} lost {heads:,}, and now number {group.heads:,}{dating(act, day)}")
    departures.mourn(act, engagement, heads)
    if checked_day(act, engagement, day) < act.today:
        return
    new_fight = new_fight or group.fight.get("day") != act.today
    if new_fight:
        act.change(group, fight={"day": act.today, "strength": before, "passes": 0})
    halved = 2 * group.heads <= group.fight["strength"] < 2 * before
    check = _battle_check(act.system.checks_for(group.kind)) if group.makes_checks else None
    if (
        check
        and (halved or (new_fight and check.at_first_death))
        and group.fight["passes"] != check.enough_passes
    ):
        why = "are at half strength" if halved else "have had their first death"
        options = tuple(check.at_half_strength.items())
        roll = Answer(
            label=f"{check.label} check", effects=(MakeCheck(check=check.key, options=options),)
        )
        text = f"{why}, which calls for a check."
        docket.put(act, engagement, Ask(topic="", text=text, answers=(roll, Answer(label="Waive"))))


def _battle_check(checks: Sequence[Check]) -> Check | None:
    return max(checks, key=lambda check: check.in_battle, default=None)


def step_out(act: Draft, engagement: Engagement, name: str, kind: str, post: Post) -> Retainer:
    """One of a group becomes a retainer in their own right, with its sheet and its scores."""
    group = running(engagement).retainer
    if group.heads == 1:
        raise Refusal(f"{group} is a single person already.")
    _recount(act, engagement, -1, None)
    act.tell(f"{name} stepped out of {group}, who now number {group.heads:,}")
    return arrivals.enlist(
        act, name, post, kind, group.sheet, starting=group.scores, gear=group.gear
    )


def _recount(act: Draft, engagement: Engagement, by: int, day: int | None) -> None:
    timeline = recounted(engagement.stretches, checked_day(act, engagement, day), by)
    counts = [stretch.heads for stretch in timeline]
    if min(counts) < 0:
        raise Refusal("There were not that many of them then.", "day")
    if max(counts) > limits.HEADS:
        raise Refusal(f"The limit is {limits.HEADS:,} heads in a group.", "heads")
    act.change(engagement.retainer, heads=engagement.retainer.heads + by)
    wages.retime(act, engagement, timeline)
