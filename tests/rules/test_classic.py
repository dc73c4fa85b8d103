from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.capabilities.recruiting import Search
from rules.checks import Situation
from rules.dice import ways_to_roll
from rules.games import load_system
from rules.refusal import Refusal


def trial(key, check, cha, loyalty=0, **options):
    system = load_system(key)
    situation = Situation(
        system.sheets.employer_sheet({"cha": cha}), {}, {"loyalty": loyalty}, options
    )
    return (system.hiring if check == "hiring" else system.scores.checks[check]).prepare(situation)


def ways(trial, out_of=36):
    return [chance.odds * out_of for chance in trial.chances()]


@pytest.mark.parametrize(
    ("key", "check", "cha", "options", "counts"),
    [
        ("osreign", "hiring", 0, {}, [10, 16, 9, 1]),
        ("osreign", "hiring", 1, {}, [6, 15, 12, 3]),
        ("osreign", "hiring", -2, {"stingy": True}, [21, 12, 3, 0]),
        ("osreign", "loyalty", 0, {}, [21, 14, 1]),
        ("osreign", "loyalty", 3, {"loyalty": 2}, [3, 18, 15]),
        ("osreign", "morale", 3, {"loyalty": 2}, [35, 1]),
        ("osreign", "morale", -1, {"loyalty": -2}, [6, 30]),
        ("ose", "hiring", 10, {}, [1, 9, 16, 9, 1]),
        ("ose", "hiring", 13, {}, [0, 6, 15, 12, 3]),
        ("ose", "loyalty", 10, {"loyalty": 8}, [26, 10]),
        ("ose", "loyalty", 10, {"loyalty": 7, "modifier": 1}, [26, 10]),
    ],
)
def test_odds_are_the_books(key, check, cha, options, counts):
    assert ways(trial(key, check, cha, **options)) == counts


def test_edge_adds_a_die():
    assert ways(trial("osreign", "loyalty", 0, edge=1), 216) == [35, 100, 81]


def test_morale_is_seven_plus_loyalty_and_charisma():
    assert trial("osreign", "morale", 3, loyalty=2).aim == "2d6 at or under 11"
    assert trial("osreign", "morale", -1, loyalty=-2).aim == "2d6 at or under 4"


@pytest.mark.parametrize("check", ["hiring", "loyalty", "morale"])
@pytest.mark.parametrize("edge", [-2, -1, 0, 1])
def test_odds_agree_with_trying_every_throw(check, edge):
    prepared = trial("osreign", check, 1, edge=edge)
    throws = list(product(range(1, 7), repeat=2 + abs(edge)))
    seen = Counter(prepared.resolve(faces).outcome for faces in throws)
    assert all(
        each.odds == Fraction(seen[each.outcome], len(throws)) for each in prepared.chances()
    )


def test_edge_helps_a_check_that_rolls_under():
    setback, plain, edge = (trial("osreign", "morale", 0, edge=n) for n in (-1, 0, 1))
    assert setback.chance_of_passing < plain.chance_of_passing < edge.chance_of_passing


@pytest.mark.parametrize(
    ("key", "cha", "worst"), [("ose", 10, "ill_will"), ("osreign", 0, "refuse")]
)
def test_totals_off_the_table_fall_in_its_end_bands(key, cha, worst):
    assert trial(key, "hiring", cha, modifier=-2).resolve([1, 1]).outcome == worst
    assert trial(key, "hiring", cha, modifier=3).resolve([6, 6]).outcome == "eager"


@pytest.mark.parametrize(
    ("key", "level", "cha", "slots"),
    [
        ("osreign", 1, -3, 0),
        ("osreign", 5, 2, 5),
        ("ose", 1, 3, 1),
        ("ose", 1, 13, 5),
        ("ose", 1, 18, 7),
    ],
)
def test_capacity(key, level, cha, slots):
    system = load_system(key)
    assert (
        system.leadership.capacity(system.sheets.employer_sheet({"level": level, "cha": cha}))
        == slots
    )


@pytest.mark.parametrize(
    ("key", "switches", "sheet", "line"),
    [
        ("ose", [], {}, "AC 9 · THAC0 20 · d4"),
        ("ose", [], {"armour": "chain", "shield": True, "dex": 13}, "AC 3 · THAC0 20 · d4"),
        ("ose", [], {"class": "fighter", "level": 4, "str": 16}, "AC 9 · THAC0 15 · d4+2"),
        ("ose", ["ascending_ac"], {"class": "fighter"}, "AC 10 · +0 to hit · d4"),
        (
            "osreign",
            [],
            {"class": "fighter", "armour": "chain", "dex": 3},
            "AC 16 · +2 to hit · d4",
        ),
        ("osreign", [], {"armour": "plate", "dex": -2, "missile": True}, "AC 18 · −2 to hit · d4"),
    ],
)
def test_the_stat_line_follows_from_the_sheet(key, switches, sheet, line):
    system = load_system(key, frozenset(switches))
    assert (
        system.sheets.retainer_profile(system.sheets.retainer_sheet(sheet), "retainer").line == line
    )


def test_a_sheet_names_the_blank_that_is_wrong():
    with pytest.raises(Refusal, match="CHA must be a whole number from 3 to 18") as caught:
        load_system("ose").sheets.employer_sheet({"cha": 19})
    assert caught.value.field == "cha"


def applicants(key, count, level=3, seed=0):
    system = load_system(key)
    party = [system.sheets.employer_sheet({"level": level})]
    search = Search("tavern", "small", party=party, rivals=count)
    return system.recruiting.applicants(search, count, system.recruiting.generator(Random(seed)))


@pytest.mark.parametrize("key", ["ose", "osreign"])
def test_thirty_applicants_share_no_name_and_no_sentence(key):
    crowd = applicants(key, 30)
    assert len({each.personality.name.split()[0] for each in crowd}) == 30
    assert len({each.personality.character.split(". ")[0] for each in crowd}) == 30
    assert len({each.personality.character.rpartition("“")[2] for each in crowd}) == 30


def test_applicants_are_few_of_them_demihuman_and_none_above_the_party():
    crowd = [each.sheet for seed in range(200) for each in applicants("ose", 3, level=1, seed=seed)]
    assert {sheet["level"] for sheet in crowd} == {0, 1}
    assert 15 <= sum(sheet["class"] in {"dwarf", "elf", "halfling"} for sheet in crowd) <= 45


def test_asking_wages_rise_with_level_and_fall_with_rivals():
    asked = {
        (each.sheet["level"], count): each.asks.wage
        for count, seed in product((1, 6), range(30))
        for each in applicants("ose", count, seed=seed)
    }
    assert asked[0, 1] < asked[1, 1] > asked[1, 6]


@given(st.lists(st.lists(st.integers(-6, 6), min_size=1, max_size=8).map(tuple), max_size=6))
def test_the_ways_to_roll_each_sum_agree_with_icepool(dice):
    total = sum(map(icepool.Die, dice), icepool.Die([0]))
    found, out_of = ways_to_roll(tuple(dice))
    assert {n: Fraction(count, out_of) for n, count in found} == {
        n: total.probability(n) for n in total.outcomes()
    }
