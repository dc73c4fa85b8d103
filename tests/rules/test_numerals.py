import pytest

from rules.numerals import parse_whole
from rules.refusal import Refusal


@pytest.mark.parametrize(
    ("typed", "number"),
    [
        ("1,200", 1_200),
        ("60+175", 235),
        ("3 x 50 XP + 25xp", 175),
        ("2 + 3*4", 14),
        ("−3-2", -5),
        ("+ 2", 2),
        ("4 × ½", 2),
        ("600/4", 150),
    ],
)
def test_a_whole_number_may_be_typed_as_a_sum(typed, number):
    assert parse_whole(typed, -10, 2_000) == number


@pytest.mark.parametrize("typed", ["", "+", "60+", "3 x", "1--2", "2d6", "1.5", "50 x 50", "1e3"])
def test_what_is_not_a_whole_number_within_bounds_is_refused(typed):
    with pytest.raises(Refusal, match="whole number from −10 to 2,000"):
        parse_whole(typed, -10, 2_000)


def test_a_dot_before_three_digits_is_asked_about():
    with pytest.raises(Refusal, match="Write 1000 or 1"):
        parse_whole("1.000", 0, 2_000)
