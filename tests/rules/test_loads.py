"""Loads and movement, by each game's own rule."""

from fractions import Fraction

import pytest

from rules.capabilities.equipment import Carrier
from rules.games import load_system, system_names
from rules.items import Stack, Traits


def load(game, gear="", weight=0, switch="", kind="retainer", heads=1, **values):
    system = load_system(game, frozenset(switch.split()))
    stacks = system.equipment.read(gear, heads)
    sheet, stacks = system.equipment.outfit(Carrier(values, kind, heads), stacks)
    idol = [Stack("Idol", 1, Fraction(weight), Traits(sort="treasure"))] if weight else []
    return system.equipment.load(Carrier(sheet, kind, heads), [*stacks, *idol])


@pytest.mark.parametrize(
    ("gear", "carried", "movement", "miles"),
    [
        ("chainmail, shield, sword", 560, 90, 18),
        ("chainmail, shield, sword, rope", 640, 60, 12),
        ("chainmail, shield, sword, rope, 6 torches, a lucky tooth", 640, 60, 12),
        ("long bow, 20 arrows", 30, 120, 24),
        ("300 gp, 98 sp, 2 gems", 400, 120, 24),
        ("1,600 gp", 1_600, 30, 6),
        ("1,591 gp, potion of healing", 1_601, 0, 0),
    ],
)
def test_detailed_encumbrance(gear, carried, movement, miles):
    found = load("ose", gear)
    assert (found.carried, found.movement, found.miles) == (carried, movement, miles)
    assert found.overload == ("" if movement else "can’t move")


@pytest.mark.parametrize(
    ("armour", "rates"), [("rope", [120, 90, 0]), ("leather", [90, 60, 0]), ("plate", [60, 30, 0])]
)
def test_basic_encumbrance_goes_by_armour_and_treasure(armour, rates):
    found = [load("ose", armour, weight, "basic_encumbrance") for weight in (0, 1_600, 1_601)]
    assert [each.movement for each in found] == rates


@pytest.mark.parametrize(
    ("kind", "trade", "coins", "movement", "overload"),
    [
        ("animal", "Mule", 2_000, 120, ""),
        ("animal", "Mule", 2_001, 60, ""),
        ("animal", "Mule", 4_001, 0, "can’t move"),
        ("animal", "Giant newt", 9_000, None, ""),
        ("vehicle", "Cart", 4_000, 60, ""),
        ("vehicle", "Cart", 4_001, 60, "needs twice the team"),
        ("vehicle", "Cart", 8_001, 0, "can’t move"),
    ],
)
def test_animals_and_vehicles_go_by_their_own_figures(kind, trade, coins, movement, overload):
    found = load("ose", f"{coins} gp", kind=kind, trade=trade)
    assert (found.carried, found.movement, found.overload) == (coins, movement, overload)


def test_a_group_carries_so_much_a_head():
    spearmen = load("ose", "leather, shield, spear, rope, 2,000 gp in all", heads=20)
    assert (spearmen.shown, spearmen.movement_shown) == ("510 cn", "90′")


@pytest.mark.parametrize(
    ("gear", "weight", "values", "movement"),
    [
        ("", 60, {}, 40),
        ("1,201 gp", 0, {}, 30),
        ("", 151, {}, 0),
        ("", 80, {"str": 18}, 40),
        ("", 26, {"str": 3}, 30),
        ("", 51, {"ancestry": "Halfling"}, 30),
        ("leather armour", 0, {}, 30),
        ("leather armour +1", 0, {}, 40),
        ("chain mail", 21, {}, 10),
        ("chain mail +1", 0, {}, 30),
    ],
)
def test_basic_fantasy_weighs_pounds_against_strength(gear, weight, values, movement):
    assert load("bfrpg", gear, weight, **values).movement == movement


@pytest.mark.parametrize(("strength", "allowance"), [(10, 0), (16, 35), (6, -15)])
def test_osric_takes_off_the_strength_allowance(strength, allowance):
    weights = (35, 36, 70, 71, 105, 106, 150, 151)
    rates = [load("osric", "", each + allowance, str=strength).movement for each in weights]
    assert rates == [120, 90, 90, 60, 60, 30, 30, 0]


def test_acks_counts_stone():
    gear = "plate, two-handed sword, crossbow, 12 daggers"
    light, laden = load("acks", gear), load("acks", f"{gear}, 8,000 gp")
    assert (light.shown, light.movement) == ("10 stone", 60)
    assert (laden.shown, laden.movement) == ("18 stone", 30)
    assert load("acks", str=16).limit == 22


def test_fifth_edition_carries_fifteen_times_strength():
    assert load("dnd5e", "7,500 gp", str=10)[:3] == (150, 150, 30)
    assert load("dnd5e", "7,501 gp", str=10).overload
    slowed = [load("dnd5e", "", each, "variant_encumbrance", str=10) for each in (50, 51, 101)]
    assert [each.movement for each in slowed] == [30, 20, 10]


@pytest.mark.parametrize(
    ("game", "gear", "shown", "is_over"),
    [
        ("cairn", "chainmail, halberd, bow, tent, rope, a skull", "10 of 10 slots", True),
        ("cairn", "3 torches, chalk, 99 gp", "1 of 10 slots", False),
        ("cairn", "4 torches, 100 gp", "3 of 10 slots", False),
        ("mausritter", "heavy armour, spear, twine, 500 pips", "6 of 6 slots", False),
        ("mausritter", "heavy armour, spear, twine, 501 p", "7 of 6 slots", True),
        ("knave", "a week’s rations, 500 cp", "12 of 12 slots", False),
        ("knave", "a week’s rations, 501 cp", "13 of 12 slots", True),
    ],
)
def test_slots(game, gear, shown, is_over):
    found = load(game, gear)
    assert (found.shown, bool(found.overload), found.movement) == (shown, is_over, None)


def test_a_players_mouse_has_ten_slots_and_a_cairn_mule_six():
    assert load("mausritter", kind="").limit == 10
    assert load("cairn", kind="animal", trade="Mule").limit == 6


@pytest.mark.parametrize("game", [key for key in system_names() if load_system(key).equipment.unit])
def test_a_campaign_can_switch_loads_off(game):
    assert "no_loads" in load_system(game).switches
    assert load(game, "rope", switch="no_loads") is None
