"""Paydays in a calendar of the GM's own."""

import pytest

from tests.game import GP
from tests.travel import assert_it_travels_whole
from tests.visitor import words

SUMMER = "Flamerule, 30\nMidsummer\nShieldmeet, every 4 years\nEleasis, 30\nEleint, 31"


def next_payday(game, employer):
    return words(game.page("ledger").row(employer.name).select("td")[1])


@pytest.fixture
def paid(ose):
    """A monthly and a weekly employer, on 10 Flamerule 1371."""
    ose.send("calendar", months=SUMMER, number=10, month="Flamerule", year=1371)
    monthly, weekly = ose.employer("Monthly"), ose.employer("Weekly")
    ose.retainer("Wenna", monthly, wage="30 gp", per="month", payday="month", autopay=True)
    ose.retainer("Tam", weekly, wage="7 gp", per="week", payday="week", autopay=True)
    return monthly, weekly


def test_monthly_pay_falls_on_the_first_of_each_month_and_not_on_a_festival(ose, paid):
    assert next_payday(ose, paid[0]) == "in 22 days"
    for days, today, spent in (
        (21, "Midsummer", 0),
        (1, "1 Eleasis", 22),
        (59, "30 Eleint", 52),
        (2, "1 Flamerule", 83),
    ):
        ose.advance(days)
        assert (ose.now(ose.campaign).date.split(",")[0], ose.purse(paid[0])) == (
            today,
            -spent * GP,
        )


@pytest.mark.parametrize("year", [1, 2, 1373, 1491, -7])
def test_changing_only_the_year_moves_no_payday(ose, paid, year):
    ose.advance(23)
    before = [next_payday(ose, each) for each in paid]
    ose.send("calendar", year=year)
    assert [next_payday(ose, each) for each in paid] == before == ["in 29 days", "in 3 days"]


def test_a_new_date_counts_weeks_from_the_first_of_its_month_and_says_so(ose, paid):
    ose.send("calendar", number=3, month="Eleint", year=1)
    assert "The next weekly payday is 8 Eleint" in ose.page("journal")
    assert [next_payday(ose, each) for each in paid] == ["in 29 days", "in 5 days"]


def test_a_leap_day_is_dated_and_earns_a_days_wage(ose, paid):
    ose.send("calendar", year=1372)
    ose.advance(22)
    assert ("Shieldmeet, year 1372" in ose.page(), ose.purse(paid[0])) == (True, 0)
    assert "Year 1373 has no Shieldmeet." in ose.refused(ose.form("calendar"), year=1373).error(
        "year"
    )
    ose.advance(1)
    assert ose.purse(paid[0]) == -23 * GP


def test_the_gregorian_rule_knows_its_centuries(ose):
    leap_day = {
        "months": "January, 31\nFebruary, 28, +1 Gregorian",
        "month": "February",
        "number": 29,
    }
    page = ose.refused(ose.form("calendar"), year=1900, **leap_day)
    assert page.error("number") == "February has 28 days in year 1900."
    ose.send("calendar", year=2000, **leap_day)
    assert "29 February, year 2000" in ose.page()


def test_founders_day_keeps_its_name(ose):
    ose.send("calendar", months="Thaw, 30\nFounders day", number=1, month="Founders day", year=1)
    assert ose.now(ose.campaign).date == "Founders day"


def test_saving_the_calendar_as_it_is_changes_nothing(ose, paid):
    ose.advance(40)
    with ose.writing_nothing():
        ose.send("calendar")


def test_leap_days_and_paydays_travel_in_the_campaigns_file(ose, paid):
    ose.send("calendar", year=1372)
    copy = assert_it_travels_whole(ose)
    assert [next_payday(copy, each) for each in paid] == ["in 23 days", "in 5 days"]
