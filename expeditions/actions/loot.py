"""The running list of what an expedition has found, and of the foes that it has beaten."""

from collections.abc import Sequence
from typing import Any

from campaigns.acts import Draft, action
from campaigns.models import Act
from expeditions.actions import party
from retainers.actions import items
from retainers.models import Expedition, Item
from retainers.models.items import Holder, mid_sentence, stack_of
from rules import limits
from rules.items import Stack, with_number
from rules.loot import Foe
from rules.money import Coinage
from rules.refusal import Refusal
from rules.wording import join_names

MOST_VALUABLES = 100
MOST_FOES = 200


def worth_of(item: Any) -> int:
    """`item` is an item, or its public fields."""
    return int(item.count * item.traits.get("worth", 0))


def describe(coinage: Coinage, stack: Stack) -> str:
    if stack.traits.coin:
        return f"{stack.number:,} {stack.traits.coin}"
    name, worth = with_number(stack.name, stack.number), stack.number * stack.traits.worth
    return f"{name}, {coinage.show(worth)}" if worth else name


@action(Act.Kind.EXPEDITION)
def add(act: Draft, expedition: Expedition, found: Sequence[Stack | Foe], carrier: Holder) -> None:
    expedition, coinage = party.require_under_way(act, expedition), act.system.coinage
    if stacks := [each for each in found if isinstance(each, Stack)]:
        listed = {each.id: act.own(each) for each in Item.of(act.campaign).loot(expedition.id)}
        for stack in stacks:
            item = items.gain(act, carrier, items.as_words(act, stack), found_on=expedition)
            listed[item.id] = item
        coinage.within_limit(sum(map(worth_of, listed.values())))
        if sum(not each.traits.get("coin") for each in listed.values()) > MOST_VALUABLES:
            raise Refusal(f"The limit is {MOST_VALUABLES} valuables. List some together.", "found")
        names = join_names([describe(coinage, each) for each in stacks], 8)
        act.tell(f"Found: {names}, on {mid_sentence(carrier)}")
    if foes := [each for each in found if isinstance(each, Foe)]:
        beaten: list[list[Any]] = [*expedition.foes, *map(list, foes)]
        if len(beaten) > MOST_FOES or sum(xp for _, xp in beaten) > limits.XP:
            raise Refusal(f"The limit is {MOST_FOES} foes, and {limits.XP:,} XP.", "found")
        act.change(expedition, foes=beaten)
        act.tell(f"Beaten: {join_names([f'{name} ({xp:,} XP)' for name, xp in foes], 8)}")


@action(Act.Kind.EXPEDITION)
def carry(
    act: Draft,
    expedition: Expedition,
    item: Item,
    to: Holder | None,
    count: int | None,
    xp: int | None = None,
) -> None:
    """Some or all of a find changes hands; or, going `to` nobody, is struck out.

    With `xp`, what is struck out was foes, and is listed among those beaten.
    """
    party.require_under_way(act, expedition)
    stack = stack_of(act.system.equipment, item)._replace(number=count or item.count)
    what = describe(act.system.coinage, stack)
    if to:
        items.move(act, item, to, count)
        act.tell(f"{to} now carries {what}")
    else:
        items.spend(act, item, count)
        act.tell(f"Struck from the loot: {what}")
        if xp is not None:
            add(act, expedition, [Foe(with_number(stack.name, stack.number), xp)], item.holder)


@action(Act.Kind.EXPEDITION)
def strike_foe(act: Draft, expedition: Expedition, foe: Foe) -> None:
    foes = list(party.require_under_way(act, expedition).foes)
    if list(foe) not in foes:
        raise Refusal("Those foes are not on the list.", "foe")
    foes.remove(list(foe))
    act.change(expedition, foes=foes)
    act.tell(f"Struck from the foes: {foe.name}")
