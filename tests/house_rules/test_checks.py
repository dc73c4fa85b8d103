"""Adding, changing and removing checks in a running campaign."""

from tests.house_rules.test_house_rules import edit
from tests.travel import assert_it_travels_whole
from tests.visitor import words


def test_a_check_comes_to_a_game_that_had_none_and_goes_again(play):
    game = play("plain")
    pell = game.retainer("Pell", game.employer())
    edit(game, "own_check_1", label="Nerve", at_down=True)
    edit(game, "own_check_1_circumstances", label_0="In the dark", value_0=-2)
    assert "Nerve 58%" in game.page()
    game.send("hit_points", pell, hp="0")
    assert "Nerve check" in game.page("rulings")
    assert game.check(pell, "4 4", "own_check_1", if_in_the_dark=True) == "fails"

    edit(game, "own_check_1", reset=1)
    assert game.campaign.house_rules == {}
    assert "Nerve" not in words(game.page().soup.select_one(".roster"))
    assert "Nerve check" not in words(game.page("rulings").soup.select_one("main"))
    assert "Nerve check: fails" in words(game.page("retainer", pell).soup.select_one("#rolls"))
    assert_it_travels_whole(game)


def test_a_result_typed_into_the_middle_of_the_hiring_roll(ose):
    ose.employer()
    edit(ose, "hiring", label_5="Haggles", from_5=6, to_5=6, effect_5="hesitant")
    assert ose.offer(ose.candidate("Pell"), "3 3") == "haggles"
    assert ose.offer(ose.candidate("Wenna"), "3 4") == "reroll"


def test_a_removed_check_closes_its_calls_and_is_not_rolled_after_an_adventure(ose):
    guards = ose.retainer("Guards", ose.employer(), kind="hireling", heads=4)
    ose.send("casualties", guards, heads=1)
    assert ose.rulings == [("Guards", "")]
    edit(ose, "loyalty_check", in_use=False)
    assert ose.rulings == []
    assert "loyalty checks" not in ose.page("settle_afterwards")
    ose.undo()
    assert ose.rulings == [("Guards", "")]


def test_ill_will_outlasts_the_hiring_roll(ose):
    ose.employer()
    assert ose.offer(ose.candidate("Pell"), "1 1") == "ill_will"
    edit(ose, "hiring", in_use=False)
    assert "ill will here" not in ose.page("hiring")
    assert_it_travels_whole(ose)
    edit(ose, "hiring", reset=1)
    assert "ill will here" in ose.page("hiring")
