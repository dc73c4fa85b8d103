"""Basic Fantasy, 4th edition, against its book."""

from fractions import Fraction

import pytest

from rules.games import load_system
from tests.rules.test_checks import odds, prepared

BFRPG = load_system("bfrpg")


def retainer(key, **values):
    return BFRPG.sheets.retainer_sheet({"class": key} | values)


def test_2000_xp_among_four_characters_and_a_retainer():
    shares, _ = BFRPG.advancement.divide({"other_xp": 2_000}, 0, 4, 1)
    assert (shares.each_character, shares.each_retainer) == (444, 222)


@pytest.mark.parametrize(("switches", "xp"), [((), 100), (("treasure_xp",), 600)])
def test_treasure_earns_xp_only_by_the_option(switches, xp):
    rules = load_system("bfrpg", frozenset(switches)).advancement
    assert rules.divide({"other_xp": 100}, 500, 1, 0)[0].each_character == xp


def test_a_thief_with_1000_xp_who_earns_2000_stops_at_2499():
    rules, thief = BFRPG.advancement, retainer("thief", xp=1_000)
    after = rules.with_xp(thief, rules.gain(thief, 2_000))
    assert (after["xp"], after["level"]) == (2_499, 2)


@pytest.mark.parametrize(("race", "xp"), [("", 550), ("Human", 550), ("Dwarf", 500)])
def test_humans_earn_a_tenth_more(race, xp):
    sheets = (retainer("fighter", ancestry=race), BFRPG.sheets.employer_sheet({"ancestry": race}))
    assert [BFRPG.advancement.gain(sheet, 500) for sheet in sheets] == [xp, xp]


@pytest.mark.parametrize(
    ("key", "xp", "attack", "saves"),
    [
        ("cleric", 1_170_000, 8, "5 6 9 11 10"),
        ("fighter", 1_560_000, 10, "5 6 8 9 10"),
        ("magic_user", 1_950_000, 7, "8 6 5 11 8"),
        ("thief", 975_000, 8, "6 8 8 6 8"),
    ],
)
def test_each_class_at_level_20(key, xp, attack, saves):
    sheet, combat = retainer(key, level=20), BFRPG.sheets.combat
    assert (sheet["xp"], combat.attack_bonus(sheet)) == (xp, attack)
    assert " ".join(target for _, target in combat.saves(sheet)) == saves


def test_cha_13_at_level_5_leads_five_of_level_2_at_most():
    employer = BFRPG.sheets.employer_sheet({"cha": 13, "level": 5})
    refused = [BFRPG.leadership.objection(employer, retainer("thief", level=n)) for n in (2, 3)]
    assert (BFRPG.leadership.capacity(employer), list(map(bool, refused))) == (5, [False, True])


def test_dice_of_11_with_cha_13_give_loyalty_9_which_passes_30_in_36():
    employer = {"cha": 13, "level": 5}
    result = prepared(BFRPG, "hiring", employer=employer).resolve([5, 6])
    loyalty = BFRPG.scores.starting_scores(BFRPG.sheets.employer_sheet(employer))["loyalty"]
    loyalty += sum(effect.by for effect in result.effects if effect.do == "shift")
    assert (result.outcome, loyalty) == ("eager", 9)
    assert odds(prepared(BFRPG, "loyalty", {"loyalty": loyalty}))["pass"] == Fraction(30, 36)


@pytest.mark.parametrize(("occasion", "shifts"), [("combat", [1]), ("adventure", [])])
def test_a_natural_2_raises_loyalty_only_in_a_fight(occasion, shifts):
    result = prepared(BFRPG, "loyalty", occasion=occasion).resolve([1, 1])
    assert [effect.by for effect in result.effects] == shifts
