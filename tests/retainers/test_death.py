import pytest

from retainers.models import Employer
from tests.game import GP, cells, state
from tests.visitor import words


def dies(game, name="Edda", **typed):
    retainer = game.retainer(name, game.party, **typed)
    game.send("mark_dead", retainer, note="a pit")
    return retainer


def modifiers(game, place=None):
    game.offer(game.candidate(place=place), "4 4", employer=game.party)
    return game.last_roll["modifiers"]


def test_with_the_switches_off_a_death_costs_nothing_and_joins_the_roll_of_the_fallen(osreign):
    dies(osreign)
    assert (osreign.rulings, modifiers(osreign)) == ([], [])
    assert "Reputation" not in osreign.page("hiring")
    assert "The fallen Edda" in osreign.player().page("party")


@pytest.mark.parametrize(("level", "wergild"), [(0, 50), (1, 50), (3, 150)])
def test_wergild_is_fifty_a_level(osreign, level, wergild):
    osreign.send("settings", switch_wergild=True)
    dies(osreign, "Mule", kind="animal")
    osreign.rule(dies(osreign, level=level), "Pay")
    assert (osreign.purse(osreign.party), osreign.rulings, modifiers(osreign)) == (
        -wergild * GP,
        [],
        [],
    )
    assert "The party Edda’s kin" in osreign.page("ledger")


def test_each_unpaid_wergild_counts_in_that_place_and_is_listed_with_its_cause(osreign):
    osreign.send("settings", switch_wergild=True)
    for name in ("Edda", "Pell"):
        osreign.rule(dies(osreign, name), "Leave unpaid")
    assert modifiers(osreign) == [["unpaid wergild", -2]]
    assert modifiers(osreign, osreign.place("Highmarket")) == []
    assert "Unpaid wergild: Pell, day 0" in osreign.page("hiring")


def test_six_deaths_fill_the_clock_which_counts_everywhere_until_it_is_cleared(osreign):
    osreign.send("settings", switch_reputation_clock=True)
    elsewhere = osreign.place("Highmarket")
    for _ in range(5):
        dies(osreign)
    assert (len(osreign.page("hiring").soup.select(".clock .filled")), modifiers(osreign)) == (
        5,
        [],
    )
    dies(osreign)
    assert modifiers(osreign, elsewhere) == [["too many deaths", -1]]
    osreign.press("Clear", on=osreign.page("hiring"))
    assert modifiers(osreign) == []


def test_generous_terms_give_edge_on_loyalty_checks_alone(osreign):
    wenna = osreign.retainer("Wenna", osreign.party)
    assert "generous" not in osreign.page("terms", wenna)
    osreign.send("settings", switch_generous_terms=True)
    osreign.send("terms", wenna, generous=True)
    assert "Loyalty 84% Morale 58%" in words(osreign.page().row("Wenna"))
    assert osreign.check(wenna, "2 2 4") == "stay"
    osreign.send("settings", switch_generous_terms=False)
    assert osreign.check(wenna, "2 2") == "fail"


def test_when_an_employer_dies_each_retainer_is_settled_and_one_steps_up(ose):
    aldric, mirel = ose.employer(level=3), ose.employer("Mirel")
    heir = ose.retainer("Wenna", aldric, wage="1 gp", level=2, cha=14, **{"class": "thief"})
    stays, moves, goes = (ose.retainer(name, aldric) for name in ("Stays", "Moves", "Goes"))
    player = ose.player(aldric)
    ose.send("shift", heir, cause="loyalty.saved")
    ose.advance(1)
    before = state(ose.campaign)
    lots = (
        cells("lot", "step up", heir)
        | cells("lot", "heir", stays)
        | cells("lot", mirel.id.hex, moves)
    )
    ose.send("succession", aldric, **lots, **cells("lot", "release", goes))
    wenna = ose.newest(Employer)
    assert "Wenna Thief 2 · CHA 14 · 1 of 5 retainers" in ose.page()
    assert [ose.service(each).employer for each in (stays, moves)] == [wenna, mirel]
    assert (ose.service(goes).ending, ose.owed(heir)) == ("was released", 1 * GP)
    assert "Saved from danger" in ose.open(
        ose.page("employer_menu", wenna).soup.find(string="As a retainer").parent["href"]
    )
    assert "Stays" in player.page()
    assert "player character now" in ose.refused(ose.form("rehire", heir)).error()
    ose.undo()
    assert state(ose.campaign) == before
    assert "Aldric’s retinue" in player.page()


def test_a_succession_cannot_overfill_a_retinue_or_have_two_heirs(ose):
    aldric, mirel = ose.employer(), ose.employer("Mirel", cha=3)
    hired = [ose.retainer(name, aldric) for name in ("Ann", "Bo")]
    for lot, message in (
        (mirel.id.hex, "no free slot"),
        ("step up", "Only one"),
    ):
        form = ose.form("succession", aldric)
        assert message in ose.refused(form, **cells("lot", lot, *hired)).error()


def test_a_retiring_characters_purse_passes_on_less_its_debts(ose):
    ose.send("settings", tracks_purses=True)
    aldric = ose.employer()
    ose.send("purse", aldric, how="income", amount="10")
    ose.retainer("Wenna", aldric, wage="3 gp")
    ose.advance(1)
    ose.send("succession", aldric, fate="retired")
    assert (ose.purse(aldric), ose.purse(ose.party)) == (3 * GP, 7 * GP)
    ose.press("Pay all 3 gp")
    assert "Aldric" not in ose.page().soup.select_one("main > div").text


def test_a_change_of_rules_names_one_who_stepped_up_once(ose):
    aldric = ose.employer()
    anselm = ose.retainer("Anselm", aldric, level=1, **{"class": "cleric"})
    ose.send("succession", aldric, fate="died", **cells("lot", "step up", anselm))
    page = ose.refused(ose.form("edit_rules", section="classes"), label_2="")
    assert page.error().count("Anselm") == 1


def test_an_heirs_page_opens_on_their_own_retinue_and_ends_with_the_old_debts(ose):
    aldric = ose.employer()
    anselm, _ = (ose.retainer(name, aldric, level=1, wage="1") for name in ("Anselm", "Bo"))
    player = ose.player(aldric)
    ose.advance(1)
    ose.send("succession", aldric, fate="died", **cells("lot", "step up", anselm))
    page = player.page().soup
    assert page.select_one("h1").text.strip() == "Anselm’s retinue"
    assert [each.text for each in page.select("main > h2")] == ["Anselm", "Aldric, who died"]
    assert len(page.select(".figures")) == 1
