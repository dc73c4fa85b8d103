import pytest

from tests.game import GP
from tests.visitor import words


@pytest.fixture
def wenna(ose):
    return ose.retainer("Wenna", ose.employer(), wage="1 gp", payday="none")


def ledger(game, **filters):
    return [words(row) for row in game.page("ledger", **filters).soup.select(".ledger tbody tr")]


@pytest.mark.parametrize(("duty", "owed"), [("paid leave", 10), ("unpaid leave", 6)])
def test_four_days_of_ten_on_leave(ose, wenna, duty, owed):
    ose.advance(3)
    ose.send("leave", wenna, duty=duty)
    assert "Nobody here makes" in ose.post("check_everyone", check="loyalty")
    ose.advance(4)
    ose.send("leave", wenna, duty="serving")
    ose.advance(3)
    assert ose.owed(wenna) == owed * GP


def test_leave_and_absence_can_be_dated_in_the_past(ose, wenna):
    ose.advance(10)
    ose.send("leave", wenna, duty="unpaid leave", day=2)
    ose.send("leave", wenna, duty="serving", day=6)
    assert ose.owed(wenna) == 6 * GP
    ose.send("away", ose.service(wenna).employer, day=9)
    assert ose.owed(wenna) == 5 * GP


def test_a_task_earns_its_fee_when_the_gm_says_it_is_done(ose):
    sage = ose.retainer("Sage", ose.employer(), wage="40 gp", per="task")
    ose.advance(30)
    ose.send("fee", ose.service(sage), memo="The runes")
    assert ose.owed(sage) == 40 * GP


def test_a_debt_can_be_forgiven_and_an_old_payment_taken_back(ose, wenna):
    ose.advance(10)
    service = ose.service(wenna)
    ose.send("pay", service, amount="4")
    assert "Up to 6 gp" in ose.refused(ose.form("forgive", service), amount="7").error("amount")
    ose.send("forgive", service)
    assert "Up to 4 gp" in ose.refused(ose.form("pay_back", service), amount="5").error("amount")
    ose.send("pay_back", service, amount="3")
    assert (ose.owed(wenna), ose.purse(service.employer)) == (3 * GP, -1 * GP)


def test_gear_is_paid_for_listed_and_rewarded(osreign):
    wenna = osreign.retainer("Wenna", osreign.party, gear="Spear")
    osreign.send("gear", osreign.service(wenna), memo="a shield", amount="10 gp")
    assert (osreign.gear(wenna), osreign.loyalty(wenna)) == ("Spear, a shield", 1)
    assert osreign.purse(osreign.party) == -10 * GP


def test_an_eight_day_week_and_a_paid_festival(ose, wenna):
    weekly = ose.retainer("Weekly", ose.party, wage="16 gp", per="week")
    months = "Frost, 4\nMidwinter\n\n Thaw: 30 days "
    ose.send("calendar", months=months, week=8, number=1, month="frost", year=1_490)
    ose.send("advance")
    assert (ose.owed(wenna), ose.owed(weekly)) == (8 * GP, 16 * GP)
    assert "4 Thaw, year 1490" in ose.page()


def test_a_new_week_length_leaves_past_wages_alone(ose):
    weekly = ose.retainer("Weekly", ose.party, wage="7 gp", per="week")
    ose.advance(7)
    ose.send("calendar", week=10)
    ose.advance(10)
    assert ose.owed(weekly) == 14 * GP


@pytest.mark.parametrize(
    ("typed", "field", "message"),
    [
        ({"months": "Frost, 0"}, "months", "from 1 to 1,000 days"),
        ({"months": "Frost, -3"}, "months", "from 1 to 1,000 days"),
        ({"months": "30"}, "months", "needs a name"),
        ({"months": "A, 3\na, 4"}, "months", "listed twice"),
        ({"months": "Frost, 30"}, "month", "not one of the months"),
        ({"number": 31}, "number", "has 30 days"),
    ],
)
def test_a_calendar_that_cannot_work_is_refused(ose, typed, field, message):
    assert message in ose.refused(ose.form("calendar"), **typed).error(field)


def test_a_festival_may_end_in_day(ose):
    ose.send("calendar", months="Godsday\nFeast Day\nThaw 30", month="Feast Day", number=1, year=1)
    assert "Feast Day day 0" in ose.page()


def test_the_ledger_filters_by_person_kind_and_dates_with_running_balances(ose, wenna):
    ose.retainer("Other", ose.party, wage="9 gp", payday="none")
    ose.advance(2)
    ose.send("pay", ose.service(wenna), amount="5 sp")
    ose.advance(1)
    assert ledger(ose, person=wenna) == [
        "3 Wages earned 1 day Aldric Wenna 1 gp 2 gp 5 sp",
        "2 Payment Aldric Wenna 5 sp 1 gp 5 sp",
        "2 Wages earned 2 days Aldric Wenna 2 gp 2 gp",
    ]
    filters = ({"kind": "payment"}, {"since": 3}, {"until": 2}, {"person": ose.party, "until": 2})
    assert [len(ledger(ose, **each)) for each in filters] == [1, 2, 3, 1]


def test_the_ledger_pages_without_gaps(ose, wenna):
    for _ in range(30):
        ose.post("advance", days=1)
    for person in ("", ose.service(wenna).employer):
        days = [row.split()[0] for page in (1, 2) for row in ledger(ose, page=page, person=person)]
        assert days == [str(day) for day in range(30, 0, -1)]


def test_days_can_be_typed_as_a_sum_in_every_form(ose, wenna):
    ose.advance("2 x 7")
    ose.send("leave", wenna, duty="unpaid leave", day="1+1", until="2+3")
    ose.settle(days="3+3", pay=False)
    assert (ose.today, ose.owed(wenna)) == (20, 17 * GP)
