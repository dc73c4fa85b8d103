"""Buying and selling gear, animals and vehicles."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.text import Truncator

from campaigns.acts import Draft, action
from campaigns.models import Act
from retainers.actions import arrivals, items, ledger, payments
from retainers.actions.engagements import Position
from retainers.models import Employer, Engagement, Item, Retainer
from retainers.models.items import Holder, mid_sentence, public_name, service_of
from rules.capabilities.equipment import Ware
from rules.items import with_number
from rules.refusal import Refusal
from rules.terms import Terms
from rules.wording import join_names

MOST_CREATURES = 50
LONGEST_MEMO = 300
MARKET = "The market"


class Purchase(NamedTuple):
    """So many of one ware. It need not be on the price list."""

    ware: Ware
    number: int

    @property
    def cost(self) -> int:
        return self.ware.price * self.number

    def __str__(self) -> str:
        match self.ware.stacks:
            case [only] if only.number > 1 and not self.ware.creature:
                return with_number(only.name, only.number * self.number)
        return with_number(self.ware.name, self.number)


@action(Act.Kind.MONEY)
def equip(
    act: Draft,
    holder: Holder,
    purchases: Sequence[Purchase],
    payer: Employer | None = None,
    lent: bool = False,
    reward: bool = False,
) -> None:
    """With no `payer`, nothing is paid. An animal or a vehicle enters the payer's service."""
    holder, service = act.own(holder), service_of(holder)
    owner = payer or (service.employer if service else holder)
    names = join_names([str(each) for each in purchases], items.MOST_NAMED)
    has_things = any(not each.ware.creature for each in purchases)
    how = "" if not (service and has_things) else " as a loan" if lent else " as a gift"
    total = act.system.coinage.within_limit(sum(each.cost for each in purchases))
    if service:
        act.rely_on(service, "ended")
    if isinstance(holder, Retainer):
        act.rely_on(holder, "heads")
    if payer and total:
        whom = f" for {mid_sentence(holder)}" if has_things and holder != payer else ""
        act.tell(f"{payer} bought {names}{whom}{how}, for {act.system.coinage.show(total)}")
        _pay(act, payer, service if has_things else None, total, names + whom)
    elif has_things:
        act.tell(f"{holder} got {names}{how}")
    lender = owner if lent and service and isinstance(owner, Employer) else None
    for ware, number in purchases:
        if ware.creature:
            _take_into_service(act, ware, number, owner, service)
        for stack in () if ware.creature else ware.stacks:
            item = items.gain(
                act, holder, stack.times(number)._replace(in_use=False), lender=lender
            )
            items.take_up_if_there_is_a_place(act, item)
    if service and reward and has_things and not lent:
        payments.reward_with(act, service, "gear", Truncator(names).chars(LONGEST_MEMO // 2))


def _pay(act: Draft, payer: Employer, service: Engagement | None, total: int, what: str) -> None:
    memo = Truncator(what).chars(LONGEST_MEMO)
    if service and service.employer_id == payer.id:
        ledger.post(act, "gear", total, service, memo=memo)
    else:
        ledger.post(act, "expense", total, payer, outsider=MARKET, memo=memo)


def _take_into_service(
    act: Draft, ware: Ware, number: int, owner: Holder, beside: Engagement | None
) -> None:
    assert ware.creature
    if number > MOST_CREATURES:
        raise Refusal(f"{ware.name}: at most {MOST_CREATURES} can be bought at once.")
    if not isinstance(owner, Employer) or owner.fate:
        raise Refusal(f"{ware.name}: say which character pays, or the party.", "payer")
    leader = owner
    if owner.is_party:
        leader = beside.leader if beside else Employer.of(act.campaign).in_play()[0]
    post = Position(act.own(owner), act.own(leader), Terms(upkeep=ware.creature.upkeep))
    kind, sheet = ware.creature.kind, ware.creature.sheet
    scores = act.system.scores.fitting(ware.creature.scores, kind)
    namesakes = Retainer.of(act.campaign).filter(name__startswith=ware.name)
    taken = {*namesakes.values_list("name", flat=True), *(e.name for e in act.added(Retainer))}
    names = [ware.name, *(f"{ware.name} {n}" for n in range(2, len(taken) + number + 1))]
    for name in [each for each in names if each not in taken][:number]:
        arrivals.enlist(act, name, post, kind, sheet, starting=scores, stacks=ware.stacks)


@action(Act.Kind.MONEY)
def sell(act: Draft, item: Item, amount: int, payee: Employer, count: int | None = None) -> None:
    """`amount` is for all that are sold."""
    holder, sold = items.holder_of(act, item), with_number(item.name, count or item.count)
    items.spend(act, item, count)
    memo = Truncator(f"Sold: {sold}").chars(LONGEST_MEMO)
    ledger.post(act, "income", amount, payee, outsider=MARKET, memo=memo)
    whom = "" if payee == holder else f", which goes to {payee.mid_sentence}"
    deed = f"sold {sold} for {act.system.coinage.show(amount)}{whom}"
    act.tell(f"{holder} {deed}", to_players=f"{public_name(holder)} {deed}")
