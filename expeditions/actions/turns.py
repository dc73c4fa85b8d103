"""Turns in the dungeon, and the lights that they burn."""

from collections.abc import Sequence

from campaigns.acts import Draft, action
from campaigns.models import Act
from expeditions.actions import party
from retainers.actions import conditions, items
from retainers.models import Expedition, Item, Retainer
from retainers.models.items import holder_id_of, stack_of
from rules import limits, supplies
from rules.refusal import Refusal
from rules.supplies import Light
from rules.wording import pluralize


@action(Act.Kind.EXPEDITION)
def light(act: Draft, expedition: Expedition, item: Item, bearer: party.Person) -> None:
    expedition, stack = (
        party.require_under_way(act, expedition),
        stack_of(act.system.equipment, item),
    )
    if len(expedition.lights) >= supplies.MOST_LIGHTS:
        raise Refusal(f"The limit is {supplies.MOST_LIGHTS} lights at once.")
    lit = Light(bearer.id.hex, item.name, stack.traits.light, stack.traits.light)
    packed = [item for item, _ in party.packs(act, party.present(act, party.went(act, expedition)))]
    if not (fuel := _fuel(act, lit, [act.own(item), *packed])):
        raise Refusal(f"Nobody has anything for {item.name} to burn.", "item")
    items.spend(act, fuel[0], 1)
    act.change(expedition, lights=[*expedition.lights, list(lit)])
    act.tell(f"{bearer} has a light: {item.name}, for {pluralize(lit.left, 'turn')}")


@action(Act.Kind.EXPEDITION)
def put_out(act: Draft, expedition: Expedition) -> None:
    act.change(party.require_under_way(act, expedition), lights=[])
    act.tell(f"{expedition} put out its lights")


@action(Act.Kind.TIME)
def pass_turns(act: Draft, expedition: Expedition, turns: int = 1) -> None:
    expedition = party.require_under_way(act, expedition)
    if expedition.turn + turns > limits.LAST_DAY:
        raise Refusal(f"The count ends at turn {limits.LAST_DAY:,}.", "turns")
    act.change(expedition, turn=expedition.turn + turns)
    act.tell(f"Turn {expedition.turn:,}" + (f", after {turns:,} more" if turns > 1 else ""))
    people = party.present(act, party.went(act, expedition))
    if expedition.lights:
        _burn_all(act, expedition, people, turns)
    conditions.pass_turns(act, [each for each in people if isinstance(each, Retainer)], turns)


def _burn_all(
    act: Draft, expedition: Expedition, people: Sequence[party.Person], turns: int
) -> None:
    """Turn by turn, so that lights share the last torches. One who has gone takes theirs along."""
    names = {each.id.hex: each.name for each in people}
    packed = [item for item, _ in party.packs(act, people)]
    burning = [Light(*each) for each in expedition.lights if each[0] in names]
    fuel = {each[:2]: _fuel(act, each, packed) for each in burning}
    relit = 0
    for _ in range(turns):
        lights, burning = burning, []
        for each in lights:
            if each.left > 1:
                burning.append(each._replace(left=each.left - 1))
            elif spare := next((item for item in fuel[each[:2]] if item.count), None):
                items.spend(act, spare, 1)
                burning.append(each._replace(left=each.full))
                relit += 1
            else:
                act.tell(f"{names[each.bearer]}’s light has gone out.")
    act.change(expedition, lights=[list(each) for each in burning])
    if relit:
        act.tell(
            "A light burned down, and was lit afresh."
            if relit == 1
            else f"Lit afresh {relit:,} times."
        )
    if not burning:
        act.tell("The party is in the dark.")
    elif (left := max(each.left for each in burning)) <= supplies.FAILING:
        has_more = any(item.count for each in burning for item in fuel[each[:2]])
        last = "" if has_more else ", and there is no more"
        act.tell(f"The light is failing: {pluralize(left, 'turn')} left{last}.")


def _fuel(act: Draft, lit: Light, packed: Sequence[Item]) -> list[Item]:
    """What keeps it burning, with its bearer's own first."""
    equipment = act.system.equipment
    stacks = [stack_of(equipment, each) for each in packed]
    feeds = supplies.feeding(equipment, lit, stacks)
    found = [item for item, stack in zip(packed, stacks, strict=True) if feeds(stack)]
    return sorted(found, key=lambda item: holder_id_of(item).hex != lit.bearer)
