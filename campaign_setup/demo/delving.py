"""The expedition that is under way when the sample opens."""

from campaign_setup.demo.game import DemoGame
from campaigns.acts import Draft
from expeditions.actions import loot, marching, party, setting_out, turns
from expeditions.actions.food import mouths
from expeditions.actions.report import Account
from retainers.actions import items
from retainers.models import Employer, Engagement, Expedition, Item, Retainer
from retainers.models.items import carrier_of, stack_of
from rules.items import Stack, wielded
from rules.loot import read

TORCHES, DAYS_OF_FOOD, TURNS = 12, 5, 10


def delve(table: DemoGame) -> None:
    """The cast set out yesterday with those whom they lead, and have found something."""
    with table.act() as act:
        going = _going(act, len(table.setting.cast))
        people = party.present(act, going)
        torch = _first(act, "light", TORCHES)
        hirelings = [e for e in people if getattr(e, "kind", "") == "hireling"] or people[-1:]
        bearer = next((e for e in hirelings if torch and _has_room(act, e, torch)), hirelings[0])
        porter = next((e for e in people if getattr(e, "kind", "") == "animal"), people[0])
        trip = setting_out.set_out(act, table.setting.under_way, going, act.today - 1).id
        torches = torch and _pack(act, bearer, torch)
        if rations := _first(act, "food", DAYS_OF_FOOD * len(people)):
            _pack(act, porter, rations)
        for each in people:
            if isinstance(each, Retainer) and mouths(each):
                _arm(act, each)
    with table.act() as act:
        expedition = Expedition.objects.get(pk=trip)
        if torches:
            turns.light(act, expedition, Item.objects.get(pk=torches.pk), bearer)
        turns.pass_turns(act, expedition, TURNS)
        marching.march(act, expedition, people[1], "front")
    with table.act() as act:
        coinage, finds = act.system.coinage, table.setting.finds
        typed = f"340 {coinage.main}, {finds[0]} 200 {coinage.main}"
        typed += f", {table.setting.foes} 100 xp" if act.system.advancement else ""
        found = read(typed, coinage, act.system.equipment)
        carrier = type(porter).objects.get(pk=porter.pk)
        loot.add(act, Expedition.objects.get(pk=trip), found, carrier)


def _going(act: Draft, cast: int) -> list[Account]:
    serving = Engagement.of(act.campaign).running().with_people()
    going: list[Account] = []
    for character in Employer.of(act.campaign).in_play()[:cast]:
        led = (each for each in serving if each.leader_id == character.id and each.is_present)
        going += [character, *(e for e in led if e.retainer.kind not in act.system.stay_home)]
    return going


def _has_room(act: Draft, person: party.Person, stack: Stack) -> bool:
    equipment = act.system.equipment
    held = [stack_of(equipment, each) for each in items.held_by(act, person)]
    load = equipment.load(carrier_of(person), [*held, stack])
    return not (load and load.overload)


def _pack(act: Draft, person: party.Person, stack: Stack) -> Item:
    """What would overload them is held in common."""
    holder = person if _has_room(act, person, stack) else party.common_stock(act)
    return items.gain(act, holder, stack)


def _arm(act: Draft, retainer: Retainer) -> None:
    """One with empty hands gets the cheapest weapon that leaves their sheet as it is."""
    equipment, carrier = act.system.equipment, carrier_of(retainer)
    held = [stack_of(equipment, each) for each in items.held_by(act, retainer)]
    if wielded(held):
        return
    for ware in sorted(equipment.wares, key=lambda each: each.price):
        if [each.traits.sort for each in ware.stacks] == ["weapon"]:
            weapon = ware.stacks[0].times(retainer.heads)._replace(in_use=True)
            is_alike = equipment.sheet_with(carrier, [], [weapon]) == retainer.sheet
            if is_alike and _has_room(act, retainer, weapon):
                items.gain(act, retainer, weapon)
                return


def _first(act: Draft, trait: str, number: int) -> Stack | None:
    """Some of the first thing on the price list that gives light or food by itself."""
    stacks = (stack for ware in act.system.equipment.wares for stack in ware.stacks)
    found = (each for each in stacks if getattr(each.traits, trait) and not each.traits.fuel)
    return next((each._replace(number=number) for each in found), None)
