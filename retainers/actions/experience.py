"""XP, the levels that it brings, and what those add to a sheet."""

from collections.abc import Mapping, Sequence
from itertools import chain, islice

from campaigns.acts import Draft, action
from campaigns.models import Act
from retainers.actions import rulings, sheets
from retainers.actions.preconditions import require_running
from retainers.models import Award, Employer, Engagement, Retainer
from rules.capabilities.advancement import CLASS_TOPIC, HIT_POINTS, Advancement, Gains, level_topic
from rules.dice import roll_dice
from rules.field_specs import Sheet
from rules.refusal import Refusal
from rules.system import System
from rules.wording import join_names

_PAST_LEARNING = (Retainer.Status.DEAD, Retainer.Status.STEPPED_UP)


def advancement(act: Draft) -> Advancement:
    if not act.system.advancement:
        raise Refusal("This game has no XP.")
    return act.system.advancement


@action(Act.Kind.SHEET)
def give_xp(act: Draft, engagement: Engagement, xp: int, dice: Sequence[int] | None = None) -> None:
    """An award outside an expedition, or below zero a correction."""
    require_running(engagement)
    if not advancement(act).for_retainers:
        raise Refusal("Retainers earn no XP in this campaign.")
    _award(act, engagement, xp, dice)


def learns_from_gifts(system: System, retainer: Retainer) -> bool:
    rules, is_gone = system.advancement, retainer.status in _PAST_LEARNING
    return (
        bool(rules and rules.rewards_gifts_to(retainer.kind)) and retainer.earns_xp and not is_gone
    )


def count_gift(
    act: Draft, engagement: Engagement, amount: int, dice: Sequence[int] | None = None
) -> None:
    """Any XP for money above the wage. Below zero, the money has been taken back."""
    retainer = engagement.retainer
    if amount and learns_from_gifts(act.system, retainer):
        act.rely_on(retainer, "earns_xp")
        if xp := advancement(act).for_gift(retainer.kind, abs(amount), retainer.heads):
            _award(act, engagement, xp if amount > 0 else -xp, dice)


def _award(act: Draft, engagement: Engagement, xp: int, dice: Sequence[int] | None) -> None:
    retainer, rules = engagement.retainer, advancement(act)
    was = retainer.sheet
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

    A level in `rolled` is not rolled for again. A level that is lost takes back all that it gave.
    """
    retainer, rules = engagement.retainer, advancement(act)
    was, rolled = retainer.sheet, dict(rolled)
    old, new = act.system.sheets.level(was), act.system.sheets.level(sheet)
    if new == old:
        act.change(retainer, sheet=sheet)
    else:
        sheet = _without_levels(act, retainer, sheet, range(old, new, -1), rolled)
        sheet = _with_levels(act, retainer, sheet, range(old + 1, new + 1), rolled, dice)
        sheets.change_sheet(act, retainer, sheet)
        has = [f"{retainer.sheet[HIT_POINTS]} hit points", *rules.describe_gains(was, sheet)]
        act.tell(f"{retainer} is now level {new}, with {join_names(has, len(has))}.")
        for level in range(old + 1, new + 1):
            _ask_about_level(act, engagement, level)
    if rules.xp(sheet) != rules.xp(was) and engagement.ended is None:
        if question := rules.class_question(sheet):
            rulings.open_ruling(act, engagement, question)
        else:
            rulings.close(act, retainer, CLASS_TOPIC)
    return rolled


def _gains_of(retainer: Retainer, level: int, rolled: Mapping[str, int]) -> Gains:
    gains: Gains = retainer.level_gains.get(str(level), {})
    return gains | {HIT_POINTS: rolled[str(level)]} if str(level) in rolled else gains


def _note_gains(act: Draft, retainer: Retainer, level: int, gains: Gains) -> None:
    act.change(retainer, level_gains=retainer.level_gains | {str(level): gains})


def _without_levels(
    act: Draft, retainer: Retainer, sheet: Sheet, levels: range, rolled: Mapping[str, int]
) -> Sheet:
    for level in levels:
        losses = {key: -by for key, by in _gains_of(retainer, level, rolled).items()}
        sheet = advancement(act).with_gains(sheet, losses)
        rulings.close(act, retainer, level_topic(level))
    return sheet


def _with_levels(
    act: Draft,
    retainer: Retainer,
    sheet: Sheet,
    levels: range,
    rolled: dict[str, int],
    typed: Sequence[int] | None,
) -> Sheet:
    """Adds the new levels' hit points to `rolled`."""
    rules = advancement(act)
    faces = _roll(act, sheet, [level for level in levels if str(level) not in rolled], typed)
    for level in levels:
        if level in faces:
            gains = rules.level_gains(sheet, level, faces[level])
            rolled[str(level)] = gains[HIT_POINTS]
        else:
            gains = _gains_of(retainer, level, rolled)
        sheet = rules.with_gains(sheet, gains)
        _note_gains(act, retainer, level, gains)
    return sheet


def _roll(
    act: Draft, sheet: Sheet, levels: list[int], typed: Sequence[int] | None
) -> dict[int, list[int]]:
    dice = {level: advancement(act).level_dice(sheet, level) for level in levels}
    wanted = list(chain.from_iterable(dice.values()))
    faces = iter(roll_dice(wanted, act.rng, typed if wanted else None))
    return {level: list(islice(faces, len(dice[level]))) for level in levels}


def _ask_about_level(act: Draft, engagement: Engagement, level: int) -> None:
    retainer = engagement.retainer
    question = advancement(act).level_question(
        retainer.sheet, level, _gains_of(retainer, level, {})
    )
    if question and engagement.ended is None:
        rulings.open_ruling(act, engagement, question)


def raise_attribute(act: Draft, engagement: Engagement, key: str, level: int) -> None:
    """One of the choices that a level brings. The next is then asked."""
    retainer, rules = engagement.retainer, advancement(act)
    was, sheet = retainer.sheet, rules.with_gains(retainer.sheet, {key: 1})
    if not (raised := rules.describe_gains(was, sheet)):
        raise Refusal("That can no longer be raised. Choose another answer.")
    sheets.change_sheet(act, retainer, sheet)
    _note_gains(act, retainer, level, _gains_of(retainer, level, {}) | {key: 1})
    act.tell(f"{retainer} now has {join_names(raised)}")
    _ask_about_level(act, engagement, level)


def take_class(act: Draft, engagement: Engagement, key: str, dice: Sequence[int] | None) -> None:
    """Level 1 is rolled for afresh, and counts if it beats the hit points that they had."""
    retainer, rules = engagement.retainer, advancement(act)
    was = retainer.sheet
    if not rules.has_no_class(was):
        raise Refusal(f"{retainer} has a class already.")
    sheet = rules.with_class(was, key)
    act.add(Award(retainer=retainer, sheet_before=was, took_class=key))
    first = rules.level_gains(sheet, 1, _roll(act, sheet, [1], dice)[1])[HIT_POINTS]
    sheets.change_sheet(act, retainer, sheet | {HIT_POINTS: max(first, was[HIT_POINTS])})
    profile = act.system.sheets.retainer_profile(retainer.sheet, retainer.kind)
    act.tell(f"{retainer} is now a {profile.title}, with {profile.hp_max} hit points")
    rulings.review(act, engagement, engagement.leader.sheet, was)
