from itertools import cycle

from hypothesis import given
from hypothesis import strategies as st

from rules.bills import split_evenly


@given(st.integers(0, 200), st.lists(st.integers(0, 60), max_size=6))
def test_dealing_is_the_same_as_handing_out_one_coin_at_a_time(amount, limits):
    parts, places = [0] * len(limits), cycle(range(len(limits)))
    while sum(parts) < amount and parts != limits:
        place = next(places)
        parts[place] += parts[place] < limits[place]
    assert split_evenly(amount, limits) == parts


def test_the_largest_sum_is_dealt_without_counting_it_out():
    assert split_evenly(10**14, [10**14, 1, 10**14]) == [5 * 10**13, 1, 5 * 10**13 - 1]
