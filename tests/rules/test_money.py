from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import limits
from rules.games import load_system
from rules.money import Coin, Coinage
from rules.refusal import Refusal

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
        (",5 gp", 50),
        ("60+175", 23_500),
        ("60 + 175 gp", 23_500),
        ("3 x 50 gp", 15_000),
        ("50 gp × 3", 15_000),
        ("3x50sp", 1_500),
        ("2*3*4", 2_400),
        ("3 x 2 gp 5 sp", 750),
        ("3 x 50 gp, 2 x 5 sp and 1 cp", 15_101),
        ("1,200 - 35", 116_500),
        ("10 gp - 5 sp", 950),
        ("1.2000 gp", 120),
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
        ("2 gp, 5", "Name the coin"),
        ("60 + 5 sp", "Name the coin"),
        ("5-10 gp", "negative"),
        ("2 gp x 3 gp", "Use digits"),
        ("3 x", "Use digits"),
        ("1.200 gp", "Write 1200 or 1.2[.]"),
        ("2 x 1.000", "Write 1000 or 1[.]"),
        ("1.125 pp", "Write 1125 or 1.1250"),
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


@given(st.text("0123456789 .,/½-+x*egpsc٣²") | st.text())
def test_any_text_gives_a_whole_amount_or_a_refusal(typed):
    with suppress(Refusal):
        assert 0 <= coins.parse(typed) <= limits.AMOUNT


@pytest.mark.parametrize(
    ("money", "amount", "shown"),
    [
        ([("dinar", 1_000)], 1_200, "1.200 dinar"),
        ([("x", 10), ("i", 1)], 35, "3 x 5 i"),
        ([("lux", 10), ("rand", 1)], 35, "3 lux 5 rand"),
    ],
)
def test_house_coins_that_look_like_a_sum_or_a_thousand_can_be_typed_back(money, amount, shown):
    made = tuple(Coin(code=code, name=code, value=value) for code, value in money)
    coinage = Coinage(main=made[0].code, coins=made)
    assert (coinage.show(amount), coinage.parse(shown)) == (shown, amount)
