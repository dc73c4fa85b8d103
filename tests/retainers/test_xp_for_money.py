"""Money above the wage earns XP in Mausritter, and taking it back undoes what it brought."""

import pytest

from retainers.models import Expedition
from tests.game import cells, state
from tests.house_rules.test_house_rules import edit
from tests.travel import assert_it_travels_whole

LEVEL_2 = "4 5 20 1 20"
"""9 hit points, and STR and WIL rise."""


@pytest.fixture
def mice(play):
    return play("mausritter")


@pytest.fixture
def pip(mice):
    return mice.retainer("Pip", mice.employer(), kind="hireling", wage="1", hp_max=3)


def figures(game, mouse):
    return [game.sheet(mouse)[key] for key in ("xp", "level", "hp_max", "str", "dex", "wil")]


def amend(game, **typed):
    return game.settle(game.newest(Expedition), **typed)


def test_a_torchbearer_given_125_for_5_days_gains_120_and_is_not_paid_ahead(mice, pip):
    mice.advance(5)
    before = state(mice.campaign)
    mice.send("pay", mice.service(pip), amount="125")
    assert (mice.sheet(pip)["xp"], mice.owed(pip)) == (120, 0)
    mice.undo()
    assert state(mice.campaign) == before


def test_an_advance_earns_nothing(mice, pip):
    mice.bot().post(f"/retainers/{pip.id}/pay", amount="30", advance=True)
    mice.bot().post(f"/retainers/{pip.id}/pay", amount="8")
    assert (mice.sheet(pip)["xp"], mice.owed(pip)) == (8, -30)


def test_a_warband_given_3500_for_a_week_gains_250(mice):
    band = mice.retainer("Band", mice.employer(), kind="mercenary", wage="1000", per="week")
    mice.advance(7)
    mice.send("pay", mice.service(band), amount="3500")
    assert mice.sheet(band)["xp"] == 250


def test_taking_pay_back_takes_the_gift_first_with_all_that_its_level_gave(mice, pip):
    mice.advance(5)
    mice.send("pay", mice.service(pip))
    mice.send("bonus", mice.service(pip), amount="1000", dice=LEVEL_2)
    assert figures(mice, pip) == [1_000, 2, 9, 8, 7, 8]
    assert_it_travels_whole(mice)
    form = mice.form("pay_back", mice.service(pip))
    assert "Up to 1,005" in mice.refused(form, amount="1006").error("amount")
    mice.send("pay_back", mice.service(pip), amount="1002")
    assert (figures(mice, pip), mice.owed(pip)) == ([0, 1, 3, 7, 7, 7], 2)


def test_a_split_hoard_earns_xp_and_a_group_shares_it(mice):
    typed = {"kind": "retainer", "heads": 4, "share": "1"}
    diggers = mice.retainer("Diggers", mice.employer(), **typed)
    mice.split("200")
    assert (mice.took(diggers), mice.sheet(diggers)["xp"]) == (100, 25)


def test_gear_fees_and_gifts_to_one_who_earns_no_xp_bring_none(mice, pip):
    mice.send("gear", mice.service(pip), amount="50", memo="Needle")
    mice.send("fee", mice.service(pip), amount="50")
    mice.send("edit_retainer", pip, earns_xp=False)
    mice.send("bonus", mice.service(pip), amount="50")
    assert mice.sheet(pip)["xp"] == 0


def test_an_amendment_takes_a_level_away_and_gives_the_same_one_back(mice, pip):
    recap = mice.settle(coins="600", **cells("bonus", "1000", pip), **cells("hit", LEVEL_2, pip))
    assert "1,000 XP for 1,000" in recap
    assert mice.sheet(mice.service(pip).employer)["xp"] == 600
    amend(mice, **cells("bonus", "400", pip))
    assert figures(mice, pip) == [400, 1, 3, 7, 7, 7]
    amend(mice, **cells("bonus", "1200", pip))
    assert figures(mice, pip) == [1_200, 2, 9, 8, 7, 8]


def test_an_amendment_takes_back_a_level_that_a_later_gift_completed(mice, pip):
    mice.settle(**cells("bonus", "600", pip))
    mice.send("bonus", mice.service(pip), amount="500", dice=LEVEL_2)
    amend(mice, **cells("bonus", "100", pip))
    assert figures(mice, pip) == [600, 1, 3, 7, 7, 7]


def test_one_who_died_after_all_loses_the_xp_and_gains_none_afterwards(mice, pip):
    mice.settle(days=3, **cells("bonus", "300", pip))
    amend(mice, **cells("died", 2, pip))
    mice.send("bonus", mice.service(pip), amount="50")
    assert mice.sheet(pip)["xp"] == 0


def test_an_amendment_goes_by_the_rate_of_the_day(mice, pip):
    mice.settle(**cells("bonus", "300", pip))
    edit(mice, "earning_xp", hireling="2")
    amend(mice, **cells("bonus", "310", pip))
    mice.send("bonus", mice.service(pip), amount="5")
    assert mice.sheet(pip)["xp"] == 320


def test_an_expedition_can_be_amended_once_levels_and_then_xp_are_gone(mice, pip):
    mice.settle(**cells("bonus", "1000", pip))
    edit(mice, "levels", highest=0, overrule=True)
    amend(mice, **cells("bonus", "900", pip))
    assert mice.sheet(pip)["xp"] == 900
    nothing = dict.fromkeys(("for_treasure", "retainer", "hireling", "mercenary"), "0")
    edit(mice, "earning_xp", overrule=True, **nothing)
    assert "900" in amend(mice, **cells("bonus", "50", pip))
    assert_it_travels_whole(mice)


def test_a_program_gives_xp_and_a_bonus_and_takes_the_bonus_back(mice, pip):
    bot, path = mice.bot(), f"/retainers/{pip.id}"
    bot.post(f"{path}/xp", xp=900)
    bot.post(f"{path}/bonus", amount="100", dice=[4, 5, 20, 1, 20])
    assert figures(mice, pip) == [1_000, 2, 9, 8, 7, 8]
    assert bot.call("post", f"{path}/pay-back", amount="1", gifts_first=False).status_code == 422
    bot.post(f"{path}/pay-back", amount="100")
    assert figures(mice, pip) == [900, 1, 3, 7, 7, 7]
