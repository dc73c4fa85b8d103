"""Making and editing a retainer's own record."""

from collections.abc import Iterable
from typing import Any

from campaigns.acts import Draft, action
from campaigns.models import Act
from retainers.actions import gear_lists, items, rulings, scores, wounds
from retainers.actions.arms import new_identity
from retainers.models import Engagement, Retainer
from rules import limits
from rules.capabilities.equipment import Carrier
from rules.field_specs import Sheet
from rules.items import Stack
from rules.kinds import KINDS
from rules.refusal import Refusal
from rules.wording import format_number


def check_retainer_limit(act: Draft, newcomers: int) -> None:
    if Retainer.of(act.campaign).count() + newcomers > limits.RETAINERS:
        raise Refusal(f"A campaign can hold at most {limits.RETAINERS:,} retainer records.")


def new_retainer(
    act: Draft,
    name: str,
    kind: str,
    sheet: Sheet,
    gear: str = "",
    stacks: Iterable[Stack] = (),
    **rest: Any,
) -> Retainer:
    """In full health unless `rest` says otherwise. Call `check_retainer_limit` first.

    They own the `stacks` as they are. They also own what `gear` lists for each head, and put on
    whatever of that their sheet allows.
    """
    if gear:
        equipment, carrier = act.system.equipment, Carrier(sheet, kind, rest.get("heads", 1))
        sheet, listed = equipment.outfit(carrier, equipment.read(gear, carrier.heads))
        stacks = [*stacks, *listed]
    sheet = act.system.sheets.retainer_sheet(sheet)
    hp = act.system.sheets.retainer_profile(sheet, kind).hp_max
    fields = {"hp": hp, **new_identity(), **_switches(act, kind), **rest}
    if fields.get("heads", 1) > 1:
        fields["fills_slot"] = False
        fields["earns_xp"] &= _learns_from_gifts(act, kind)
    retainer = act.add(Retainer(name=name, kind=kind, sheet=sheet, **fields))
    for stack in stacks:
        items.gain(act, retainer, items.as_words(act, stack))
    return retainer


def _switches(act: Draft, kind: str) -> dict[str, bool]:
    usual = KINDS[kind]._replace(fills_slot=act.system.leadership.fills_slot(kind))
    return usual._replace(earns_xp=usual.earns_xp or _learns_from_gifts(act, kind))._asdict()


def _learns_from_gifts(act: Draft, kind: str) -> bool:
    return bool(act.system.advancement and act.system.advancement.rewards_gifts_to(kind))


@action(Act.Kind.SHEET)
def edit(
    act: Draft, retainer: Retainer, kind: str, sheet: Sheet, gear: str | None = None, **rest: Any
) -> None:
    """A new kind brings its own switches, over any in `rest`."""
    system, filled_slot, was = act.system, retainer.fills_slot, retainer.sheet
    was_unhurt = retainer.hp >= _full(act, retainer)
    if kind != retainer.kind:
        rest |= _switches(act, kind)
    act.change(
        retainer, kind=kind, sheet=system.sheets.retainer_sheet(retainer.sheet | sheet), **rest
    )
    if gear is not None:
        gear_lists.relist(act, retainer, gear)
    full = _full(act, retainer)
    act.change(retainer, hp=full if was_unhurt else min(retainer.hp, full))
    act.tell(f"{retainer}’s sheet was edited")
    if retainer.in_service and (engagement := retainer.engagement):
        if retainer.fills_slot and not filled_slot:
            rulings.review_choices(act, retainer)
        else:
            rulings.review(act, engagement, engagement.leader.sheet, was)
        scores.open_scores(act, engagement)
    scores.publish(act, retainer)


@action(Act.Kind.SHEET)
def edit_notes(act: Draft, retainer: Retainer, gear: str, notes: str) -> None:
    act.change(retainer, notes=notes)
    gear_lists.relist(act, retainer, gear)
    act.tell(f"{retainer}’s gear and notes were edited")


def change_sheet(act: Draft, retainer: Retainer, sheet: Sheet) -> None:
    """Wounds stay as they are when the new sheet has other full hit points."""
    lost = _full(act, retainer) - retainer.hp
    act.change(retainer, sheet=act.system.sheets.retainer_sheet(sheet))
    if retainer.hp > 0:
        act.change(retainer, hp=max(_full(act, retainer) - lost, 1))


@action(Act.Kind.SHEET)
def set_hit_points(act: Draft, retainer: Retainer, hp: int) -> None:
    """What is below the game's least is a wound, in a game that has those."""
    full, label, least = (
        _full(act, retainer),
        act.system.sheets.hp_label,
        act.system.sheets.least_hp,
    )
    hp, excess = max(hp, least), least - hp
    if hp != retainer.hp:
        before, after = format_number(retainer.hp), format_number(hp)
        act.tell(f"{retainer} went from {before} to {after} of {full} {label}")
    if hp > max(full, retainer.hp):
        act.insist([f"That is more than {retainer}’s full {full} {label}."])
    move_hit_points(act, retainer, retainer.engagement, hp)
    if excess > 0:
        wounds.wound(act, retainer, excess)


def move_hit_points(act: Draft, retainer: Retainer, engagement: Engagement | None, hp: int) -> None:
    before = retainer.hp
    act.change(retainer, hp=hp)
    if hp > 0 >= before:
        rulings.close(act, retainer, "down")
    elif before > 0 >= hp and retainer.in_service and engagement:
        rulings.raise_event(act, engagement, "down")


def reset_group_hit_points(act: Draft, group: Retainer) -> None:
    """A group's hit points are those of the one being hit. Once that one is dead, they are full."""
    if group.hp <= 0:
        move_hit_points(act, group, None, _full(act, group))


def _full(act: Draft, retainer: Retainer) -> int:
    return act.system.sheets.retainer_profile(retainer.sheet, retainer.kind).hp_max
