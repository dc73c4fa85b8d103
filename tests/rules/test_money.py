from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import limits
from rules.refusal import Refusal
from rules.systems import load_system

coins = load_system("ose").coinage


@pytest.mark.parametrize(
    ("typed", "copper"),
    [
        ("1 ep 1 sp 1 cp", 61),
        ("4.3gp", 430),
        ("1,250 GP", 125_000),
        ("2 gp, 5 sp", 250),
        ("½ gp", 50),
        ("12", 1_200),
        ("1½ gp", 150),
        ("1 1/2", 150),
        ("2,5 gp", 250),
        ("0,250", 25),
        ("1 250 gp", 125_000),
        ("1.250,50", 125_050),
        (" 3\N{NO-BREAK SPACE}gold pieces and 2 silver ", 320),
        ("2gp5sp", 250),
        (".5", 50),
    ],
)
def test_amounts_are_read_as_people_type_them(typed, copper):
    assert coins.parse(typed) == copper


def test_a_platinum_piece_is_worth_what_each_game_says():
    assert coins.parse("1 pp") == 500
    assert load_system("osreign").coinage.parse("1 pp") == 1_000


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("0.001 gp", "smallest is 1 cp"),
        ("-5 gp", "negative"),
        ("−5", "negative"),
        ("five", "Use digits"),
        ("1e9", "Use digits"),
        ("5 zp", "not a coin"),
        ("2 gp 5", "Name the coin"),
        ("1/0", "not a number"),
        ("1.2.3", "not a number"),
        ("1000000000001 gp", "limit"),
        ("9" * 500, "limit"),
    ],
)
def test_a_bad_amount_is_refused_with_the_reason(typed, reason):
    with pytest.raises(Refusal, match=reason):
        coins.parse(typed)


def test_amounts_are_shown_without_platinum_or_electrum():
    assert coins.show(183_333) == "1,833 gp 3 sp 3 cp"
    assert [coins.show(n) for n in (0, 50, -500)] == ["0 gp", "5 sp", "−5 gp"]


@given(st.integers(0, limits.AMOUNT))
def test_what_is_shown_can_be_typed_back(amount):
    assert coins.parse(coins.show(amount)) == amount


@given(st.text("0123456789 .,/½-+egpsc٣²") | st.text())
def test_any_text_gives_a_whole_amount_or_a_refusal(typed):
    with suppress(Refusal):
        assert 0 <= coins.parse(typed) <= limits.AMOUNT
