from fractions import Fraction
from itertools import product
from random import Random

import icepool
import pytest

from rules.calculators import EncounterBudget, OpposedRoll
from rules.games import load_system
from rules.refusal import Refusal

SUCCESSES = {
    "ability": [0, 1, 1, 2, 0, 0, 1, 0],
    "mastery": [0, 1, 1, 2, 2, 0, 1, 1, 1, 0, 0, 1],
    "boon": [0, 0, 1, 1, 0, 0],
    "trial": [0, -1, -2, 0, 0, 0, 0, -1],
    "crisis": [0, -1, -1, -2, -2, 0, 0, -1, -1, 0, 0, -1],
    "bane": [0, 0, -1, -1, 0, 0],
}


def opposed(**asked):
    usual = {
        "system": "ix",
        "first": {"ability": 2, "trial": 2},
        "second": {"ability": 2, "trial": 2},
    }
    return OpposedRoll(**usual | asked).answer(Random(1))


def budget(**asked):
    usual = {"system": "ix", "stage": "veteran", "difficulty": "hard", "party": 4}
    return EncounterBudget(**usual | asked).answer(Random(1))


def dice_of(pool):
    return [SUCCESSES[kind] for kind, count in pool.items() for _ in range(count)]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ({"ability": 2, "trial": 1}, {"mastery": 1}),
        ({"boon": 1, "crisis": 1}, {"ability": 1, "bane": 2}),
    ],
)
def test_the_odds_are_those_of_counting_every_roll(first, second):
    rolls = list(product(product(*dice_of(first)), product(*dice_of(second))))
    wins = Fraction(sum(sum(ours) > sum(theirs) for ours, theirs in rolls), len(rolls))
    odds = opposed(first=first, second=second)["odds"]
    assert odds == {"first": str(wins), "second": str(1 - wins)}


def test_the_odds_of_the_largest_pools_are_icepools():
    first, second = {"ability": 20, "mastery": 10, "crisis": 10}, {"mastery": 20, "trial": 20}
    ours, theirs = (sum(map(icepool.Die, dice_of(pool))) for pool in (first, second))
    assert opposed(first=first, second=second)["odds"]["first"] == str(
        (ours > theirs).probability(True)
    )


@pytest.mark.parametrize(
    ("first", "second", "winner"),
    [
        ("2", "1", "first"),
        ("1 success, 1 boon", "1", "second"),
        ("0", "0", "second"),
        ("-1", "-2", "first"),
    ],
)
def test_more_net_successes_wins_and_the_defender_wins_a_tie(first, second, winner):
    assert opposed(first_result=first, second_result=second)["outcome"] == winner


@pytest.mark.parametrize(
    ("first", "second", "winner"),
    [(-1, -2, None), (0, -1, "first"), (1, 0, "first"), (1, 1, "second")],
)
def test_a_contest_is_won_by_the_side_that_is_further_past_its_goal(first, second, winner):
    opposition = load_system("ix").opposition
    assert opposition.contest_winner({"first": first, "second": second}) == winner


@pytest.mark.parametrize(
    ("asked", "xp"),
    [
        ({}, 60),
        ({"party": 6}, 80),
        ({"stage": "renowned", "difficulty": "extreme"}, 120),
        ({"stage": "starting", "difficulty": "average", "party": 1}, 10),
    ],
)
def test_budgets(asked, xp):
    assert budget(**asked) == {"xp": xp}


@pytest.mark.parametrize(
    ("foes", "spent", "rating"),
    [
        ({"nemeses": 1, "elites": 1, "talent_tiers": 4}, 60, "hard"),
        ({"elites": 1, "talent_tiers": 4}, 30, "average"),
        ({"nemeses": 2, "minion_groups": 3}, 90, None),
    ],
)
def test_foes_are_totalled_and_rated(foes, spent, rating):
    assert budget(foes=foes) == {"xp": 60, "spent": spent, "left": 60 - spent, "rating": rating}


def test_each_stage_begins_at_its_xp():
    stages = map(load_system("ix").encounters.stage_at, (0, 99, 100, 249, 250, 450))
    assert list(stages) == ["starting", "starting", "seasoned", "seasoned", "veteran", "renowned"]


@pytest.mark.parametrize(
    ("ask", "asked", "field"),
    [
        (opposed, {"system": "ose"}, "system"),
        (opposed, {"first": {}}, "first"),
        (opposed, {"first": {"luck": 1}}, "first.luck"),
        (opposed, {"second": {"ability": -1}}, "second.ability"),
        (opposed, {"second": {"ability": True}}, "second.ability"),
        (opposed, {"second": {"ability": 20, "boon": 20, "bane": 1}}, "second"),
        (opposed, {"first_result": "lots"}, "first_result"),
        (opposed, {"second_result": "9 successes"}, "second_result"),
        (opposed, {"second_result": "breakthrough"}, "second_result"),
        (budget, {"system": "ose"}, "system"),
        (budget, {"stage": "epic"}, "stage"),
        (budget, {"difficulty": "deadly"}, "difficulty"),
        (budget, {"foes": {"dragons": 1}}, "foes.dragons"),
        (budget, {"foes": {"elites": "2"}}, "foes.elites"),
    ],
)
def test_bad_input_is_refused_by_name(ask, asked, field):
    with pytest.raises(Refusal) as refused:
        ask(**asked)
    assert refused.value.field == field
