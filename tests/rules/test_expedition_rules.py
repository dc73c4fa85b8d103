from fractions import Fraction

import pytest

from rules import loot, marching
from rules.games import load_system
from rules.loot import Foe
from rules.refusal import Refusal
from rules.shares import Claim
from rules.whole_coins import split_whole_coins

OSE = load_system("ose", frozenset(), "{}")
FOUR = [Claim(name, name, Fraction(1)) for name in "ABCD"]


def found(text):
    read = loot.read(text, OSE.coinage, OSE.equipment)
    return [e if isinstance(e, Foe) else (e.name, e.number, e.traits.worth) for e in read]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("200 sp", [("sp", 200, 10)]),
        ("1,200 gold and 3 pp", [("gp", 1_200, 100), ("pp", 3, 500)]),
        ("a ruby 50 gp", [("Ruby", 1, 5_000)]),
        ("Silver crown, 500 gp", [("Silver crown", 1, 50_000)]),
        ("a gold ring worth 2 gp 5 sp", [("Gold ring", 1, 250)]),
        ("3 pearls (20 gp each)", [("pearls", 3, 2_000)]),
        ("3 pearls 10 gp", [("3 pearls", 1, 1_000)]),
        ("Sword +1, 9 gp", [("Sword +1", 1, 0), ("gp", 9, 100)]),
        ("4 ghouls 100 xp", [Foe("4 ghouls", 100)]),
        ("4 ghouls, 25 XP each; 5 cp", [Foe("4 ghouls", 100), ("cp", 5, 1)]),
        ("a map of level 2", [("Map of level 2", 1, 0)]),
    ],
)
def test_one_box_reads_coins_valuables_and_foes(text, expected):
    assert found(text) == expected


@pytest.mark.parametrize(
    "text", ["-5 gp", "2.5 gp", "a gem 0.001 gp", "x" * 121, "rats 9999999999 xp"]
)
def test_what_cannot_be_loot_is_refused(text):
    with pytest.raises(Refusal):
        found(text)


def test_coins_are_split_without_making_change():
    coins = OSE.coinage.count("7 pp, 130 gp and 45 sp")
    split = split_whole_coins(OSE.coinage, 3_500 + 13_000 + 450, coins, FOUR)
    assert split.coins["A"] == {"pp": 1, "gp": 32, "sp": 11}
    assert split.coins_left == {"pp": 3, "gp": 2, "sp": 1}
    assert (set(split.payouts.values()), split.remainder) == ({3_810}, 1_710)


@pytest.mark.parametrize("pot", [0, 1, 333, 3_499, 3_950, 9_001])
def test_whole_coins_add_up_whatever_is_held_back_or_sold(pot):
    split = split_whole_coins(OSE.coinage, pot, {"pp": 7, "sp": 45}, FOUR)
    assert sum(split.payouts.values()) + split.remainder == pot
    assert min(*split.payouts.values(), split.remainder) >= 0


def test_newcomers_end_their_usual_row_and_leavers_drop_out():
    kinds = {"a": "", "b": "retainer", "c": "animal", "d": ""}
    order = marching.arranged({"rear": ["gone", "d"]}, kinds)
    assert order == {"front": ["a"], "middle": ["b"], "rear": ["d", "c"]}
    assert marching.moved(order, "a", "rear", "c") == {
        "front": [],
        "middle": ["b"],
        "rear": ["d", "a", "c"],
    }
