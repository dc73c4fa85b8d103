"""Wages follow the game clock."""

import pytest

from retainers.models import Entry
from tests.game import GP


@pytest.fixture
def hire(ose):
    aldric = ose.employer()
    return lambda wage, **terms: ose.retainer("Wenna", aldric, wage=wage, **terms)


def test_a_quarter_gp_a_day_for_five_days(ose, hire):
    hire("0.25 gp")
    ose.advance(5)
    assert "Pay 1 gp 2 sp 5 cp" in ose.page()


def test_a_monthly_wage_comes_out_exact_day_by_day(ose, hire):
    wenna = hire("2 gp", per="month")
    for _ in range(30):
        ose.post("advance", days=1)
    assert ose.owed(wenna) == 2 * GP


def test_saving_the_terms_each_day_loses_no_fraction(ose, hire):
    wenna = hire("50 cp", per="month")
    for day in range(30):
        ose.send("terms", wenna, share=f"1/{day + 2}")
        ose.post("advance", days=1)
    assert ose.owed(wenna) == 50


def test_a_raise_counts_from_its_day(ose, hire):
    wenna = hire("1 gp")
    ose.advance(4)
    ose.send("terms", wenna, wage="3 gp")
    ose.advance(6)
    assert ose.owed(wenna) == 22 * GP


def test_someone_added_late_in_a_campaign_is_not_billed_for_the_past(ose, hire):
    ose.advance(400)
    wenna = hire("2 gp")
    assert ose.owed(wenna) == 0
    ose.advance(3)
    assert (ose.owed(wenna), ose.loyalty(wenna)) == (6 * GP, 7)


def test_a_past_hiring_date_posts_the_difference_either_way(ose, hire):
    ose.advance(10)
    wenna = hire("2 gp", day=6)
    assert ose.owed(wenna) == 8 * GP
    for began, owed in ((1, 18), (9, 2)):
        ose.send("dates", wenna, began=began)
        assert ose.owed(wenna) == owed * GP


def test_the_dead_keep_what_they_were_owed_and_free_their_slot(ose, hire):
    wenna = hire("2 gp")
    ose.advance(3)
    ose.send("mark_dead", wenna)
    ose.advance(10)
    assert ose.owed(wenna) == 6 * GP
    assert "0 of 4 retainers" in ose.page()
    assert "Nobody here makes" in ose.post("check_everyone", check="loyalty")


def test_death_and_return_on_one_day_cost_no_wages_by_any_route(ose, hire):
    wenna = hire("2 gp", payday="none")
    mirel = ose.employer("Mirel")
    returns = (
        ose.undo,
        lambda: ose.send("rehire", wenna),
        lambda: ose.send("rehire", wenna, employer=mirel),
    )
    for times, restore in enumerate(returns, start=1):
        ose.send("mark_dead", wenna)
        restore()
        ose.advance(5)
        assert ose.owed(wenna) == times * 10 * GP


@pytest.mark.parametrize("afterwards", [False, True])
def test_a_death_dated_in_the_past_takes_back_the_wages_since(ose, hire, afterwards):
    wenna = hire("2 gp")
    ose.advance(10)
    ose.send("mark_dead", wenna, day="" if afterwards else 3)
    if afterwards:
        ose.send("dates", wenna, ended=3)
    assert ose.owed(wenna) == 6 * GP
    assert ose.rulings == []


def test_service_cannot_end_before_it_began(ose, hire):
    ose.advance(5)
    form = ose.form("dismiss", hire("2 gp"))
    assert "from 5, when service began" in ose.refused(form, day=2).error("day")


def test_an_employer_who_is_away_owes_nothing_and_gets_no_rulings(ose, hire):
    wenna = hire("2 gp", upkeep="5 sp")
    aldric = ose.service(wenna).employer
    ose.check(wenna, "6 6")
    ose.send("away", aldric)
    ose.advance(21)
    assert (ose.owed(wenna), ose.rulings) == (0, [])
    ose.send("away", aldric)
    ose.advance(1)
    assert (ose.owed(wenna), ose.rulings) == (250, [("Wenna", "nerve")])


def test_upkeep_is_the_stand_in_unless_the_gm_changes_it(ose, hire):
    assert "stand-in" in ose.page("enlist")
    wenna = hire("1 gp", upkeep="")
    ose.advance(2)
    assert ose.owed(wenna) == 3 * GP


def test_a_century_writes_as_few_rows_as_a_day(ose, hire):
    hire("1 gp", upkeep="1 sp", autopay=True)
    ose.advance(36_500)
    assert Entry.of(ose.campaign).count() == 3
    assert "limit is 36,500 days" in ose.refused(ose.form("advance"), days=36_501).error("days")


def test_a_balance_past_the_limit_is_refused(ose, hire):
    hire("1,000,000,000,000 gp")
    assert "pass the limit" in ose.refused(ose.form("advance"), days=2).error()
