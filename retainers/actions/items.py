"""The only place where an item comes, goes or moves. The callers tell the journal.

Each function sees what the act has done so far, and keeps its holder's sheet in step.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any
from uuid import UUID

from django.dispatch import receiver

from campaigns.acts import Draft
from campaigns.acts.signals import finishing
from retainers.models import Employer, Expedition, Item, Retainer
from retainers.models.items import (
    HOLDER_FIELDS,
    Holder,
    carrier_of,
    holder_id_of,
    is_someone,
    stack_of,
)
from rules import limits
from rules.items import Stack
from rules.refusal import Refusal

MOST_NAMED = 12
"""Of the items in one line of the journal."""

_ALIKE = ("name", "weight", "traits", "lender_id", "found_on_id")
"""Two stacks in the same hands that agree in these are one."""
_STATE = ("count", "in_use", "name", "lender", *HOLDER_FIELDS.values())


def held_by(act: Draft, holder: Holder) -> list[Item]:
    """What they hold at this point of the act."""
    return act.keep(_Holdings).of(holder)


def load(act: Draft, holders: Iterable[Holder]) -> None:
    """Fetch what several hold in one query, for an act that will ask about each."""
    act.keep(_Holdings).load(holders)


def holders(act: Draft) -> list[Holder]:
    """Those whose items the act has looked at."""
    return act.keep(_Holdings).holders


def holder_of(act: Draft, item: Item) -> Holder:
    return act.keep(_Holdings).holder_of(act.own(item))


def gain(
    act: Draft,
    holder: Holder,
    stack: Stack,
    *,
    lender: Employer | None = None,
    found_on: Expedition | None = None,
) -> Item:
    """Bring something into the campaign. A stack that is `in_use` leaves the sheet as it is."""
    values = {
        "name": stack.name,
        "weight": stack.weight,
        "traits": stack.traits.as_json(),
        "lender_id": lender.id if lender and lender.id != holder.id else None,
        "found_on_id": found_on.id if found_on else None,
    }
    item = _alike(act, holder, values) or _new_stack(act, holder, values)
    act.change(item, gained=item.gained + stack.number, in_use=item.in_use or stack.in_use)
    _add_to(act, item, stack.number)
    return item


def spend(act: Draft, item: Item, count: int | None = None) -> None:
    """Take some or all of a stack out of the campaign: it is used up, lost or sold."""
    item = _touch(act, item)
    count = _at_most_all(item, count)
    act.change(item, spent=item.spent + count)
    _take_from(act, item, count)


def give_back(act: Draft, item: Item, count: int) -> None:
    """Some of what was spent from a stack, which may be empty, was not used after all."""
    item = _touch(act, item)
    holder = holder_of(act, item)
    load(act, [holder])
    act.keep(_Holdings).put(holder, item)
    act.change(item, spent=item.spent - count)
    _add_to(act, item, count)


def as_words(act: Draft, stack: Stack) -> Stack:
    """Rations that were not bought are kept by name alone, so that they start no count of food."""
    words = Stack(stack.name, stack.number)
    return words if stack.traits.food and act.system.equipment.identified(words) == stack else stack


def move(act: Draft, item: Item, to: Holder, count: int | None = None, **changes: Any) -> Item:
    """Some or all of a stack changes hands, and is put away. Returns the stack that it is now in.

    `changes` may set its `lender_id` or `found_on_id`. What returns to its lender is lent no more.
    """
    item, to = _touch(act, item), act.own(to)
    count = _at_most_all(item, count)
    values = {name: getattr(item, name) for name in _ALIKE} | changes
    if values["lender_id"] == to.id:
        values["lender_id"] = None
    there = _alike(act, to, values)
    if there is item:
        return item
    if not there and count == item.count:
        if holder_id_of(item) != to.id:
            put_away(act, item)
            act.keep(_Holdings).put(to, item)
        act.change(item, **values, **_held_by(to))
        return item
    there = there or _new_stack(act, to, values)
    _take_from(act, item, count)
    _add_to(act, there, count)
    return there


def take_up(act: Draft, item: Item) -> list[Item]:
    """Wear or wield it. Returns what had to be put away for that."""
    item, equipment = _touch(act, item), act.system.equipment
    holder, stack = holder_of(act, item), stack_of(equipment, item)
    _at_most_all(item, None)
    if not (is_someone(holder) and equipment.suits(carrier_of(holder), stack)):
        raise Refusal(f"{holder} can’t wear or wield {item.name}.")
    others = [each for each in held_by(act, holder) if each is not item]
    displaced = [
        each for each in others if each.in_use and equipment.clash(stack, stack_of(equipment, each))
    ]
    for each in others:
        act.rely_on(each, "in_use")
    with _sheet_following(act, item):
        for each in displaced:
            act.change(_touch(act, each), in_use=False)
        act.change(item, in_use=True, weight=stack.weight, traits=stack.traits.as_json())
    return displaced


def take_up_if_there_is_a_place(act: Draft, item: Item) -> None:
    holder, equipment = holder_of(act, item), act.system.equipment
    if is_someone(holder) and not item.in_use:
        new = stack_of(equipment, item)
        if equipment.has_place_for(carrier_of(holder), _in_use(act, holder), new):
            take_up(act, item)


def put_away(act: Draft, item: Item) -> None:
    item = _touch(act, item)
    if item.in_use:
        with _sheet_following(act, item):
            act.change(item, in_use=False)


def describe(act: Draft, item: Item, stack: Stack) -> None:
    """Give it the name, weight and traits of `stack`. If it is in use, it stays so if it can."""
    item = _touch(act, item)
    traits = stack.traits.as_json()
    is_taken_up_again = item.in_use and traits != item.traits
    if is_taken_up_again:
        put_away(act, item)
    act.change(item, name=stack.name, weight=stack.weight, traits=traits)
    if is_taken_up_again and act.system.equipment.suits(carrier_of(holder_of(act, item)), stack):
        take_up(act, item)


def recount(act: Draft, item: Item, count: int) -> None:
    """Correct how many there are. The difference is gained or spent."""
    item = _touch(act, item)
    if count < item.count:
        spend(act, item, item.count - count)
    else:
        act.change(item, gained=item.gained + count - item.count)
        _add_to(act, item, count - item.count)


@receiver(finishing)
def reveal_with_holders(act: Draft, **signal: Any) -> None:
    """A candidate's things are as secret as the candidate."""
    retainers = [*act.changed(Retainer, "revealed"), *act.added(Retainer)]
    load(act, retainers)
    for retainer in retainers:
        for item in act.keep(_Holdings).with_empty(retainer):
            act.change(item, revealed=retainer.revealed)
    for item in act.changed(Item, "count", "retainer") if act.record.is_undo else ():
        act.change(item, revealed=getattr(holder_of(act, item), "revealed", True))


def _touch(act: Draft, item: Item) -> Item:
    """The act's own copy. Acts on one stack can be undone only from the latest back."""
    item = act.own(item)
    for name in () if item._state.adding else _STATE:
        act.pin(item, name)
    return item


def _at_most_all(item: Item, count: int | None) -> int:
    if not item.count:
        raise Refusal(f"There is nothing left of {item.name}.")
    if count is not None and not 0 < count <= item.count:
        raise Refusal(f"{item.name}: choose from 1 to {item.count:,}.", "count")
    return count or item.count


def _add_to(act: Draft, item: Item, count: int) -> None:
    if item.count + count > limits.ITEM_COUNT:
        raise Refusal(f"{item.name}: a stack holds at most {limits.ITEM_COUNT:,}.", "count")
    act.change(item, count=item.count + count)


def _take_from(act: Draft, item: Item, count: int) -> None:
    if count == item.count:
        put_away(act, item)
    act.change(item, count=item.count - count)


def _alike(act: Draft, holder: Holder, values: dict[str, Any]) -> Item | None:
    for item in held_by(act, holder):
        if all(getattr(item, name) == value for name, value in values.items()):
            return _touch(act, item)
    return None


def _held_by(holder: Holder) -> dict[str, Any]:
    links = {
        name: holder if isinstance(holder, model) else None for model, name in HOLDER_FIELDS.items()
    }
    return links | {"revealed": getattr(holder, "revealed", True)}


def _new_stack(act: Draft, holder: Holder, values: dict[str, Any]) -> Item:
    holder = act.own(holder)
    if len(held_by(act, holder)) >= limits.STACKS_HELD:
        raise Refusal(f"{holder} can hold at most {limits.STACKS_HELD:,} different things.")
    item = act.add(Item(count=0, **values, **_held_by(holder)))
    act.keep(_Holdings).put(holder, item)
    return item


def _in_use(act: Draft, holder: Holder) -> list[Stack]:
    return [stack_of(act.system.equipment, each) for each in held_by(act, holder) if each.in_use]


@contextmanager
def _sheet_following(act: Draft, item: Item) -> Iterator[None]:
    holder = holder_of(act, item)
    before = _in_use(act, holder)
    yield
    if isinstance(holder, Retainer):
        act.pin(holder, "sheet")
        sheet = act.system.equipment.sheet_with(carrier_of(holder), before, _in_use(act, holder))
        act.change(holder, sheet=act.system.sheets.retainer_sheet(sheet))


class _Holdings:
    """An act that asks about one holder after another loads everyone's items at the second."""

    def __init__(self, act: Draft) -> None:
        self._act, self._has_asked, self._has_all = act, False, False
        self._holders: dict[UUID, Holder] = {}
        self._items: dict[UUID, dict[UUID, Item]] = defaultdict(dict)

    @property
    def holders(self) -> list[Holder]:
        return list(self._holders.values())

    def of(self, holder: Holder) -> list[Item]:
        return [item for item in self.with_empty(holder) if item.count]

    def with_empty(self, holder: Holder) -> list[Item]:
        """Also the stacks that this act has emptied."""
        if self._is_unread(holder):
            if self._has_asked:
                self._read(None)
            self._has_asked = True
        self.load([holder])
        items = self._items[holder.id].values()
        return [item for item in items if holder_id_of(item) == holder.id and not item.voided]

    def load(self, holders: Iterable[Holder]) -> None:
        holders = list(holders)
        if unread := [holder.id for holder in holders if self._is_unread(holder)]:
            self._read(unread)
        self._holders |= {holder.id: self._act.own(holder) for holder in holders}

    def holder_of(self, item: Item) -> Holder:
        return self._holders.get(holder_id_of(item)) or self._act.own(item.holder)

    def put(self, holder: Holder, item: Item) -> None:
        self._items[holder.id][item.id] = item

    def _is_unread(self, holder: Holder) -> bool:
        return not (self._has_all or holder._state.adding or holder.id in self._holders)

    def _read(self, holders: list[UUID] | None) -> None:
        self._has_all = holders is None
        for holder, items in Item.of(self._act.campaign).by_holder(holders).items():
            self._items[holder] |= {item.id: self._act.own(item) for item in items}
