"""Rosters, stat blocks and Foundry's actors bring items."""

import json

import pytest

from rules.games import load_system
from tests.exchange.test_roster_files import actor, only, read
from tests.exchange.test_roster_import import bring, named


def line(recruit, system="ose"):
    return load_system(system).sheets.retainer_profile(recruit.sheet, recruit.kind).line


def in_use(recruit):
    return [stack.name for stack in recruit.stacks if stack.in_use]


@pytest.mark.parametrize(
    ("ac", "damage", "shown", "wielded"),
    [
        ("", "", "AC 4 · THAC0 19 · d4", ["dagger"]),
        ("2", "1d8", "AC 2 · THAC0 19 · 1d8", ["sword"]),
        ("7", "d12", "AC 7 · THAC0 19 · d12", []),
    ],
)
def test_gear_sets_only_what_a_row_leaves_out(ac, damage, shown, wielded):
    gear = '"chain mail, shield, dagger, sword, a lucky tooth"'
    wenna = only(f"Name,Class,AC,Damage,Gear\nWenna,Fighter 1,{ac},{damage},{gear}")
    assert (line(wenna), in_use(wenna)) == (shown, ["chain mail", "shield", *wielded])


def test_a_stat_blocks_damage_has_its_bonus_in_it_and_picks_the_weapon():
    block = "Hob, Fighter 1: AC 5, hp 7, Dmg 1d8+1, STR 13; Gear: dagger, sword, chain mail"
    hob = only(block)
    assert (line(hob), in_use(hob)) == ("AC 5 · THAC0 18 · 1d8+1", ["sword", "chain mail"])


def test_foundrys_unworn_armour_stays_in_the_pack():
    hob = actor(scores={})
    for item in hob["items"]:
        item["system"]["equipped"] = False
    hob["items"].append({"name": "Rations, Iron", "type": "item", "system": {"quantity": 7}})
    hob = only(json.dumps(hob))
    assert (line(hob)[:4], hob.sheet["ac_bonus"], in_use(hob)) == ("AC 9", 0, [])
    assert (hob.stacks[-1].name, hob.stacks[-1].number) == ("Rations (Iron)", 7)
    assert hob.stacks[-1].traits.food == 1


def test_an_animal_or_a_vehicle_has_the_figures_that_its_row_leaves_out():
    mule, runt, cart = read("Name,Class,HP\nBess,Mule,\nPack mule 2,,3\nOld Creaky,Cart,").recruits
    assert (line(mule), mule.scores) == ("AC 7 · THAC0 18 · d4", {"loyalty": 8})
    assert [each.sheet["hp_max"] for each in (mule, runt)] == [9, 3]
    assert [each.kind for each in (mule, runt, cart)] == ["animal", "animal", "vehicle"]


def test_more_than_anyone_can_hold_is_a_fault_of_that_cell():
    (fault,) = read('Name,Kind,Head count,Gear\nBowmen,mercenary,9,"900,000,000 arrows"').faults()
    assert "arrows: a stack holds at most" in fault


def test_what_is_worn_and_what_is_only_carried_survive_our_own_export(ose, play):
    aldric, gear = (
        ose.employer(),
        "leather armour, plate mail, Sword +1, six torches, a lucky tooth",
    )
    wenna = ose.retainer("Wenna", aldric, gear=gear)
    other = play("ose")
    bring(other, ose.download("roster_csv"))
    copy = named(other, "Wenna")
    held = [
        {name: (i.count, i.weight, i.traits, i.in_use) for name, i in game.items(person).items()}
        for game, person in ((ose, wenna), (other, copy))
    ]
    assert (held[1], copy.sheet) == (held[0], wenna.sheet)
    assert (copy.sheet["armour"], copy.sheet["damage"]) == ("leather", "d8+1")
