from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from rules.calendar import Calendar, Month
from rules.wages import Stretch, amended, cost

changes = st.one_of(
    st.fixed_dictionaries(
        {"wage": st.integers(0, 999), "period": st.sampled_from([0, 1, 7, 8, 30])}
    ),
    st.fixed_dictionaries({"heads": st.integers(0, 20)}),
    st.fixed_dictionaries({"upkeep": st.integers(0, 50)}),
    st.fixed_dictionaries({"duty": st.sampled_from(["serving", "paid leave", "unpaid leave"])}),
    st.fixed_dictionaries({"employer_away": st.booleans()}),
)


@given(st.lists(st.tuples(st.integers(0, 60), changes), max_size=8), st.integers(0, 70))
def test_a_timeline_costs_what_its_days_do_one_by_one(amendments, until):
    timeline = [Stretch(0, 50, 30, 3)]
    days = timeline * 70
    for day, change in amendments:
        timeline = amended(timeline, day, **change)
        days[day:] = [each._replace(**change) for each in days[day:]]
    paid = [day for day in days[:until] if not day.employer_away and day.duty != "unpaid leave"]
    wages = sum(Fraction(day.wage * day.heads, day.period) for day in paid if day.period)
    upkeep = sum(day.upkeep * day.heads for day in paid if day.duty == "serving")
    assert cost(timeline, until) == (int(wages), upkeep)


def test_saving_the_same_terms_again_does_not_lengthen_the_timeline():
    timeline = [Stretch(0, 50, 30, 0)]
    assert amended(timeline, 9, wage=50) == timeline


def test_dates_run_through_festivals_and_years():
    months = (Month(name="Frost", days=2), Month(name="Yule", days=1), Month(name="Thaw", days=2))
    dates = [Calendar(months=months).date(day) for day in range(2, 7)]
    assert dates == ["2 Frost", "Yule", "1 Thaw", "2 Thaw", "1 Frost, year 2"]


def test_paydays_open_each_week():
    assert list(Calendar().paydays("week", after=1, until=22)) == [8, 15, 22]
    assert list(Calendar().paydays("", after=1, until=22)) == []
