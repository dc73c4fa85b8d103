import re

import pytest

from exchange.roster_import.columns import meanings
from rules.games import load_system
from tests.house_rules.test_house_rules import edit


def test_one_award_raises_one_level_and_stops_short_of_the_next(ose):
    wenna = ose.retainer("Wenna", ose.employer(level=5), hp_max=6, con=13, **{"class": "fighter"})
    ose.send("hit_points", wenna, hp="4")
    ose.send("give_xp", wenna, xp="4,500", dice="5")
    sheet = ose.sheet(wenna)
    assert (sheet["level"], sheet["xp"], sheet["hp_max"], ose.now(wenna).hp) == (2, 3_999, 12, 10)


@pytest.mark.parametrize(
    ("key", "sheet", "award", "gain"),
    [
        ("ose", {"class": "fighter", "str": 5}, 1_000, 800),
        ("ose", {"class": "cleric", "wis": 13}, 333, 349),
        ("ose", {"class": "thief", "dex": 18}, 1_000, 1_100),
        ("ose", {"class": "elf", "int": 16, "str": 13}, 1_000, 1_100),
        ("ose", {"class": "elf", "int": 13, "str": 18}, 1_000, 1_050),
        ("ose", {"class": "elf", "int": 18, "str": 3}, 1_000, 1_000),
        ("ose", {"class": "halfling", "dex": 3, "str": 13}, 1_000, 1_050),
        ("ose", {"class": "halfling", "dex": 13, "str": 13}, 1_000, 1_100),
        ("ose", {"class": "halfling", "level": 7}, 900_000, 900_000),
        ("osreign", {"class": "fighter", "str": 4}, 9_000, 9_000),
    ],
)
def test_the_prime_score_bonus_and_the_cap(key, sheet, award, gain):
    system = load_system(key)
    assert system.advancement.gain(system.sheets.retainer_sheet(sheet), award) == gain


def test_after_level_nine_hit_points_are_flat(ose):
    dwarf = ose.retainer(
        "Dorn", ose.employer(level=12), level=9, hp_max=40, con=18, **{"class": "dwarf"}
    )
    ose.send("give_xp", dwarf, xp=130_000)
    assert (ose.sheet(dwarf)["level"], ose.sheet(dwarf)["hp_max"]) == (10, 43)


def test_without_a_cap_each_level_gained_has_its_own_die(osreign):
    wenna = osreign.retainer("Wenna", osreign.employer(level=9), hp_max=8, **{"class": "fighter"})
    osreign.send("give_xp", wenna, xp=4_500, dice="2 7")
    assert (osreign.sheet(wenna)["level"], osreign.sheet(wenna)["hp_max"]) == (3, 17)


def test_a_normal_human_who_earns_any_xp_is_asked_for_a_class(ose):
    tam = ose.retainer("Tam", ose.employer(level=3), trade="Porter")
    ose.settle(other_xp=20_000, checks=False)
    assert ose.rulings == [("Tam", "class")]
    ose.rule(tam, "Thief")
    assert "Tam Thief 1" in ose.page()
    assert ose.sheet(tam)["xp"] == 1_199


def test_a_class_can_be_taken_with_a_real_hit_die(ose):
    tam = ose.retainer("Tam", ose.employer(level=3))
    ose.send("give_xp", tam, xp=1)
    link = ose.page().soup.find("a", string="Real dice…")["href"]
    ose.open(link).form.send(choice=0, dice="8")
    assert ose.sheet(tam)["hp_max"] == 8


def test_catching_up_and_then_passing_the_employer_each_need_a_ruling(ose):
    wenna = ose.retainer("Wenna", ose.employer(level=2), **{"class": "thief"})
    ose.send("give_xp", wenna, xp=1_200)
    assert "caught up" in ose.page("rulings")
    ose.rule(wenna, "Stays")
    ose.send("give_xp", wenna, xp=1_200)
    assert "outgrown" in ose.page("rulings")
    ose.rule(wenna, "Leaves")
    assert ose.service(wenna).ending == "moved on"


def test_the_expected_share_follows_the_levels_both_ways(osreign):
    aldric = osreign.employer(level=2)
    wenna = osreign.retainer("Wenna", aldric, **{"class": "fighter"})
    osreign.send("give_xp", wenna, xp=1_500)
    osreign.rule(wenna, "Make it 1")
    assert osreign.service(wenna).share == 1
    osreign.send("edit_employer", aldric, level=3)
    assert "now expects a share of ½, and has 1" in osreign.page("rulings")


def test_levelling_together_needs_no_ruling(osreign):
    aldric = osreign.employer(level=1)
    wenna = osreign.retainer("Wenna", aldric, share="1", xp=1_000, **{"class": "fighter"})
    osreign.settle(other_xp=2_400, checks=False)
    assert ([osreign.sheet(each)["level"] for each in (aldric, wenna)], osreign.rulings) == (
        [2, 2],
        [],
    )


def test_a_ruling_on_rank_lapses_when_the_employer_pulls_ahead_again(ose):
    aldric = ose.employer(level=2)
    ose.send("give_xp", ose.retainer("Wenna", aldric, **{"class": "thief"}), xp=1_200)
    ose.send("edit_employer", aldric, level=3)
    assert ose.rulings == []


def test_a_correction_takes_back_the_hit_points_of_a_lost_level(ose):
    wenna = ose.retainer("Wenna", ose.employer(level=5), hp_max=6, **{"class": "fighter"})
    ose.send("give_xp", wenna, xp=2_500, dice="5")
    ose.send("give_xp", wenna, xp=-2_250)
    assert (ose.sheet(wenna)["level"], ose.sheet(wenna)["hp_max"]) == (1, 6)


def test_a_knave_raises_three_abilities_by_ruling_and_loses_them_with_the_level(play):
    knave = play("knave")
    tam = knave.retainer("Tam", knave.employer(level=5), hp_max=6)

    def figures():
        return [knave.sheet(tam)[key] for key in ("level", "hp_max", "str", "dex", "con", "int")]

    knave.send("give_xp", tam, xp=1_000, dice="2 3")
    for ability in ("STR", "CON", "INT"):
        knave.rule(tam, ability)
    assert (figures(), knave.rulings) == ([2, 7, 3, 2, 3, 3], [])
    knave.undo()
    assert "choice 3 of 3" in knave.page("rulings")
    knave.send("give_xp", tam, xp=-1)
    assert (figures(), knave.rulings) == ([1, 6, 2, 2, 2, 2], [])


@pytest.mark.parametrize("system", ["cairn", "dnd5e", "plain"])
def test_a_game_with_no_xp_never_mentions_it(play, system):
    game = play(system)
    aldric = game.employer()
    tam = game.retainer("Tam", aldric, wage="1")
    pages = [game.settle(coins="100"), game.page(), game.page("retainer", tam)]
    pages += [game.page("edit_retainer", tam), game.page("edit_employer", aldric)]
    pages += [game.page(route) for route in ("settle_afterwards", "expeditions", "journal")]
    for page in pages:
        assert not re.search(r"\bXP\b|Level dice", page.text), page
    assert "Earns XP" not in [each.label for each in meanings(game.campaign.system).values()]


def test_a_choice_of_ability_follows_the_sheet_and_the_rules(play):
    knave = play("knave")
    tam = knave.retainer("Tam", knave.employer(level=5))
    knave.send("give_xp", tam, xp=1_000)
    knave.send("edit_retainer", tam, dex=10)
    assert "choice 1 of 3. STR CON" in knave.page("rulings")
    knave.rule(tam, "STR")
    edit(knave, "level_gains", attributes_chosen=1)
    assert knave.rulings == []


def test_a_choice_of_class_lapses_with_the_games_xp(ose):
    ose.send("give_xp", ose.retainer("Tam", ose.employer(level=3)), xp=1)
    edit(ose, "earning_xp", for_treasure="0", award="none")
    assert ose.rulings == [("Tam", "class")]
    edit(ose, "levels", highest=0, overrule=True)
    assert ose.rulings == []
