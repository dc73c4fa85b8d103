"""Rations, which go by the day. Nothing is counted until a party has packed some."""

from collections import Counter
from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.dispatch import receiver

from campaigns.acts import Draft, action
from campaigns.acts.signals import finishing
from campaigns.models import Act
from expeditions.actions import party
from expeditions.actions.party import Person
from retainers.actions import conditions, items, party_rulings
from retainers.actions.ruling_causes import effects_of
from retainers.models import Expedition, Item, Retainer
from retainers.models.items import holder_id_of, stack_of
from rules.effects import Answer, Ask, GoHungry, IgnoreFood
from rules.supplies import to_open
from rules.wording import pluralize

TOPIC = "hunger"


def mouths(person: Any) -> int:
    """`person` is a character or a retainer, or their public fields. Animals graze."""
    return 0 if party.is_animal_or_vehicle(person) else getattr(person, "heads", 1)


def is_counted(expedition: Any, packed: Sequence[Any]) -> bool:
    """Rations that were bought start the count. Those that were found, or came along, don't."""
    if expedition.food:
        return bool(expedition.food == Expedition.Food.COUNTED)
    return any(item.traits.get("food") for item in packed)


@action(Act.Kind.EXPEDITION)
def count_food(act: Draft, expedition: Expedition, counted: bool) -> None:
    choice = Expedition.Food.COUNTED if counted else Expedition.Food.IGNORED
    act.change(party.require_under_way(act, expedition), food=choice)
    act.tell(f"Food is {'now' if counted else 'no longer'} counted for {expedition}")
    if not counted:
        party_rulings.close(act, expedition, TOPIC)


@receiver(finishing)
def live_through_the_days(act: Draft, **signal: Any) -> None:
    """One who is on two expeditions eats once."""
    days = act.campaign.today - act.was(act.campaign, "today")
    if days <= 0 or act.record.is_undo:
        return
    for expedition in party.under_way(act):
        act.change(expedition, lights=[])
        feed(act, expedition, party.present(act, party.went(act, expedition)), days)


def _fed(act: Draft) -> set[UUID]:
    return set()


def _has_anyone_rations(act: Draft) -> bool:
    return Item.of(act.campaign).rations().exists()


def feed(act: Draft, expedition: Expedition, people: Sequence[Person], days: int) -> None:
    """Each eats from their own pack, and then from the others'."""
    if days <= 0 or expedition.food == Expedition.Food.IGNORED:
        return
    if not (expedition.food or act.keep(_has_anyone_rations)):
        return
    rations = [item for item, stack in party.packs(act, people) if stack.traits.food]
    eating = [each for each in people if mouths(each) and each.id not in act.keep(_fed)]
    if not (eating and is_counted(expedition, rations)):
        return
    act.keep(_fed).update(each.id for each in eating)
    own = Counter({each.id: mouths(each) * days for each in eating})
    needed, has = own.total(), expedition.leftovers
    for item in rations:
        got = _open(act, expedition, item, min(own[holder_id_of(item)], needed - has))
        own[holder_id_of(item)] -= got
        has += got
    for item in rations:
        has += _open(act, expedition, item, needed - has)
    act.change(expedition, food=Expedition.Food.COUNTED, leftovers=max(has - needed, 0))
    act.change(expedition, unfed=expedition.unfed + needed - has if has < needed else 0)
    if has:
        act.tell(f"{expedition} ate {pluralize(min(has, needed), 'ration')}.")
    if has < needed:
        _ask_about_hunger(act, expedition, days - has * days // needed)
        return
    for each in eating:
        if isinstance(each, Retainer):
            conditions.remove(act, each, party_rulings.HUNGRY)


def _open(act: Draft, expedition: Expedition, item: Item, wanted: int) -> int:
    """Returns the days of food that it gave."""
    stack = stack_of(act.system.equipment, item)
    if count := to_open(stack, wanted):
        items.spend(act, item, count)
        _note_eaten(act, expedition, item, count)
    return count * stack.traits.food


def _eaten(expedition: Expedition) -> Counter[tuple[str, str]]:
    return Counter({(holder, name): count for holder, name, count in expedition.eaten})


def _note_eaten(act: Draft, expedition: Expedition, item: Item, count: int) -> None:
    eaten = _eaten(expedition)
    eaten[holder_id_of(item).hex, item.name] += count
    act.change(expedition, eaten=[[*key, number] for key, number in eaten.items() if number])


def give_back(act: Draft, expedition: Expedition, people: Sequence[Person], days: int) -> None:
    """For days that it turns out not to have lasted. Nothing was eaten on the hungry ones."""
    if days <= 0 or expedition.food != Expedition.Food.COUNTED:
        return
    own = Counter({each.id: mouths(each) * days for each in people})
    hungry = min(expedition.unfed, own.total())
    act.change(expedition, unfed=expedition.unfed - hungry)
    if not (due := own.total() - hungry):
        return
    holders = {*own, act.keep(party.common_stock).id}
    named = Item.of(act.campaign).filter(name__in={name for _, name in _eaten(expedition)})
    stacks = [act.own(item) for item in named if holder_id_of(item) in holders]
    spare, back = expedition.leftovers + due, 0
    for item in stacks:
        got = _close(act, expedition, item, min(own[holder_id_of(item)], spare - back))
        own[holder_id_of(item)] -= got
        back += got
    for item in stacks:
        back += _close(act, expedition, item, spare - back)
    act.change(expedition, leftovers=spare - back if expedition.eaten else 0)
    if back:
        act.tell(f"{expedition} has {pluralize(back, 'ration')} back.")


def _close(act: Draft, expedition: Expedition, item: Item, most: int) -> int:
    """The reverse of `_open`. Returns the days of food that went back into the stack."""
    each = stack_of(act.system.equipment, item).traits.food
    eaten = _eaten(expedition)[holder_id_of(item).hex, item.name]
    if count := each and min(most // each, eaten, item.spent):
        items.give_back(act, item, count)
        _note_eaten(act, expedition, item, -count)
    return count * each


def _ask_about_hunger(act: Draft, expedition: Expedition, days: int) -> None:
    """Days that have not been ruled on add up."""
    for ruling in party_rulings.pending(act, expedition, TOPIC):
        days += sum(each["days"] for each in effects_of(ruling.answers, "go_hungry"))
    text = f"is {pluralize(days, 'day')} short of food."
    answers = (
        Answer(label="They go hungry", effects=(GoHungry(days=days),)),
        Answer(label="Stop counting food", effects=(IgnoreFood(),)),
        Answer(label="They find enough"),
    )
    act.tell(f"{expedition} has no food left.")
    party_rulings.ask(act, expedition, Ask(topic=TOPIC, text=text, answers=answers))
