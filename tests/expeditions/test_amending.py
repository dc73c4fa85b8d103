"""A settled expedition keeps the rules and the figures that it used."""

import pytest

from retainers.models import Expedition, Participant
from rules.games import system_names
from tests.game import GP, cells, state
from tests.house_rules.test_house_rules import edit
from tests.travel import assert_it_travels_whole
from tests.visitor import words

GF = 100


def amend(game, expedition=None, **typed):
    return game.settle(expedition or game.newest(Expedition), **typed)


@pytest.fixture
def guard(ix):
    """On 3 gf a day, and back from four Risky days."""
    guard = ix.retainer("Guard", ix.employer(), wage="3", payday="none")
    ix.settle(days=4, hazard=150, pay=False)
    assert ix.owed(guard) == 18 * GF
    return guard


def test_a_changed_hazard_rate_leaves_a_settled_expedition_alone(ix, guard):
    edit(ix, "hazard_pay", percent_1="125")
    assert_it_travels_whole(ix)
    amend(ix, name="The pass")
    assert ix.owed(guard) == 18 * GF
    amend(ix, hazard=125)
    assert ix.owed(guard) == 15 * GF


def test_a_standing_rate_that_the_rules_have_dropped_is_kept_by_terms(ix, guard):
    ix.send("terms", guard, pay_percent=150)
    edit(ix, "hazard_pay", percent_1="125")
    ix.send("terms", guard, share="1")
    ix.advance(2)
    assert ix.owed(guard) == 27 * GF


def test_amending_prices_past_days_at_the_rate_that_they_had(ix, guard):
    ix.send("terms", guard, pay_percent=300)
    amend(ix, hazard=100)
    assert ix.owed(guard) == 12 * GF


def test_amending_reaches_each_employer_of_one_who_was_transferred_on_the_way(ix, guard):
    old = ix.service(guard)
    ix.send("transfer", guard, employer=ix.employer("Mirel"), day=1)
    recap = amend(ix, hazard=200)
    assert (ix.now(old).owed, ix.service(guard).owed) == (6 * GF, 18 * GF)
    assert "Guard: wages 24 gf, not 18 gf." in recap


def test_a_fee_for_the_adventure_takes_the_hazard_and_keeps_its_terms(ix):
    guide = ix.retainer("Guide", ix.employer(), wage="20", per="adventure")
    ix.settle(days=4, hazard=150, pay=False)
    assert ix.owed(guide) == 30 * GF
    ix.send("terms", guide, wage="50", pay_percent=300)
    amend(ix, hazard=100)
    assert ix.owed(guide) == 20 * GF


def test_an_expedition_can_be_amended_after_a_class_is_removed(ose):
    ose.employer(level=3)
    cleric = ose.retainer("Anselm", ose.party, wis=16, level=1, **{"class": "cleric"})
    ose.settle(other_xp=400, checks=False)
    assert ose.sheet(cleric)["xp"] == 110
    edit(ose, "classes", label_2="", overrule=True)
    assert ose.sheet(cleric)["class"] != "cleric"
    amend(ose, other_xp=800)
    assert ose.sheet(cleric)["xp"] == 220
    assert_it_travels_whole(ose)


def test_amending_goes_by_the_terms_and_switches_of_the_day(ose):
    aldric = ose.employer(level=3)
    wenna = ose.retainer("Wenna", aldric, **{"class": "fighter"})
    ose.settle(coins="300", checks=False)
    ose.send("terms", wenna, from_cut=True)
    ose.send("edit_retainer", wenna, earns_xp=False)
    amend(ose, name="The barrow")
    assert (ose.took(wenna), ose.sheet(wenna)["xp"]) == (100 * GP, 75)


@pytest.mark.parametrize(
    ("typed", "xp"),
    [({"other_xp": 6_400}, 1_199), ({"coins": "100"}, 1_199), ({"other_xp": 4_000}, 1_000)],
)
def test_an_amendment_meets_the_cap_on_taking_a_class(ose, typed, xp):
    pell = ose.retainer("Pell", ose.employer(level=5), level=0)
    ose.settle(other_xp=8_000, checks=False)
    assert ose.sheet(pell)["xp"] == 2_000
    ose.rule(pell, "Thief")
    before = state(ose.campaign)
    amend(ose, **typed)
    assert (ose.sheet(pell)["level"], ose.sheet(pell)["xp"]) == (1, xp)
    ose.undo()
    assert state(ose.campaign) == before


@pytest.mark.parametrize("later", ["expedition", "gift"])
@pytest.mark.parametrize(("first", "xp"), [(500, 3_999), (1_500, 3_999), (2_500, 7_000)])
def test_an_amendment_meets_the_cap_on_each_later_award(ose, later, first, xp):
    """1,000 and then 4,500 stop at 3,999, one short of level 3. From level 2 they don't."""
    wenna = ose.retainer("Wenna", ose.employer(level=9), level=1, **{"class": "fighter"})
    ose.settle(other_xp=4_000, checks=False)
    earlier = ose.newest(Expedition)
    if later == "gift":
        ose.send("give_xp", wenna, xp=4_500)
    else:
        ose.settle(other_xp=18_000, checks=False)
    amend(ose, earlier, other_xp=4 * first)
    assert ose.sheet(wenna)["xp"] == xp
    if later == "expedition":
        assert sum(row.xp for row in Participant.of(ose.campaign).filter(retainer=wenna)) == xp
        with ose.writing_nothing():
            amend(ose)


def test_a_share_that_has_been_spent_is_taken_back_as_a_debt(ose):
    aldric = ose.employer()
    ose.send("settings", tracks_purses=True)
    ose.settle(coins="100")
    ose.send("purse", aldric, how="expense", amount="90")
    amend(ose, coins="60")
    assert ose.purse(aldric) == -30 * GP
    assert "30 gp in debt" in ose.page("ledger")


def test_amending_in_one_who_was_hired_later_warns_that_they_earn_nothing(ose):
    aldric = ose.employer()
    ose.settle(days=4)
    wenna = ose.retainer("Wenna", aldric, wage="1 gp")
    form = ose.form("settle", ose.newest(Expedition))
    assert "Wenna was not in service for 4 days of it" in form.preview(went=[aldric, wenna])
    ose.send("dates", wenna, began=0)
    preview = form.preview()
    assert "not in service" not in preview
    assert words(preview.row("Wenna")).startswith("Wenna 4 gp")


def test_a_shorter_expedition_says_that_the_clock_and_the_pay_stand(ose):
    ose.retainer("Wenna", ose.employer(), wage="1 gp")
    ose.settle(days=90)
    said = "It now ends 81 days sooner. The clock stays on day 90, so the wages for those days"
    form = ose.form("settle", ose.newest(Expedition))
    assert said in form.preview(days=9)
    assert said in ose.open(form.send().response.url)


def test_the_recap_shows_what_each_amendment_changed_to_players_too(ose):
    aldric = ose.employer()
    ose.settle(coins="100")
    amend(ose, coins="60")
    amend(ose, other_xp=15)
    recap = ose.player(aldric).page("expedition", ose.newest(Expedition))
    assert "In all: loot 60 gp, not 100 gp. Aldric: treasure 60 gp, not 100 gp; XP 60, not" in recap
    assert "Aldric: XP 75, not 60." in recap


def test_the_day_of_a_death_can_be_amended_after_they_were_raised(ose):
    wenna = ose.retainer("Wenna", ose.employer(), wage="1 gp", payday="none")
    ose.settle(days=5, **cells("died", 2, wenna))
    ose.send("rehire", wenna)
    amend(ose, **cells("died", 4, wenna))
    assert (ose.owed(wenna), ose.now(wenna).status) == (4 * GP, "serving")


def test_settling_the_same_again_from_a_fresh_form_is_questioned(ose):
    aldric = ose.employer()
    ose.settle(coins="100", days=3)
    form = ose.form("settle_afterwards")
    form.preview(coins="100", days=3)
    assert "has been settled already" in ose.refused(form).error()
    form.send(overrule=True)
    assert ose.purse(aldric) == 200 * GP


def test_those_who_are_out_elsewhere_are_not_ticked(ose):
    aldric, mirel = ose.employer(), ose.employer("Mirel")
    ose.send("set_out", going=[aldric])
    page = ose.page("settle_afterwards")
    assert page.form.values["went"] == [mirel.id.hex]
    assert "Aldric on another expedition" in page


def test_settling_without_paying_warns_of_late_pay(ose):
    ose.retainer("Wenna", ose.employer(), wage="1 gp")
    form = ose.form("settle_afterwards")
    assert "late" not in form.preview(days=10, checks=False)
    assert "Pay will be late or short for Wenna." in form.preview(pay=False)
    form.send()
    assert ose.rulings == [("Wenna", "late_pay")]


def test_a_character_who_dies_alone_stays_on_the_roster_until_their_purse_is_passed_on(ose):
    aldric, _ = ose.employer(), ose.employer("Mirel")
    ose.send("settings", tracks_purses=True)
    ose.send("purse", aldric, how="income", amount="40")
    ose.settle(days=2, **cells("died", 1, aldric))
    assert "purse 40 gp" in words(ose.page().row("Aldric"))
    ose.send("succession", aldric)
    assert (ose.purse(aldric), ose.purse(ose.party)) == (0, 40 * GP)
    assert "Aldric died on day 1" in ose.page("former")


def test_making_a_short_share_whole_closes_its_ruling(osreign):
    wenna = osreign.retainer("Wenna", osreign.employer(level=3), share="1/2")
    osreign.settle(coins="100", checks=False, **cells("share", "1/4", wenna))
    assert ("Wenna", "short_share") in osreign.rulings
    amend(osreign, **cells("share", "1/2", wenna))
    assert ("Wenna", "short_share") not in osreign.rulings


@pytest.fixture
def cleric(ose):
    """Rose from 3,000 XP to 6,500 and level 4, and became a fighter, who needs 8,000 for that."""
    cleric = ose.employer("Anselm", level=3, xp=3000, **{"class": "cleric"})
    ose.settle(other_xp=3500)
    edit(ose, "classes", label_2="", overrule=True)
    assert standing(ose, cleric) == ("fighter", 4, 6500)
    return cleric


def standing(game, person):
    sheet = game.sheet(person)
    return sheet["class"], sheet["level"], sheet["xp"]


@pytest.mark.parametrize("award", [3500, 3000, 3600])
def test_an_amendment_keeps_a_level_that_the_class_of_its_day_had_earned(ose, cleric, award):
    recap = amend(ose, name="The crypt", other_xp=award)
    assert standing(ose, cleric) == ("fighter", 4, 3000 + award)
    assert "level 3" not in recap


def test_a_level_that_an_amendment_takes_or_gives_is_among_its_differences(ose, cleric):
    assert "Anselm: XP 2,999, not 3,500; level 3, not 4." in amend(ose, other_xp=2999)
    assert standing(ose, cleric) == ("fighter", 3, 5999)
    assert "Anselm: XP 3,000, not 2,999; level 4, not 3." in amend(ose, other_xp=3000)
    assert standing(ose, cleric) == ("fighter", 4, 6000)


@pytest.mark.parametrize(("award", "level"), [(3400, 4), (2000, 3)])
def test_an_amended_level_passes_through_an_award_under_the_new_class(ose, cleric, award, level):
    first = ose.newest(Expedition)
    ose.settle(other_xp=400)
    amend(ose, first, other_xp=award)
    assert standing(ose, cleric) == ("fighter", level, 3400 + award)


@pytest.mark.parametrize(
    ("xp", "award", "level"), [(8000, 3400, 4), (8000, 2000, 3), (9900, 2000, 4)]
)
def test_xp_added_by_hand_counts_by_the_new_class(ose, cleric, xp, award, level):
    ose.send("edit_employer", cleric, xp=xp)
    amend(ose, other_xp=award)
    assert standing(ose, cleric) == ("fighter", level, xp - 3500 + award)


def test_a_retainer_keeps_a_level_and_its_hit_points_when_their_class_costs_more(ose):
    sheet = {"class": "cleric", "level": 3, "xp": 3000, "wis": 10}
    anselm = ose.retainer("Anselm", ose.employer(level=9), **sheet)
    ose.settle(other_xp=14_000, checks=False)
    full_hp = ose.sheet(anselm)["hp_max"]
    edit(ose, "classes", xp_2="2000, 4000, 8000, 16000", overrule=True)
    amend(ose, other_xp=13_600)
    ose.send("give_xp", anselm, xp=-1)
    assert standing(ose, anselm) == ("cleric", 4, 6399)
    assert ose.sheet(anselm)["hp_max"] == full_hp


def test_the_empty_form_that_back_brings_up_is_questioned(play):
    for system in system_names():
        game = play(system)
        game.retainer("Wenna", game.employer(), overrule=True)
        game.settle(days=3)
        form = game.form("settle_afterwards")
        form.preview()
        assert "with no name, loot or XP entered" in game.refused(form).error()
        form.send(overrule=True)
        assert game.today == 4


@pytest.mark.parametrize(("first", "amended", "level"), [(6_000, 400, 2), (400, 6_000, 3)])
def test_a_retainer_left_with_no_class_moves_by_the_class_of_the_day(ose, first, amended, level):
    """A cleric needs 3,000 XP for level 3, and gets a quarter of each award."""
    sheet = {"class": "cleric", "level": 2, "xp": 1_800, "wis": 10}
    anselm = ose.retainer("Anselm", ose.employer(level=9), **sheet)
    ose.settle(other_xp=first, checks=False)
    edit(ose, "classes", label_2="", overrule=True)
    amend(ose, other_xp=amended)
    assert standing(ose, anselm)[1:] == (level, 1_800 + amended // 4)
