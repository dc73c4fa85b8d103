"""A ruling closes when its cause has gone, and each answer does what its label says."""

import pytest

from campaigns.models import direct_writes
from retainers.models import Employer, Retainer, Ruling
from tests.game import GP, state
from tests.house_rules.test_house_rules import edit
from tests.visitor import words


def buttons(game, retainer):
    return [words(each) for each in game.page("rulings").row(retainer.name).select("button")]


def store(game, **fields):
    """Rewrite the latest ruling, as a file or an earlier release may have left it."""
    with direct_writes():
        Ruling._base_manager.filter(pk=game.newest(Ruling).pk).update(**fields)


@pytest.fixture
def archers(ose):
    ose.send("hire_troop", troop="Archer", heads=6, employer=ose.employer())
    return ose.newest(Retainer)


@pytest.fixture
def fallen(play):
    """An ACKS henchman of loyalty +2, at 0 hit points."""
    game = play("acks")
    wenna = game.retainer("Wenna", game.employer(cha=16))
    game.send("hit_points", wenna, hp="0")
    return game, wenna


def test_real_dice_open_on_the_answer_that_rolls_and_show_its_odds(fallen):
    game, wenna = fallen
    with game.writing_nothing():
        page = game.page("answer", game.newest(Ruling))
    assert "2d6 +1" in page
    assert "can’t show 7" in game.refused(page.form, dice="7 1").error("dice")
    page.form.send(dice="4 4")
    assert (game.now(wenna).status, game.loyalty(wenna)) == ("serving", 1)
    assert (game.last_roll["aim"], game.last_roll["outcome"]) == ("2d6 +1", "loyal")


def test_dice_typed_beside_an_answer_that_rolls_none_kill_nobody(fallen):
    game, _ = fallen
    page = game.refused(game.form("answer", game.newest(Ruling)), choice=0, dice="4 4")
    assert "“Dead” rolls no dice" in page.error("dice")


def test_a_ruling_with_no_dice_opens_on_no_answer(ose):
    ose.send("hit_points", ose.retainer("Wenna", ose.employer()), hp="0")
    assert ose.refused(ose.form("answer", ose.newest(Ruling))).error("choice")


def test_dead_at_no_hit_points_takes_one_head_of_a_group(ose, archers):
    ose.send("hit_points", archers, hp="0")
    before = state(ose.campaign)
    assert "Archer × 6 one down" in ose.page()
    assert buttons(ose, archers) == ["Dead: 1 of 6", "Still alive"]
    ose.rule(archers, "Dead")
    group = ose.now(archers)
    assert (group.status, group.heads, group.hp) == ("serving", 5, group.sheet["hp_max"])
    assert buttons(ose, archers) == ["Morale check", "Waive"]
    ose.undo()
    assert state(ose.campaign) == before
    ose.rule(archers, "Dead")
    ose.advance(30)
    assert ose.owed(archers) == 25 * GP
    assert "Mark all 5 dead" in ose.page("retainer_menu", archers)


def test_each_check_settles_one_call_for_it(ose, archers):
    ose.send("casualties", archers, heads=1)
    ose.check(archers, "1 1", "morale")
    assert ose.rulings == []
    ose.send("casualties", archers, heads=1, new_fight=True)
    ose.send("casualties", archers, heads=2)
    assert len(ose.rulings) == 2
    ose.send("answer", ose.newest(Ruling), dice="1 1")
    assert len(ose.rulings) == 1


def test_no_check_is_called_for_after_two_passes_or_more(ose, archers):
    ose.send("casualties", archers, heads=1)
    for _ in range(3):
        ose.check(archers, "1 1", "morale")
    ose.send("casualties", archers, heads=2)
    assert ose.rulings == []


def asking_a_raise(ix, name="Brakka", wage="8", employer=None):
    guard = ix.retainer(name, employer or ix.employer(), wage=wage)
    ix.check(guard, "1 failure", "dedication")
    ix.rule(guard, "Demands new terms")
    return guard


def test_a_raise_never_cuts_a_wage(ix):
    guard = asking_a_raise(ix)
    ix.send("terms", guard, wage="12")
    store(ix, open=True)
    ix.rule(guard, "Raise to 10 gf")
    assert (ix.service(guard).wage, ix.rulings) == (12 * GP, [])


@pytest.mark.parametrize(("wage", "still_open"), [("12", False), ("9", True)])
def test_a_transfer_at_the_wage_demanded_closes_the_demand(ix, wage, still_open):
    guard = asking_a_raise(ix)
    ix.send("transfer", guard, employer=ix.employer("Mirel"), wage=wage)
    assert bool(ix.rulings) == still_open


def test_a_raise_is_named_in_the_coins_of_today(ix):
    guard = asking_a_raise(ix)
    ix.refused(ix.form("edit_rules", section="coins"), main="cr", code_0="cr").form.send(
        overrule=True
    )
    assert buttons(ix, guard)[0] == "Raise to 10 cr"


def test_one_answer_for_all_is_for_those_shown_under_it(ix):
    aldric = ix.employer()
    guards = [asking_a_raise(ix, n, w, aldric) for n, w in (("A", "8"), ("B", "8"), ("C", "4"))]
    page = ix.page("rulings")
    late = asking_a_raise(ix, "D", "8", aldric)
    page.button("Raise to 10", page.row("All 2")).send()
    assert [ix.service(each).wage // GP for each in (*guards, late)] == [10, 10, 4, 8]


def test_a_ruling_is_announced_only_while_it_is_listed(ose):
    aldric = ose.employer()
    wenna = ose.retainer("Wenna", aldric)
    ose.send("away", aldric)
    ose.send("hit_points", wenna, hp="0")
    assert ose.last_act.story[1] == "Kept until Aldric is back: Wenna is at 0 hit points."
    assert ose.rulings == []
    ose.send("away", aldric)
    assert ose.rulings == [("Wenna", "down")]


def test_wergild_stays_with_the_employer_and_is_listed_if_they_die_while_away(osreign):
    osreign.send("settings", switch_wergild=True)
    aldric = osreign.employer()
    guards = osreign.retainer("Guards", aldric, kind="mercenary", heads=6, wage="1")
    osreign.send("casualties", guards, heads=1)
    osreign.rule(guards, "Waive")
    osreign.send("transfer", guards, employer=osreign.employer("Mirel"))
    osreign.send("away", aldric)
    assert osreign.rulings == []
    osreign.send("succession", aldric)
    osreign.rule(guards, "Pay")
    purses = {each.name: each.purse for each in Employer.of(osreign.campaign)}
    assert (purses["Aldric"], purses["Mirel"]) == (-50 * GP, 0)


def test_a_change_of_cha_and_its_reversal_leave_nothing_to_rule(ose):
    aldric = ose.employer()
    wenna = ose.retainer("Wenna", aldric)
    ose.send("edit_employer", aldric, cha=13)
    ose.send("edit_employer", aldric, cha=16)
    assert (len(ose.rulings), buttons(ose, wenna)[0]) == (1, "Loyalty +2")
    ose.send("edit_employer", aldric, cha=10)
    assert ose.rulings == []


def test_a_level_taken_back_takes_its_ruling_back(play):
    acks = play("acks")
    wenna = acks.retainer("Wenna", acks.employer(level=5))
    acks.send("edit_retainer", wenna, level=2)
    acks.send("edit_retainer", wenna, level=1)
    assert len(acks.rulings) == 1


def test_a_choice_of_class_follows_the_rules_and_the_sheet(ose):
    wenna = ose.retainer("Wenna", ose.employer(level=3))
    ose.send("give_xp", wenna, xp="100")
    edit(ose, "classes", label_2="")
    assert buttons(ose, wenna) == ["Fighter", "Magic-user", "Thief", "Not yet"]
    ose.send("edit_retainer", wenna, **{"class": "thief"})
    assert ose.rulings == []


@pytest.mark.parametrize(
    "effect",
    [
        {"do": "make_check", "check": "own_check_1", "options": []},
        {"do": "shift", "track": "faith", "by": 1, "reason": "A sign"},
    ],
)
def test_an_answer_whose_check_or_score_is_gone_still_settles_it(fallen, effect):
    game, _ = fallen
    store(game, answers=[{"label": "Go on", "effects": [effect]}])
    game.send("answer", game.newest(Ruling), choice=0)
    assert game.rulings == []


def test_a_calamity_can_be_ruled_for_one_who_makes_no_checks(fallen):
    game, wenna = fallen
    game.send("edit_retainer", wenna, makes_checks=False)
    game.rule(wenna, "Lives")
    assert (game.rulings, game.loyalty(wenna)) == ([], 1)


def test_a_stored_offer_of_the_fanatics_bonus_closes_once_a_roll_gives_it(fallen):
    game, wenna = fallen
    bonus = {"do": "shift", "track": "loyalty", "by": 2, "reason": "Fanatic loyalty"}
    store(game, topic="loyalty", answers=[{"label": "Loyalty +2", "effects": [bonus]}])
    game.check(wenna, "6 6")
    assert (game.loyalty(wenna), game.rulings) == (4, [])
