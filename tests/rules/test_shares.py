from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.refusal import Refusal
from rules.shares import Claim, parse_share, show_share, split

shares = st.fractions(0, 3, max_denominator=100)


@pytest.mark.parametrize(
    "typed", ["half", "1/2", "½", "0.5", "50%", "0,5", "A half share", "1 / 2"]
)
def test_a_half_share_has_many_spellings(typed):
    assert parse_share(typed) == Fraction(1, 2)


@pytest.mark.parametrize("typed", ["-1", "lots", "1/0", "1001", "0.00000001", "2-Jan"])
def test_what_is_not_a_share_is_refused(typed):
    with pytest.raises(Refusal):
        parse_share(typed)


@given(shares)
def test_a_share_that_is_shown_can_be_typed_back(share):
    assert parse_share(show_share(share)) == share


@given(
    st.integers(0, 10**14), st.lists(shares), st.lists(st.fractions(0, Fraction(1, 4)), max_size=4)
)
def test_the_parts_add_up_to_the_pot_in_any_order(pot, weights, cuts):
    claims = [Claim(n, "", share) for n, share in enumerate([Fraction(1), *weights])]
    claims += [Claim(-1 - n, "", share, out_of=0) for n, share in enumerate(cuts)]
    result = split(pot, claims)
    assert sum(result.payouts.values()) + result.remainder == pot
    assert min(result.payouts.values()) >= 0
    assert 0 <= result.remainder <= len(weights)
    assert split(pot, claims[::-1]) == result


def test_a_share_may_be_typed_as_a_sum():
    assert [parse_share(typed) for typed in ("1 + 1/2", "3 x 15%")] == [1.5, Fraction(9, 20)]
