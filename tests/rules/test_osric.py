"""OSRIC's worked cases."""

from fractions import Fraction

import pytest

from rules.checks import Situation
from rules.factors import Service
from rules.games import load_system


@pytest.fixture(scope="module")
def osric():
    return load_system("osric")


def loyalty(osric, kind="retainer", served=0, late=None, picks=(), **employer):
    service = Service(osric.sheets.employer_sheet(employer), kind, served, late)
    return sum(line.adds for line in osric.scores.lines("loyalty", service, dict(picks)).values())


def odds(osric, check, score, level=0, **options):
    sheet = osric.sheets.retainer_sheet({"class": "fighter" if level else "normal", "level": level})
    situation = Situation(osric.sheets.employer_sheet({}), sheet, {"loyalty": score}, options)
    chances = osric.scores.checks[check].prepare(situation).working()["chances"]
    return {key: Fraction(chance) * 100 for key, _, _, chance in chances if Fraction(chance)}


@pytest.mark.parametrize(("late", "total"), [(None, 95), (1, 80), (29, 80), (30, 75)])
def test_a_new_henchman_of_a_lawful_good_employer(osric, late, total):
    picks = {"training": "trained", "alignment": "similar", "discipline": "fair"}
    assert loyalty(osric, late=late, picks=picks, cha=15, alignment="Lawful Good") == total


def test_charisma_gives_the_base(osric):
    bonuses = [-30, -25, -20, -15, -10, -5, 0, 0, 0, 0, 0, 5, 15, 20, 30, 40, 50]
    follower = {"served": 30, "picks": {"status": "follower"}}
    assert [loyalty(osric, cha=cha, **follower) - 50 for cha in range(3, 20)] == bonuses


@pytest.mark.parametrize(
    ("alignment", "adds"),
    [("", 0), ("N", 0), ("lg", 15), ("Chaotic-good", -5), ("NE", -5), ("unlawful", 0)],
)
def test_the_employers_alignment_is_read_as_it_is_written(osric, alignment, adds):
    assert loyalty(osric, alignment=alignment) == 55 + adds


def test_each_full_year_adds_5_up_to_25(osric):
    days = (29, 30, 364, 365, 730, 1_824, 1_825, 9_000)
    assert [loyalty(osric, served=n) - 60 for n in days] == [-5, 0, 0, 5, 10, 20, 25, 25]


def test_fear_turns_only_treatment_and_discipline(osric):
    picks = {"treatment": "vicious", "discipline": "brutal", "training": "untrained"}
    assert loyalty(osric, picks=picks) == 55 - 20 - 10 - 30
    assert loyalty(osric, picks=picks | {"reversed": "yes"}) == 55 + 20 + 10 - 30


def test_loyalty_in_words(osric):
    word = osric.scores.tracks["loyalty"].word
    assert [word(n) for n in (-20, 0, 1, 26, 75, 100, 101)] == [
        *("none", "none", "disloyal", "somewhat loyal", "fairly loyal", "loyal", "fanatical")
    ]


@pytest.mark.parametrize(
    ("score", "expected"),
    [(-5, {"fail": 100}), (80, {"pass": 80, "fail": 20}), (120, {"pass": 100})],
)
def test_a_loyalty_test_is_d100_at_or_under_the_total(osric, score, expected):
    assert odds(osric, "loyalty", score) == expected


def test_morale_fails_by_bands_of_25(osric):
    # 55 and two levels make 65. The roll has 10 − 5 + 20 + 25 = 50 added, so 15 holds.
    rout = {"friends_lost": 2, "foes_lost": 1, "numbers": 20, "leader_down": True}
    expected = {"hold": 15, "withdraw": 25, "flee": 25, "surrender": 35}
    assert odds(osric, "morale", 55, level=2, **rout) == expected


@pytest.mark.parametrize(
    ("name", "level", "thac0"), [("fighter", 1, 20), ("fighter", 7, 14), ("cleric", 4, 18)]
)
def test_attacks_and_armour_count_down_from_20(osric, name, level, thac0):
    sheet = osric.sheets.retainer_sheet(
        {"class": name, "level": level, "armour": "chain", "dex": 16}
    )
    line = osric.sheets.retainer_profile(sheet, "retainer").line
    assert "AC 3" in line
    assert f"THAC0 {thac0}" in line


@pytest.mark.parametrize(("name", "last"), [("fighter", 9), ("thief", 10), ("magic_user", 11)])
def test_each_class_has_its_own_last_hit_die(osric, name, last):
    sheet = osric.sheets.retainer_sheet({"class": name, "level": 1})
    assert [len(osric.advancement.level_dice(sheet, n)) for n in (last, last + 1)] == [1, 0]
