"""Rolls that the whole table sees: attacks, saves, abilities, skills, damage and any dice."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Any
from uuid import UUID

from campaigns.acts import Draft, action
from campaigns.models import Act, Roll
from retainers.actions import sheets, wounds
from retainers.models import Retainer, TableRoll
from retainers.models.json_types import ShownResult
from rules.capabilities.rolls import AttackRoll
from rules.checks import CheckResult, PreparedCheck
from rules.dice_sums import DiceSum
from rules.refusal import Refusal
from rules.wording import format_number, join_names, pluralize

Faces = Sequence[int] | None


def _roll(
    act: Draft, title: str, prepared: PreparedCheck, typed: Faces, field: str = "dice"
) -> tuple[CheckResult, Roll]:
    """`field` is the one that any real dice were typed into."""
    try:
        act.insist(prepared.doubts(typed) if typed else ())
        result, roll = act.roll(title, prepared, typed)
    except Refusal as refusal:
        raise Refusal(refusal.message, field) from None
    act.change(roll, revealed=True)
    return result, roll


def _shown(roll: Roll, label: str) -> ShownResult:
    working = roll.working
    return {
        "label": label,
        "tone": working["tone"],
        "dice": working["dice"],
        "reading": _reading(roll),
        "by_hand": roll.by_hand,
    }


def _reading(roll: Roll) -> str:
    """That of a sum leads up to its total, which is its label."""
    reading: str = roll.working["reading"]
    return f"{reading} {roll.working['label']}" if reading.endswith("=") else reading


def _in_words(roll: Roll) -> str:
    """The journal shows a GM the dice themselves, and a player this."""
    numbered = [f"{sign}{face}" for sign, face, colour in roll.working["dice"] if not colour]
    words = f"{', '.join(numbered)} {_reading(roll)}".removeprefix(" = ").rstrip(". ")
    return words + (", on real dice" if roll.by_hand else "")


def _say(act: Draft, line: str, *rolls: Roll) -> None:
    act.tell(line, to_players=f"{line} ({'; '.join(map(_in_words, rolls))})")


def _one(retainer: Retainer) -> str:
    return f"One of {retainer}" if retainer.heads > 1 else retainer.name


@action(Act.Kind.ROLL)
def attack(
    act: Draft,
    retainer: Retainer,
    attack: AttackRoll,
    target: int | None = None,
    options: Mapping[str, Any] | None = None,
    dice: Faces = None,
    damage_dice: Faces = None,
) -> None:
    """The damage is rolled unless it has surely missed."""
    damage, rolls, results, said = attack.damage, [], [], []
    if attack.defence:
        to_hit = attack.to_hit(target, options or {})
        hit, roll = _roll(act, f"{retainer} · attack", to_hit, dice)
        damage = attack.damage_after(hit)
        rolls.append(roll)
        results.append(_shown(roll, hit.label))
        said.append(hit.label[0].lower() + hit.label[1:])
    if damage:
        dealt, roll = _roll(act, f"{retainer} · damage", damage, damage_dice, "damage_dice")
        rolls.append(roll)
        results.append(_shown(roll, "Damage" if damage.dice else f"{dealt.label} damage"))
        said.append(f"{dealt.label} damage")
    act.add(TableRoll(retainer=retainer, results=results))
    _say(act, f"{_one(retainer)} attacks: {', for '.join(said)}", *rolls)


@action(Act.Kind.ROLL)
def make_check(
    act: Draft,
    retainers: Sequence[Retainer],
    check: str,
    options: Mapping[str, Any] | None = None,
    dice: Mapping[UUID, Faces] | None = None,
) -> None:
    """A save, ability or skill, for those of them who have it. A group rolls once."""
    by_outcome, lacking, title = defaultdict(list), [], ""
    for retainer in retainers:
        if not (own := act.system.rolls.checks(retainer.sheet, retainer.kind).get(check)):
            lacking.append(retainer.name)
            continue
        prepared, title = own.prepare_for(retainer.sheet, options or {}), own.title
        typed, field = (dice or {}).get(retainer.id), f"dice_{retainer.id.hex}"
        result, roll = _roll(act, f"{retainer} · {title}", prepared, typed, field)
        shown = _shown(roll, f"{title}: {result.label.lower()}")
        act.add(TableRoll(retainer=retainer, results=[shown]))
        _say(act, f"{retainer}’s {shown['label']}", roll)
        by_outcome[result.label.lower()].append(retainer.name)
        wounds.settle_save(act, retainer, check, result)
    if not title:
        raise Refusal(f"There is no such roll for {join_names(lacking)}.", "check")
    if lacking:
        act.tell(f"There is no such roll for {join_names(lacking)}.")
    if len(retainers) - len(lacking) > 1:
        tally = "; ".join(f"{label}: {join_names(names)}" for label, names in by_outcome.items())
        act.headline(f"{pluralize(len(retainers) - len(lacking), title)} ({tally})")


@action(Act.Kind.ROLL)
def roll_any(
    act: Draft, formula: DiceSum, dice: Faces = None, reason: str = "", secret: bool = False
) -> None:
    title = f"{formula.aim} for {reason}" if reason else formula.aim
    if secret:
        result, _ = act.roll(title, formula, dice)
        act.tell_gm(f"Rolled {title}: {result.label}")
    else:
        result, roll = _roll(act, title, formula, dice)
        _say(act, f"Rolled {title}: {result.label}", roll)


@action(Act.Kind.SHEET)
def take_damage(
    act: Draft,
    retainers: Sequence[Retainer],
    damage: DiceSum,
    dice: Faces = None,
    halved: Collection[UUID] = (),
) -> None:
    """It is rolled once for all of them. Half is rounded down."""
    faces: Sequence[int] = ()
    rolls = []
    if damage.dice or dice:
        result, roll = _roll(act, f"Damage: {damage.aim}", damage, dice)
        faces, rolls = tuple(result.typed), [roll]
    amount = max(damage.total(faces), 0)
    line = f"{format_number(amount)} damage to {join_names([each.name for each in retainers])}"
    if rolls:
        _say(act, line, *rolls)
    else:
        act.tell(line)
    for retainer in retainers:
        taken = amount // 2 if retainer.id in halved else amount
        sheets.set_hit_points(act, retainer, retainer.hp - taken)
