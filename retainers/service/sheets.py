"""Making and editing a retainer's own record."""

from typing import Any

from campaigns.acts import Draft
from retainers.loyalty import scores
from retainers.models import Retainer
from retainers.rulings import docket
from retainers.service import engaging
from rules import limits
from rules.blanks import Sheet
from rules.kinds import KINDS
from rules.refusal import Refusal


def make_room(act: Draft, newcomers: int) -> None:
    if Retainer.of(act.campaign).count() + newcomers > limits.RETAINERS:
        raise Refusal(f"A campaign can hold at most {limits.RETAINERS:,} retainer records.")


def new_retainer(act: Draft, name: str, kind: str, sheet: Sheet, **rest: Any) -> Retainer:
    """A record in full health. Call `make_room` first."""
    sheet = act.system.retainer_sheet(sheet)
    hp = act.system.retainer_profile(sheet, kind).hp_max
    fields = KINDS[kind]._asdict() | rest
    return act.add(Retainer(name=name, kind=kind, sheet=sheet, hp=hp, **fields))


def edit(act: Draft, retainer: Retainer, kind: str, sheet: Sheet, **rest: Any) -> None:
    """A new kind brings its own switches, over any in `rest`."""
    system, filled_slot, was = act.system, retainer.fills_slot, retainer.sheet
    was_unhurt = retainer.hp >= system.retainer_profile(retainer.sheet, retainer.kind).hp_max
    if kind != retainer.kind:
        rest |= KINDS[kind]._asdict()
    act.change(retainer, kind=kind, sheet=system.retainer_sheet(sheet), **rest)
    full = system.retainer_profile(retainer.sheet, kind).hp_max
    act.change(retainer, hp=full if was_unhurt else min(retainer.hp, full))
    act.tell(f"{retainer}’s sheet was edited")
    if retainer.in_service and (engagement := retainer.engagement):
        if retainer.fills_slot and not filled_slot:
            act.insist(engaging.objections(act.campaign, retainer, engagement.leader))
        else:
            docket.review(act, engagement, engagement.leader.sheet, was)
        scores.open_scores(act, engagement)
    scores.publish(act, retainer)


def set_hit_points(act: Draft, retainer: Retainer, hp: int) -> None:
    before = retainer.hp
    act.change(retainer, hp=hp)
    full = act.system.retainer_profile(retainer.sheet, retainer.kind).hp_max
    act.tell(f"{retainer} went from {before} to {hp} of {full} hit points")
    if hp > max(full, before):
        act.insist([f"That is more than {retainer}’s full {full} hit points."])
    if hp > 0 >= before:
        docket.close(act, retainer, "down")
    elif before > 0 >= hp and retainer.in_service and retainer.engagement:
        docket.consult(act, retainer.engagement, "down")
