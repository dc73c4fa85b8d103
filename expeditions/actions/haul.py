"""The loot that comes home, and the items that a settlement makes of it.

Coins and what is sold become money. What someone keeps stays an item, and is loot no more.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from campaigns.acts import Draft
from expeditions.actions import loot, party
from expeditions.actions.report import Valuable
from expeditions.actions.settlement_state import SettlementState
from retainers.actions import items, presence
from retainers.models import Employer, Expedition, Item, Retainer
from retainers.models.items import Holder, stack_of
from rules.items import Stack, counted, with_number
from rules.refusal import Refusal
from rules.wording import join_names


class Haul(NamedTuple):
    """An expedition's loot that has not been settled yet."""

    home: list[Item]
    astray: list[Item]
    """With someone who has died, fled or left."""

    @classmethod
    def of(cls, expedition: Expedition | None) -> "Haul":
        haul = cls([], [])
        if expedition:
            found = Item.of(expedition.campaign_id).loot(expedition.id)
            for item in found.select_related("retainer", "employer", "place"):
                (haul.astray if _is_gone(item.holder) else haul.home).append(item)
        return haul

    @property
    def coins(self) -> Counter[str]:
        counts = Counter[str]()
        for item in self.home:
            if code := item.traits.get("coin"):
                counts[code] += item.count
        return counts

    @property
    def worth_in_coins(self) -> int:
        return sum(loot.worth_of(item) for item in self.home if item.traits.get("coin"))

    def valuables(self, common: str) -> list[Valuable]:
        """What has a price is sold. The rest stays with whoever uses it, or goes to `common`."""
        return [
            Valuable(_label(item), loot.worth_of(item), _usual_keeper(item, common))
            for item in self.home
            if not item.traits.get("coin")
        ]


def _is_gone(holder: Holder) -> bool:
    if isinstance(holder, Retainer):
        return not holder.in_service or bool(holder.absence)
    return getattr(holder, "fate", "") == "died"


def _label(item: Item) -> str:
    return with_number(item.name, item.count)


def _usual_keeper(item: Item, common: str) -> str:
    if loot.worth_of(item):
        return ""
    is_theirs = item.employer_id or (item.in_use and not party.is_animal_or_vehicle(item.holder))
    return item.holder.id.hex if is_theirs else common


def settle_items(home: SettlementState) -> None:
    """An amendment moves only the valuables whose keeper it changes."""
    act, haul = home.act, Haul.of(home.expedition if home.is_stored else None)
    had = Counter((name, taker) for name, _, taker in home.expedition.valuables if taker)
    has = Counter((each.name, each.taker) for each in home.report.valuables if each.taker)
    if not (haul.home or haul.astray or had or has):
        return
    presence.as_they_stand(act, home.engagements)
    keepers = _keepers(home)
    left_out = {each.key for each in home.people if not each.takes_share}
    for name, key in has:
        if key in left_out or key not in keepers:
            raise Refusal(f"{name} goes to someone who takes no share.")
    items.load(act, [*(item.holder for item in haul.home), *(keepers[key] for _, key in has)])
    _warn_of_differences(home, haul)
    free = [(_label(item), act.own(item), item.count) for item in haul.home]
    missing = set()
    for name, key in (had - has).elements():
        if held := _held(act, keepers.get(key), name):
            free.append((name, *held))
        else:
            missing.add(name)
            home.warnings.append(f"{name} is no longer with whoever kept it, so it is not moved.")
    for name, key in (has - had).elements():
        if found := next((each for each in free if each[0] == name), None):
            free.remove(found)
            items.move(act, found[1], keepers[key], found[2], found_on_id=None)
        elif name not in missing:
            items.gain(act, keepers[key], _as_found(home, name))
    for _, item, count in free:
        if count := min(count, item.count):
            items.spend(act, item, count)


def _keepers(home: SettlementState) -> dict[str, Employer | Retainer]:
    common = home.act.keep(party.common_stock)
    people = {
        each.key: home.heir(each.account) or home.act.own(party.person_of(each.account))
        for each in home.people
    }
    return people | {common.id.hex: common}


def _held(act: Draft, keeper: Holder | None, name: str) -> tuple[Item, int] | None:
    for stack in (counted(name), Stack(name)):
        for item in items.held_by(act, keeper) if keeper else ():
            if item.name == stack.name and item.count >= stack.number and not item.found_on_id:
                return item, stack.number
    return None


def _as_found(home: SettlementState, name: str) -> Stack:
    """Something that was sold at first is kept with the traits that it had."""
    equipment, stack = home.act.system.equipment, counted(name)
    sold: Iterable[Item] = home.act.keep(_sold) if home.amending else ()
    for item in sold:
        if item.found_on_id == home.expedition.id and item.name == stack.name:
            return stack_of(equipment, item)._replace(number=stack.number)
    return equipment.identified(stack)


def _sold(act: Draft) -> Sequence[Item]:
    return list(Item.of(act.campaign).filter(count=0).exclude(found_on=None))


def _warn_of_differences(home: SettlementState, haul: Haul) -> None:
    if haul.astray:
        lost = join_names([f"{_label(item)} (with {item.holder})" for item in haul.astray])
        home.warnings.append(f"Not counted, since it has not come home: {lost}.")
    dying = {each.key for each in home.people if each.died_on is not None}
    if carriers := {str(e.holder): None for e in haul.home if e.holder.id.hex in dying}:
        home.warnings.append(f"The loot on {join_names(list(carriers))} is counted as recovered.")
    if (coins := home.expedition.coins + haul.worth_in_coins) > home.report.coins and haul.coins:
        home.warnings.append(f"The list has {home.show(coins)} in coin, which is more than this.")
    named = {each.name for each in home.report.valuables}
    if left := [each.name for each in haul.valuables("") if each.name not in named]:
        home.warnings.append(f"On the list but not here, so struck out: {join_names(left)}.")
