"""Damage past the last hit point, in a game where it comes off an attribute."""

from campaigns.acts import Draft, action
from campaigns.models import Act
from retainers.actions import conditions, rulings
from retainers.models import Retainer
from rules.checks import CheckResult
from rules.effects import Answer, Ask, Perish
from rules.refusal import Refusal
from rules.wording import format_number, join_names

FATAL = Ask(
    topic="down",
    text="has nothing left to take the damage, which kills.",
    answers=(Answer(label="Dead", effects=(Perish(),)), Answer(label="Waive")),
)


def wound(act: Draft, retainer: Retainer, excess: int) -> None:
    """A group's sheet is that of all of them, so a blow to one leaves it alone."""
    rolls = act.system.rolls
    if retainer.heads > 1 or not (found := rolls.wound(retainer.sheet, excess)):
        return
    if retainer.sheet | found.changes == retainer.sheet:
        return
    before = {key: retainer.sheet[key] for key in found.changes}
    unwounded = before | rolls.to_restore(retainer.sheet, retainer.unwounded)
    act.change(retainer, sheet=retainer.sheet | found.changes, unwounded=unwounded)
    act.tell(f"{retainer}’s {found.text}")
    if not (retainer.in_service and retainer.engagement):
        return
    if found.is_fatal:
        rulings.open_ruling(act, retainer.engagement, FATAL)
    if (save := rolls.wound_save) and found.is_fatal:
        conditions.remove(act, retainer, save.due)
    elif save:
        conditions.add(act, retainer, save.due)


def settle_save(act: Draft, retainer: Retainer, check: str, result: CheckResult) -> None:
    """After any check: if a wound had called for it, it is no longer due."""
    save = act.system.rolls.wound_save
    if save and check == save.check and conditions.has(retainer, save.due):
        conditions.remove(act, retainer, save.due)
        if result.tone == "bad":
            conditions.add(act, retainer, save.failed)
            act.tell(f"{retainer}: {save.failed}.")


@action(Act.Kind.SHEET)
def restore(act: Draft, retainer: Retainer) -> None:
    """Give back all that wounds have taken from their attributes."""
    if not (values := act.system.rolls.to_restore(retainer.sheet, retainer.unwounded)):
        raise Refusal(f"Wounds have taken nothing from {retainer}’s attributes.")
    fields = act.system.sheets.retainer_layout.by_key
    act.change(retainer, sheet=retainer.sheet | values, unwounded={})
    named = [f"{fields[key].label} {format_number(value)}" for key, value in values.items()]
    act.tell(f"{retainer} is back to {join_names(named)}")
