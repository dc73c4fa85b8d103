from datetime import date, timedelta
from itertools import count, islice

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from rules.calendar import Calendar
from rules.months import Month, parse_months, show_months
from rules.refusal import Refusal

OURS = parse_months(
    "January 31\nFebruary, 28, +1 Gregorian\nMarch 31\nApril 30\nMay 31\nJune 30\nJuly 31\n"
    "August 31\nSeptember 30\nOctober 31\nNovember 30\nDecember 31"
)
RULES = st.sampled_from([(), (), (1,), (2,), (3,), (4,), (2, 6), (2, 4, 8)])


@st.composite
def years(draw):
    rest = draw(st.lists(st.tuples(st.integers(0, 6), RULES, st.booleans()), max_size=5))
    shapes = [(draw(st.integers(2, 9)), draw(RULES), False), *rest]
    return tuple(
        Month(
            name=f"Month {n}" if days else "Leap" + "x" * n,
            days=days,
            leap=leap,
            festival=festival and days > 0,
        )
        for n, (days, leap, festival) in enumerate(draw(st.permutations(shapes)))
        if days or leap
    )


def walk(months, first_year):
    """Every date in turn."""
    for year in count(first_year):
        for month in months:
            is_leap = False
            for every in month.leap:
                is_leap ^= year % every == 0
            for number in range(1, month.days + is_leap + 1):
                yield number, month, year


@given(years(), st.integers(-30, 10**9), st.integers(0, 10**9), st.integers(0, 40))
def test_dates_and_monthly_paydays_agree_with_a_walk_through_the_days(months, year, day, skip):
    dates = dict(enumerate(islice(walk(months, year), skip, skip + 300), start=day))
    number, month, year = dates[day]
    calendar = Calendar(months=months).aligned_to(day, number, month.name, year)
    assert {each: calendar.locate(each) for each in dates} == dates
    firsts = [
        each
        for each, (number, month, _) in dates.items()
        if each > day and number == 1 and month.days > 1 and not month.festival
    ]
    assert list(calendar.paydays("month", day, day + 299)) == firsts
    assert [calendar.next_payday("month", each) for each in (day, *firsts[:-1])] == firsts


@given(st.dates(max_value=date(9000, 1, 1)), st.integers(0, 10**9), st.integers(0, 200_000))
def test_our_own_calendar_agrees_with_datetime(today, day, later):
    calendar = Calendar(months=OURS).aligned_to(
        day, today.day, OURS[today.month - 1].name, today.year
    )
    then = today + timedelta(later)
    assert calendar.locate(day + later) == (then.day, OURS[then.month - 1], then.year)
    paydays = calendar.paydays("month", day, day + later)
    assert len(paydays) == (then.year - today.year) * 12 + then.month - today.month
    assert all((today + timedelta(each - day)).day == 1 for each in paydays[-14:])


@given(years(), st.integers(1, 12), st.integers(0, 500), st.integers(-50, 5_000))
def test_another_year_moves_no_weekly_payday(months, week, day, year):
    month = next(each for each in months if each.days)
    old = Calendar(months=months, week=week).aligned_to(day, month.days, month.name, 7)
    old = old.with_same_weekdays(Calendar(week=13), day)
    new = old.aligned_to(day, month.days, month.name, year).with_same_weekdays(old, day)
    first_of_the_month = day - month.days + 1
    expected = [
        each for each in range(day + 1, day + 41) if (each - first_of_the_month) % week == 0
    ]
    assert list(old.paydays("week", day, day + 40)) == expected
    assert list(new.paydays("week", day, day + 40)) == expected


def test_the_last_day_and_all_its_paydays_are_reached_without_a_walk():
    """400 years are 146,097 days, so a billion days are 6,844 of those and 112,132 days."""
    calendar = Calendar(months=OURS)
    assert date.fromordinal(112_132) == date(308, 1, 4)
    assert calendar.date(10**9) == "4 January, year 2737908"
    paydays = calendar.paydays("month", 0, 10**9)
    assert (len(paydays), paydays[-1]) == (2_737_907 * 12 + 1, 10**9 - 3)


@pytest.mark.parametrize(
    ("line", "name", "days", "leap"),
    [
        ("Founders day", "Founders day", 1, ()),
        ("Founders day, 1 day", "Founders day", 1, ()),
        ("The lost days (5 days)", "The lost days", 5, ()),
        ("Midwinter (the feast)", "Midwinter (the feast)", 1, ()),
        ("Harvest festival", "Harvest festival", 1, ()),
        ("Leap day", "Leap day", 1, ()),
        ("Month 2, 30", "Month 2", 30, ()),
        ("Shieldmeet, every 4 years", "Shieldmeet", 0, (4,)),
        ("Shieldmeet (every fourth year)", "Shieldmeet", 0, (4,)),
        ("Shieldmeet, 1, every 4th year", "Shieldmeet", 0, (4,)),
        ("The leap year day, every 4 years", "The leap year day", 0, (4,)),
        ("Midyear, 1, +1 every other year", "Midyear", 1, (2,)),
        ("Calistril 28 +1 day every 8 years", "Calistril", 28, (8,)),
        ("February, 28, Gregorian", "February", 28, (4, 100, 400)),
        ("February, 28, +1 every 4, except 100, unless 400", "February", 28, (4, 100, 400)),
    ],
)
def test_a_month_is_read_as_it_was_meant(line, name, days, leap):
    assert parse_months(f"Thaw 30\n{line}")[1] == Month(name=name, days=days, leap=leap)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("February, 28 (29 in leap years)", "Write a leap day as"),
        ("February, 28, 29 every 4 years", "Write a leap day as"),
        ("February, 28, every 4 years from year 3", "Write a leap day as"),
        ("February, 28, leap", "Write a leap day as"),
        ("Frost, 30 dys", "needs a name, then"),
        ("Frost, 30, every 0 years", "can’t be kept"),
        ("Frost, 30, every 4 years, not every 10", "larger multiple"),
        ("Shieldmeet, every 4 years", "at least one month"),
    ],
)
def test_a_month_that_is_not_understood_is_refused(typed, message):
    with pytest.raises(Refusal, match=message):
        parse_months(typed)


@given(years())
def test_months_are_shown_as_they_can_be_typed(months):
    assert parse_months(show_months(months)) == months


def test_a_calendar_stored_before_leap_days_keeps_its_dates_and_weeks():
    calendar = Calendar.model_validate_json(
        '{"week":8,"pay_month":30,"offset":52,'
        '"months":[{"name":"Frost","days":20},{"name":"Midwinter","days":1}]}'
    )
    assert [calendar.date(day) for day in (1, 11)] == ["11 Frost, year 3", "Midwinter, year 3"]
    assert list(calendar.paydays("week", 1, 21)) == [5, 13, 21]


def test_a_year_of_festivals_alone_pays_once():
    assert list(Calendar(months=parse_months("Sun\nMoon\nStar")).paydays("month", 1, 9)) == [4, 7]


@pytest.mark.parametrize(
    "month",
    [{"days": 0}, {"days": 0, "leap": [4]}, {"days": 9, "leap": [4, 6]}, {"days": 9, "leap": [0]}],
)
def test_a_stored_calendar_that_cannot_work_is_invalid(month):
    with pytest.raises(ValidationError):
        Calendar.model_validate({"months": [{"name": "Frost", **month}]})
