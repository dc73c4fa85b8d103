"""What is done with an item at the table: wearing it, using it up, and handing it over."""

from collections.abc import Mapping
from uuid import UUID

from django.utils.text import Truncator

from campaigns.acts import Draft, action
from campaigns.models import Act
from retainers.actions import items, payments
from retainers.models import Employer, Item, Retainer
from retainers.models.items import Holder, mid_sentence, public_name, service_of, stack_of
from rules import limits
from rules.items import Stack, with_number
from rules.refusal import Refusal
from rules.wording import join_names


@action(Act.Kind.SHEET)
def take_up(act: Draft, item: Item) -> None:
    holder = items.holder_of(act, item)
    displaced = [each.name for each in items.take_up(act, item)]
    verb = "put on" if stack_of(act.system.equipment, item).traits.sort == "armour" else "took up"
    besides = f", and put away {join_names(displaced)}" if displaced else ""
    act.tell(f"{holder} {verb} {item.name}{besides}")


@action(Act.Kind.SHEET)
def put_away(act: Draft, item: Item) -> None:
    items.put_away(act, item)
    act.tell(f"{items.holder_of(act, item)} put away {item.name}")


@action(Act.Kind.SHEET)
def use_up(act: Draft, item: Item, count: int = 1) -> None:
    items.spend(act, item, count)
    left = f"{item.count:,} left" if item.count else "none left"
    act.tell(f"{items.holder_of(act, item)} used up {with_number(item.name, count)}: {left}")


@action(Act.Kind.SHEET)
def drop(act: Draft, item: Item, count: int | None = None) -> None:
    """For good. What is left somewhere, to be fetched, is handed over to that place."""
    dropped = with_number(item.name, count or item.count)
    items.spend(act, item, count)
    act.tell(f"{items.holder_of(act, item)} dropped {dropped}")


@action(Act.Kind.SHEET)
def edit(
    act: Draft, item: Item, stack: Stack, lender: Employer | None, reward: bool = False
) -> None:
    """A loan that loses its `lender` is a gift, which the book may `reward`."""
    holder, was, was_lent = items.holder_of(act, item), str(item), bool(item.lender_id)
    items.describe(act, item, stack)
    items.recount(act, item, stack.number)
    if item.count:
        now = f"is now {item}" if str(item) != was else "was edited"
        act.tell(f"{holder}’s {was} {now}")
        items.move(act, item, holder, lender_id=lender.id if lender else None)
    else:
        act.tell(f"{holder} no longer has {was}")
    if was_lent and not lender and stack.number:
        act.tell("It is theirs to keep.")
        _reward(act, holder, stack.name, reward)


@action(Act.Kind.SHEET)
def hand_over(
    act: Draft,
    giver: Holder,
    counts: Mapping[Item, int | None],
    to: Holder,
    lent: bool = True,
    reward: bool = False,
) -> None:
    """A count of None is the whole stack. What is not `lent` becomes the taker's own."""
    if not counts:
        raise Refusal("Tick something to hand over.", "items")
    if giver == to:
        raise Refusal(f"{to} has it already.", "to")
    items.load(act, [giver, to])
    if service := service_of(to):
        act.rely_on(service, "ended")
    stacks = [with_number(item.name, count or item.count) for item, count in counts.items()]
    names = join_names(stacks, items.MOST_NAMED)
    for item, count in counts.items():
        lender_id = (item.lender_id or _lender(giver, to, item)) if lent else None
        items.move(act, item, to, count, lender_id=lender_id)
    deed = f"{'handed' if lent else 'gave'} {names} to {mid_sentence(to)}"
    act.tell(f"{giver} {deed}", to_players=f"{public_name(giver)} {deed}")
    _reward(act, to, names, reward and not lent)


def _lender(giver: Holder, to: Holder, item: Item) -> UUID | None:
    """Only a retainer borrows. What is loot, or another retainer's own, is nobody's loan."""
    service = service_of(to)
    if not service or item.found_on_id or isinstance(giver, Retainer):
        return None
    return giver.id if isinstance(giver, Employer) else service.employer_id


def _reward(act: Draft, holder: Holder, what: str, is_earned: bool) -> None:
    if is_earned and (service := service_of(holder)) and service.retainer.makes_checks:
        payments.reward_with(act, service, "gear", Truncator(what).chars(limits.NAME))
