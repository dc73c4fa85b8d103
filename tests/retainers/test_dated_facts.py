"""Each term has its own history, and it follows the person."""

from itertools import permutations

import pytest

from retainers.models import Employer, Engagement, Expedition, Retainer
from tests.game import GP, cells, state
from tests.travel import assert_it_travels_whole
from tests.visitor import words


@pytest.fixture
def wenna(ose):
    """On 1 gp a day from day 1, and it is day 41."""
    ose.advance(1)
    wenna = ose.retainer("Wenna", ose.employer(), wage="1 gp", payday="none")
    ose.advance(40)
    return wenna


def dated_terms(game, retainer):
    return [words(each) for each in game.page("retainer", retainer).soup.select("#dated-terms p")]


def correcting(game, page, what):
    link = page.soup.select_one(f"a[aria-label^='Correct: {what}']")
    return game.open(link["href"]).form


def debts(game, retainer):
    spells = Engagement.of(game.campaign).filter(retainer=retainer)
    return [(each.employer.name, each.owed) for each in spells]


def test_a_forgotten_leave_leaves_a_later_one_alone(ose, wenna):
    ose.send("leave", wenna, duty="unpaid leave", day=21, until=31)
    ose.send("leave", wenna, duty="unpaid leave", day=5, until=8)
    assert (ose.owed(wenna), ose.now(wenna).status) == (27 * GP, "serving")
    assert dated_terms(ose, wenna)[:2] == [
        "Unpaid leave from day 21 until day 31",
        "Unpaid leave from day 5 until day 8",
    ]


def test_so_it_does_when_each_is_begun_and_ended_in_turn(ose, wenna):
    for began, back in ((21, 31), (5, 8)):
        ose.send("leave", wenna, duty="unpaid leave", day=began)
        ose.send("leave", wenna, duty="serving", day=back)
    assert ose.owed(wenna) == 27 * GP


def test_a_forgotten_leave_does_not_end_the_one_that_is_going_on(ose, wenna):
    ose.send("leave", wenna, duty="paid leave", day=35)
    refused = ose.refused(ose.form("leave", wenna), duty="unpaid leave", day=5)
    assert "gone since day 35" in refused.error("until")
    ose.send("leave", wenna, duty="unpaid leave", day=5, until=8)
    assert (ose.owed(wenna), ose.now(wenna).status) == (37 * GP, "on leave")


def test_changing_the_upkeep_leaves_a_raise_alone(ose, wenna):
    ose.send("terms", wenna, upkeep="5 sp", day=1)
    ose.send("terms", wenna, wage="2 gp", day=31)
    ose.send("terms", wenna, upkeep="3 sp", day=1)
    assert ose.owed(wenna) == 30 * GP + 20 * GP + 12 * GP


def test_an_earlier_raise_holds_only_until_a_later_one(ose, wenna):
    ose.send("terms", wenna, wage="2 gp", day=31)
    form = ose.form("terms", wenna)
    assert "Wage of 3 gp/day, from day 21 until day 31." in form.preview(wage="3 gp", day=21)
    form.send()
    assert (ose.owed(wenna), ose.service(wenna).wage) == ((20 + 30 + 20) * GP, 2 * GP)


def test_a_day_alone_means_that_todays_terms_have_held_since_then(ose, wenna):
    ose.send("terms", wenna, wage="2 gp")
    ose.send("terms", wenna, day=31)
    assert ose.owed(wenna) == 50 * GP


def test_the_same_facts_in_any_order_give_each_employer_the_same_debt(ose):
    aldric, mirel = ose.employer(), ose.employer("Mirel")
    ose.advance(40)
    facts = (
        lambda each: ose.send("leave", each, duty="unpaid leave", day=8, until=14),
        lambda each: ose.send("transfer", each, employer=mirel, day=10),
        lambda each: ose.send("terms", each, wage="2 gp", day=5),
        lambda each: ose.send("casualties", each, heads=1, day=20),
    )
    for order in list(permutations(facts))[::4]:
        band = ose.retainer("Band", aldric, kind="mercenary", heads=3, wage="1 gp", day=0)
        for enter in order:
            enter(band)
        with_aldric, with_mirel = 3 * (5 + 3 * 2), 3 * 6 * 2 + 2 * 20 * 2
        assert debts(ose, band) == [("Aldric", with_aldric * GP), ("Mirel", with_mirel * GP)]


def test_an_absence_counts_for_one_who_is_hired_into_it_afterwards(ose):
    aldric = ose.employer()
    ose.advance(20)
    ose.send("away", aldric, day=12, until=15)
    ose.send("away", aldric, day=2, until=4)
    assert ose.owed(ose.retainer("Wenna", aldric, wage="1 gp", day=0)) == 15 * GP
    assert not ose.now(aldric).away


def test_an_absence_reaches_one_who_has_left_and_can_be_corrected(ose, wenna):
    aldric = ose.service(wenna).employer
    ose.send("dismiss", wenna, day=21)
    ose.send("away", aldric, day=11)
    assert ose.owed(wenna) == 10 * GP
    correcting(ose, ose.page("absences", aldric), "Away").send(until=13)
    assert (ose.owed(wenna), ose.now(aldric).away) == (18 * GP, False)


def test_a_past_raise_is_priced_by_the_week_as_it_then_was(ose):
    weekly = ose.retainer("Weekly", ose.party, wage="7 gp", per="week")
    ose.advance(14)
    ose.send("calendar", week=10)
    ose.advance(10)
    ose.send("terms", weekly, wage="70 gp", day=7)
    assert ose.owed(weekly) == (7 + 70 + 70) * GP


def test_one_who_is_raised_and_rehired_has_served_two_spells(ose):
    ose.advance(1)
    wenna = ose.retainer("Wenna", ose.employer(), wage="1 gp")
    ose.advance(2)
    ose.send("mark_dead", wenna, note="a ghoul")
    ose.advance(103)
    ose.send("rehire", wenna)
    ose.send("dismiss", wenna)
    assert (
        "Served Aldric for 2 days in 2 spells, and was dismissed on day 106. "
        "Before that: died on day 3: a ghoul."
    ) in ose.page("former")
    assert "from day 1 to day 3: died (a ghoul)" in ose.page("retainer", wenna)
    assert ose.owed(wenna) == 2 * GP


def test_leave_and_wartime_pay_do_not_outlast_a_break_in_service(ose, wenna):
    ose.send("terms", wenna, pay_percent=200)
    ose.send("leave", wenna, duty="unpaid leave", day=40)
    ose.send("dismiss", wenna)
    ose.advance(5)
    ose.send("rehire", wenna)
    ose.advance(2)
    assert debts(ose, wenna) == [("Aldric", 39 * GP), ("Aldric", 2 * GP)]


@pytest.mark.parametrize(
    ("what", "typed", "owed"),
    [
        ("Unpaid leave", {"until": 8}, 47),
        ("Unpaid leave", {"term": "paid leave"}, 50),
        ("Unpaid leave", {"strike": True}, 50),
        ("Unpaid leave", {"until": ""}, 4),
        ("Wage of 2", {"day": 21}, 54),
        ("Wage of 2", {"value": "3 gp"}, 54),
        ("Wage of 2", {"strike": True}, 34),
        ("Wage of 1", {"value": "5 sp"}, 32),
    ],
)
def test_each_dated_term_can_be_corrected_and_the_correction_undone(ose, wenna, what, typed, owed):
    ose.send("leave", wenna, duty="unpaid leave", day=5, until=11)
    ose.send("terms", wenna, wage="2 gp", day=31)
    before, form = state(ose.campaign), correcting(ose, ose.page("retainer", wenna), what)
    with ose.writing_nothing():
        assert f"Owed: 44 gp before, {owed} gp after." in form.preview(**typed)
    form.send()
    assert ose.owed(wenna) == owed * GP
    assert_it_travels_whole(ose)
    ose.undo()
    assert state(ose.campaign) == before


def test_a_correction_of_what_has_changed_since_is_refused(ose, wenna):
    ose.send("leave", wenna, duty="unpaid leave", day=5, until=11)
    first, second = (correcting(ose, ose.page("retainer", wenna), "Unpaid") for _ in range(2))
    first.send(until=9)
    assert "changed since you saw it" in ose.refused(second, until=7)


def test_correcting_casualties_corrects_the_count(ose):
    band = ose.retainer("Band", ose.party, kind="mercenary", heads=6, wage="1 gp")
    ose.advance(10)
    ose.send("casualties", band, heads=4, day=5)
    form = correcting(ose, ose.page("retainer", band), "Lost 4")
    assert "not that many" in ose.refused(form, heads=6).error("heads")
    form.send(heads=1)
    assert (ose.now(band).heads, ose.owed(band)) == (5, 55 * GP)


@pytest.mark.parametrize(
    ("route", "typed", "after"),
    [
        ("dismiss", {"day": 31}, 30),
        ("mark_dead", {"day": 11}, 10),
        ("leave", {"duty": "unpaid leave", "day": 36}, 35),
        ("terms", {"wage": "2 gp", "day": 40}, 41),
        ("dates", {"began": 0}, 41),
        ("transfer", {"day": 2}, 1),
        ("reinforce", {"heads": 1, "day": 39}, 42),
    ],
)
def test_a_past_date_previews_the_sum_that_it_posts(ose, wenna, route, typed, after):
    form, said = ose.form(route, wenna), f"from Aldric. Owed: 40 gp before, {after} gp after."
    with ose.writing_nothing():
        assert said in form.preview(**typed)
    form.send()
    assert said in " ".join(ose.last_act.story)
    assert debts(ose, wenna)[0] == ("Aldric", after * GP)


def test_previewing_a_succession_seats_nobody(ose, wenna):
    aldric = ose.service(wenna).employer
    player = ose.player(aldric)
    with ose.writing_nothing():
        preview = ose.form("succession", aldric).preview(day=31, **cells("lot", "step up", wenna))
    assert "Owed: 40 gp before, 30 gp after." in preview
    assert "Aldric’s retinue" in player.page()


def test_a_preview_does_not_hide_that_someone_else_has_changed_the_terms(ose, wenna):
    form = ose.form("terms", wenna)
    ose.send("terms", wenna, wage="2 gp")
    form.preview(upkeep="1 sp", day=3)
    assert "Someone has changed this" in ose.refused(form).error()


def test_correcting_the_day_of_a_transfer_moves_both_spells(ose, wenna):
    ose.send("transfer", wenna, employer=ose.employer("Mirel"), wage="2 gp", day=21)
    ose.send("dates", wenna, began=11)
    assert debts(ose, wenna) == [("Aldric", 10 * GP), ("Mirel", 60 * GP)]
    ose.send("spell_dates", Engagement.of(ose.campaign).first(), ended=31)
    assert debts(ose, wenna) == [("Aldric", 30 * GP), ("Mirel", 20 * GP)]
    assert "can’t end on day 0" in ose.refused(ose.form("dates", wenna), began=0).error()


def test_moving_the_first_day_past_a_raise_and_back_loses_no_term(ose, wenna):
    ose.send("dates", wenna, began=10)
    ose.send("terms", wenna, wage="2 gp", day=15)
    ose.send("dates", wenna, began=20)
    assert ose.owed(wenna) == 42 * GP
    ose.send("dates", wenna, began=5)
    assert ose.owed(wenna) == (10 + 52) * GP


@pytest.fixture
def foot(ose):
    ose.send("hire_troop", troop="Heavy foot", heads=10, employer=ose.employer())
    return ose.newest(Retainer)


def test_one_who_steps_out_as_a_mercenary_is_paid_as_one(ose, foot):
    ose.send("step_out", foot, name="Hob", kind="mercenary")
    hob = ose.newest(Retainer)
    ose.advance(15)
    assert (ose.owed(hob), ose.service(hob).share, ose.now(hob).takes_share) == (150, 0, False)


def test_one_who_steps_out_keeps_wartime_pay_and_stays_where_the_group_is(ose, foot):
    ose.send("terms", foot, pay_percent=200)
    ose.post("stay_behind", foot)
    ose.send("leave", foot, duty="paid leave")
    ose.send("step_out", foot, name="Hob", kind="mercenary")
    hob = ose.newest(Retainer)
    ose.advance(15)
    assert (ose.owed(hob), hob.absence, hob.status) == (3 * GP, "stayed behind", "on leave")


def test_one_who_steps_out_on_an_expedition_is_on_it(ose, foot):
    ose.send("set_out", going=[ose.newest(Employer), foot])
    ose.send("step_out", foot, name="Hob")
    assert "Hob" in ose.settle(ose.newest(Expedition), days=1)


def test_service_marks_stay_with_the_group(ix):
    guards = ix.retainer("Guards", ix.party, heads=4)
    ix.send("edit_retainer", guards, marks=2)
    ix.send("step_out", guards, name="Hob")
    assert (ix.sheet(guards)["marks"], ix.sheet(ix.newest(Retainer))["marks"]) == (2, 0)


@pytest.mark.parametrize("how", ["transfer", "succession", "step_out"])
def test_a_prepaid_season_follows_the_person(ix, how):
    aldric, mirel = ix.employer(), ix.employer("Mirel")
    heir = ix.retainer("Heir", aldric)
    terms = {"wage": "10", "upkeep": "0.5", "reward": "season", "payday": "none"}
    guard = ix.retainer("Guard", aldric, heads=2 if how == "step_out" else 1, **terms)
    if how == "transfer":
        ix.send("transfer", guard, employer=mirel)
    elif how == "succession":
        ix.send("succession", aldric, **cells("lot", "step up", heir))
    else:
        ix.send("step_out", guard, name="Hob")
        guard = ix.newest(Retainer)
    ix.advance(91)
    assert ix.owed(guard) == 91 * 50 + 1_000


def test_generous_terms_follow_a_transfer(osreign):
    osreign.send("settings", switch_generous_terms=True)
    wenna = osreign.retainer("Wenna", osreign.party)
    osreign.send("terms", wenna, generous=True)
    osreign.send("transfer", wenna, employer=osreign.employer(level=3), overrule=True)
    assert osreign.service(wenna).generous


@pytest.mark.parametrize("how", ["settle", "advance"])
@pytest.mark.parametrize(("own", "paid"), [(300, 96), (150, 64)])
def test_the_higher_of_a_hazard_and_their_own_rate_is_paid(ix, how, own, paid):
    guard = ix.retainer("Guard", ix.employer(), wage="8")
    ix.send("terms", guard, pay_percent=own)
    if how == "settle":
        ix.settle(days=4, hazard=200, pay=False)
    else:
        ix.advance(4, hazard=200)
    assert ix.owed(guard) == paid * 100
