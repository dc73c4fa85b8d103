"""The expedition that is under way when the sample opens."""

from campaign_setup.demo.game import DemoGame
from campaigns.acts import Draft
from expeditions.actions import loot, marching, party, setting_out, turns
from expeditions.actions.report import Account
from retainers.actions import items
from retainers.models import Employer, Engagement, Expedition, Item
from rules.items import Stack
from rules.loot import read

TORCHES, DAYS_OF_FOOD, TURNS = 12, 5, 10


def delve(table: DemoGame) -> None:
    """The cast set out yesterday with those whom they lead, and have found something."""
    with table.act() as act:
        going = _going(act, len(table.setting.cast))
        people = party.present(act, going)
        bearer = next((e for e in people if getattr(e, "kind", "") == "hireling"), people[-1])
        porter = next((e for e in people if getattr(e, "kind", "") == "animal"), people[0])
        trip = setting_out.set_out(act, table.setting.under_way, going, act.today - 1).id
        torch = _first(act, "light", TORCHES)
        torches = torch and items.gain(act, bearer, torch)
        if rations := _first(act, "food", DAYS_OF_FOOD * len(people)):
            items.gain(act, porter, rations)
    with table.act() as act:
        expedition = Expedition.objects.get(pk=trip)
        if torches:
            turns.light(act, expedition, Item.objects.get(pk=torches.pk), bearer)
        turns.pass_turns(act, expedition, TURNS)
        marching.march(act, expedition, people[1], "front")
    with table.act() as act:
        coinage, finds = act.system.coinage, table.setting.finds
        typed = f"340 {coinage.main}, {finds[0]} 200 {coinage.main}, {table.setting.foes} 100 xp"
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


def _first(act: Draft, trait: str, number: int) -> Stack | None:
    """Some of the first thing on the price list that gives light or food by itself."""
    stacks = (stack for ware in act.system.equipment.wares for stack in ware.stacks)
    found = (each for each in stacks if getattr(each.traits, trait) and not each.traits.fuel)
    return next((each._replace(number=number) for each in found), None)
