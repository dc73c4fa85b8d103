from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from rules import history
from rules.calendar import Calendar, PeriodLengths
from rules.history import Fact
from rules.months import Month
from rules.wages import cost, timeline

CALENDAR = Calendar(week=8, earlier=(PeriodLengths(until=25, week=7, pay_month=30),))
days = st.integers(0, 60)


def span(term, value=0):
    ends = st.none() | st.integers(1, 20)
    return st.builds(lambda day, n: Fact(term, day, value, n and day + n), days, ends)


def step(term, values, per=("",)):
    def fact(day, value, per):
        return Fact(term, day, value, per=per)

    return st.builds(fact, days, values, st.sampled_from(per))


facts = st.lists(
    st.one_of(
        step("wage", st.integers(0, 999), ("day", "week", "month", "task")),
        step("upkeep", st.integers(0, 50)),
        step("rate", st.sampled_from([100, 200, 300])),
        step("heads", st.integers(-3, 3)),
        *map(span, ("paid leave", "unpaid leave", "prepaid", "away")),
        span("hazard", 150),
        span("hazard", 250),
    ),
    max_size=12,
    unique_by=lambda fact: (fact.term, fact.day),
)


def one_day(entered, day):
    past = sorted((each for each in entered if each.day <= day), key=lambda each: each.day)
    now = [each for each in past if each.until is None or day < each.until]
    last = {each.term: each for each in now}
    if "away" in last or "unpaid leave" in last:
        return 0, 0
    heads = 40 - sum(each.value for each in entered if each.term == "heads" and each.day > day)
    wage, upkeep = last.get("wage", Fact("wage", 0, per="task")), last.get("upkeep")
    length = {"day": 1, "week": 7 if day < 25 else 8, "month": 30}.get(wage.per)
    rates = [each.value for each in now if each.term == "hazard" or each is last.get("rate")]
    percent = max([100, *rates]) - (100 if "prepaid" in last else 0)
    return (
        Fraction(wage.value * percent * heads, 100 * length) if length else 0,
        upkeep.value * heads if upkeep and "paid leave" not in last else 0,
    )


@given(facts, days, days, st.randoms())
def test_a_spell_costs_what_its_days_do_in_whatever_order_the_facts_come(entered, one, other, rng):
    began, ended = sorted([one, other])
    stored = []
    for fact in rng.sample(entered, len(entered)):
        stored = history.add(stored, fact)
    each_day = [one_day(entered, day) for day in range(began, ended)]
    expected = int(sum(wage for wage, _ in each_day)), sum(upkeep for _, upkeep in each_day)
    assert stored == history.add([], *entered)
    for last in (ended, None):
        assert cost(timeline(stored, CALENDAR, 40, began, last), ended) == expected


def test_dates_run_through_festivals_and_years():
    months = (Month(name="Frost", days=2), Month(name="Yule", days=1), Month(name="Thaw", days=2))
    dates = [Calendar(months=months).date(day) for day in range(2, 7)]
    assert dates == ["2 Frost", "Yule", "1 Thaw", "2 Thaw", "1 Frost, year 2"]


def test_paydays_open_each_week():
    assert list(Calendar().paydays("week", after=1, until=22)) == [8, 15, 22]
    assert list(Calendar().paydays("", after=1, until=22)) == []
