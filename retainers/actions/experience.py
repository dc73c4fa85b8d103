"""XP, the levels that it brings, and their hit points."""

from collections.abc import Mapping, Sequence

from campaigns.acts import Draft, action
from campaigns.models import Act
from retainers.actions import rulings, sheets
from retainers.actions.preconditions import require_running
from retainers.models import Award, Employer, Engagement
from rules.capabilities.advancement import CLASS_TOPIC, Advancement
from rules.dice import roll_dice
from rules.field_specs import Sheet
from rules.refusal import Refusal


def advancement(act: Draft) -> Advancement:
    if not act.system.advancement:
        raise Refusal("This game has no levels.")
    return act.system.advancement


@action(Act.Kind.SHEET)
def give_xp(act: Draft, engagement: Engagement, xp: int, dice: Sequence[int] | None = None) -> None:
    """An award outside an expedition, or below zero a correction."""
    retainer = require_running(engagement).retainer
    if not advancement(act).for_retainers:
        raise Refusal("Retainers earn no XP in this campaign.")
    was, rules = retainer.sheet, advancement(act)
    change = rules.gain(was, xp) if xp > 0 else max(xp, -rules.xp(was))
    act.tell(f"{retainer} {'gained' if xp > 0 else 'lost'} {abs(change):,} XP")
    if xp > 0:
        act.add(Award(retainer=retainer, sheet_before=was, offered=xp))
    advance_retainer(act, engagement, rules.with_xp(was, change), {}, dice)
    rulings.review(act, engagement, engagement.leader.sheet, was)


def advance_character(act: Draft, employer: Employer, sheet: Sheet) -> None:
    """`sheet` is theirs, with its new XP and level."""
    before = act.system.sheets.level(employer.sheet)
    act.change(employer, sheet=sheet)
    if (level := act.system.sheets.level(employer.sheet)) != before:
        act.tell(f"{employer} is now level {level}.")


def advance_retainer(
    act: Draft,
    engagement: Engagement,
    sheet: Sheet,
    rolled: Mapping[str, int],
    dice: Sequence[int] | None,
) -> dict[str, int]:
    """Give a retainer this sheet's XP and level. Returns `rolled` with any new hit points.

    A level in `rolled` is not rolled for again, and gives its hit points back if it is lost.
    """
    retainer, rules = engagement.retainer, advancement(act)
    change = rules.xp(sheet) - rules.xp(retainer.sheet)
    old, new = act.system.sheets.level(retainer.sheet), act.system.sheets.level(sheet)
    rolled = dict(rolled)
    if new == old:
        act.change(retainer, sheet=sheet)
    else:
        fresh = [level for level in range(old + 1, new + 1) if str(level) not in rolled]
        rolled |= _roll_hit_points(act, sheet, fresh, dice)
        crossed = range(min(old, new) + 1, max(old, new) + 1)
        gained = sum(rolled.get(str(level), 0) for level in crossed)
        full_hp = rules.full_hp(sheet) + (gained if new > old else -gained)
        sheets.change_sheet(act, retainer, rules.with_full_hp(sheet, full_hp))
        act.tell(f"{retainer} is now level {new}, with {rules.full_hp(retainer.sheet)} hit points.")
    if change and engagement.ended is None:
        if question := rules.class_question(sheet):
            rulings.open_ruling(act, engagement, question)
        else:
            rulings.close(act, retainer, CLASS_TOPIC)
    return rolled


def take_class(act: Draft, engagement: Engagement, key: str, dice: Sequence[int] | None) -> None:
    """Level 1 is rolled for afresh, and counts if it beats the hit points that they had."""
    retainer, rules = engagement.retainer, advancement(act)
    was = retainer.sheet
    if not rules.class_question(was):
        raise Refusal(f"{retainer} has a class already.")
    sheet = rules.with_class(was, key)
    act.add(Award(retainer=retainer, sheet_before=was, took_class=key))
    full_hp = max(rules.full_hp(was), *_roll_hit_points(act, sheet, [1], dice).values())
    sheets.change_sheet(act, retainer, rules.with_full_hp(sheet, full_hp))
    profile = act.system.sheets.retainer_profile(retainer.sheet, retainer.kind)
    act.tell(f"{retainer} is now a {profile.title}, with {profile.hp_max} hit points")
    rulings.review(act, engagement, engagement.leader.sheet, was)


def _roll_hit_points(
    act: Draft, sheet: Sheet, levels: list[int], typed: Sequence[int] | None
) -> dict[str, int]:
    rules = advancement(act)
    dice = {level: die for level in levels if (die := rules.hit_die(sheet, level))}
    faces = dict(
        zip(dice, roll_dice(list(dice.values()), act.rng, typed if dice else None), strict=True)
    )
    return {str(level): rules.hit_points(sheet, level, faces.get(level, 0)) for level in levels}
