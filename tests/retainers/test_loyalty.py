import pytest

from campaigns.models import Roll
from tests.game import GP, cells
from tests.house_rules.test_house_rules import edit
from tests.visitor import words


def rolled_for(game):
    return [roll.title.split()[0] for roll in Roll.of(game.campaign).filter(act=game.last_act)]


def test_loyalty_is_set_at_hiring_and_survives_an_edit_of_the_employer(ose):
    aldric = ose.employer(cha=10)
    wenna = ose.retainer("Wenna", aldric)
    ose.send("shift", wenna, by=1, reason="A gift")
    ose.send("edit_employer", aldric, level=2)
    assert ose.loyalty(wenna) == 8
    assert "Loyalty 72%" in words(ose.page().row("Wenna"))
    assert [ose.check(wenna, dice) for dice in ("4 4", "4 5")] == ["pass", "fail"]
    assert ose.last_roll["chances"][0][-1] == "13/18"


def test_a_change_of_charisma_or_employer_proposes_the_difference(ose):
    aldric = ose.employer(cha=10)
    wenna = ose.retainer("Wenna", aldric)
    ose.send("edit_employer", aldric, cha=16)
    assert ose.loyalty(wenna) == 7
    ose.rule(wenna, "Loyalty +2")
    ose.send("transfer", wenna, employer=ose.employer("Mirel", cha=13))
    ose.rule(wenna, "Loyalty −1")
    assert ose.loyalty(wenna) == 8


def test_being_impressed_raises_loyalty_as_far_as_its_limit(osreign):
    wenna = osreign.retainer("Wenna", osreign.employer(), score_loyalty=2)
    for _ in range(2):
        assert osreign.check(wenna, "6 6") == "impressed"
        assert osreign.loyalty(wenna) == 3
    latest, earlier, opening = map(
        words, osreign.page("retainer", wenna).soup.select(".history li")
    )
    assert "Impressed at its limit" in latest
    assert "day 0 +1 → +3 6 6 +2 Loyalty = 14" in earlier
    assert "Entered the service of Aldric" in opening


def test_the_chart_has_a_point_for_each_move(osreign):
    wenna = osreign.retainer("Wenna", osreign.party)
    osreign.advance(3)
    osreign.press("Life saved", on=osreign.page("retainer_menu", wenna))
    dots = [dot.text for dot in osreign.page("retainer", wenna).soup.select(".chart circle title")]
    assert dots == ["Day 0: 0, Entered the service of the party", "Day 3: +1, Life saved"]


def test_one_click_checks_one_retainer_a_retinue_or_everyone_present(osreign):
    aldric, mirel = osreign.employer(cha=3), osreign.employer("Mirel")
    ann, *_ = (osreign.retainer(name, aldric) for name in ("Ann", "Bo"))
    osreign.retainer("Cy", mirel)
    osreign.retainer("Mule", aldric, kind="animal")
    osreign.post("stay_behind", osreign.retainer("Idle", aldric))
    osreign.send("mark_dead", osreign.retainer("Dead", aldric))
    for beside, names in ((ann, ["Ann"]), (aldric, ["Ann", "Bo"]), (None, ["Ann", "Bo", "Cy"])):
        osreign.press("Morale", beside=beside)
        assert rolled_for(osreign) == names


def test_a_group_check_takes_real_dice_for_any_of_them(ose):
    ann, bo = (ose.retainer(name, ose.party) for name in ("Ann", "Bo"))
    form = ose.form("check_everyone", check="loyalty").fill(**{f"dice_{ann.id.hex}": "1 1"})
    assert "can’t show 9" in ose.refused(form, **{f"dice_{bo.id.hex}": "9 1"}).error(
        f"dice_{bo.id.hex}"
    )
    form.send(**{f"dice_{bo.id.hex}": "6 6"})
    assert ose.last_act.story[:2] == ["2 loyalty checks", "Stays true: Ann. Fails: Bo."]


def test_a_failure_in_peril_means_flight_and_after_an_adventure_leaving(ose):
    wenna = ose.retainer("Wenna", ose.employer())
    ose.check(wenna, "6 6")
    assert ose.now(wenna).absence == ""
    ose.rule(wenna, "Flees")
    assert "fled" in words(ose.page().row("Wenna"))
    ose.press("Rejoins", on=ose.page("retainer", wenna))
    ose.check(wenna, "6 6", occasion="adventure")
    ose.rule(wenna, "Leaves")
    assert (ose.now(wenna).status, ose.rulings) == ("gone", [])


@pytest.mark.parametrize(
    ("answer", "ending", "spent"),
    [
        ("Quits", "quit", 0),
        ("Deserts", "deserted", 0),
        ("Pay bonus", "", 14 * GP),
        ("Waive", "", 0),
    ],
)
def test_the_gm_picks_what_a_failed_check_means(osreign, answer, ending, spent):
    aldric = osreign.employer()
    wenna = osreign.retainer("Wenna", aldric, wage="2 gp")
    osreign.check(wenna, "1 1")
    osreign.rule(wenna, answer)
    assert (osreign.service(wenna).ending, -osreign.purse(aldric)) == (ending, spent)
    assert osreign.rulings == []


def test_a_ruling_is_answered_once(osreign):
    wenna = osreign.retainer("Wenna", osreign.party)
    osreign.check(wenna, "1 1")
    page = osreign.page()
    osreign.press("Waive", on=page)
    assert "settled already" in osreign.refused(page.button("Quits"))


def test_rulings_that_ask_the_same_can_be_answered_together(osreign):
    for name in ("Ann", "Bo"):
        osreign.check(osreign.retainer(name, osreign.party), "6 6", "morale")
    osreign.press("Withdraws", beside="All 2", on=osreign.page("rulings"))
    assert osreign.page().text.count("withdrew") >= 2
    assert osreign.rulings == []


def test_one_who_leaves_ill_treated_may_give_the_employer_a_bad_name(ose):
    wenna = ose.retainer("Wenna", ose.employer())
    ose.send("shift", wenna, cause="loyalty.ill_treated")
    ose.send("dismiss", wenna)
    ose.rule(wenna, "Reputation −1")
    ose.offer(ose.candidate("Pell"), "4 4")
    assert ose.last_roll["modifiers"] == [["bad reputation", -1]]


def test_a_shift_of_ones_own_needs_an_amount_and_a_reason(ose):
    form = ose.form("shift", ose.retainer("Wenna", ose.party))
    assert "how far" in ose.refused(form, reason="Why not").error("by")
    assert "Give a reason" in ose.refused(form, by=1, reason="").error("reason")


def test_in_ose_a_retainer_makes_no_morale_check_and_a_mule_none_at_all(ose):
    wenna, mule = ose.retainer("Wenna", ose.party), ose.retainer("Mule", ose.party, kind="animal")
    assert "Morale" not in words(ose.page().row("Wenna"))
    with ose.writing_nothing():
        assert "Nobody here makes" in ose.post("check", wenna, check="morale")
        assert "Nobody here makes" in ose.post("check", mule, check="loyalty")


def test_an_empty_shift_names_both_of_the_things_it_lacks(ose):
    page = ose.refused(ose.form("shift", ose.retainer("Wenna", ose.party)))
    assert page.error("by").startswith("Say how far")
    assert page.error("reason").startswith("Give a reason")


def test_dismissing_warns_of_a_debt_and_of_ill_treatment(ose):
    wenna = ose.retainer("Wenna", ose.employer(), wage="2")
    assert "owed" not in ose.page("dismiss", wenna)
    ose.advance(1)
    track = ose.campaign.system.scores.tracks["loyalty"]
    cruelty = next(key for key, reason in track.reasons.items() if reason.ill_treatment)
    ose.send("shift", wenna, cause=f"loyalty.{cruelty}")
    assert "that is 2 gp. Wenna will remember" in ose.page("dismiss", wenna)


def test_a_new_charisma_proposes_its_own_difference_and_not_that_of_the_rules(ose):
    aldric = ose.employer(cha=13)
    ose.retainer("Wenna", aldric)
    edit(ose, "loyalty_start", value_4=9, value_3=8)
    ose.send("edit_employer", aldric, level=2)
    assert ose.rulings == []
    ose.send("edit_employer", aldric, cha=10)
    assert "would now start with Loyalty lower by 1." in ose.page("rulings")


def test_a_notice_says_how_many_lines_it_leaves_to_the_journal(ose):
    aldric = ose.employer(cha=18)
    people = [ose.retainer(name, aldric) for name in ("Ansa", "Bo", "Cy", "Dov", "Eve")]
    ose.form("check_everyone", check="loyalty").post(**cells("dice", "6 6", *people))
    left_out = len(ose.last_act.story) - 4
    assert left_out > 0
    assert f"And {left_out} more in the journal." in ose.page()
