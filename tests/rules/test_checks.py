"""The checks of the classic games: their odds, and what their dice come to."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from pydantic import ValidationError

from rules.checks import Situation
from rules.effects import Shift
from rules.engines.classic.system import Classic
from rules.games import load_system, open_rulebook, system_names

CLASSIC = [key for key in system_names() if isinstance(load_system(key), Classic)]
EVERY_CHECK = [(game, key) for game in CLASSIC for key in load_system(game).every_check()]


def prepared(system, check, retainer=None, employer=None, **options):
    """`retainer` has scores beside the sheet."""
    system = load_system(system) if isinstance(system, str) else system
    retainer, employer = retainer or {}, system.sheets.employer_sheet(employer or {})
    scores = system.scores.starting_scores(employer)
    scores |= {key: retainer[key] for key in retainer.keys() & scores.keys()}
    situation = Situation(employer, system.sheets.retainer_sheet(retainer), scores, options)
    return system.every_check()[check].prepare(situation)


def odds(check):
    return {chance.outcome: chance.odds for chance in check.chances() if chance.odds}


def by_trying_every_throw(check):
    throws = product(*(range(1, die.sides + 1) for die in check.dice))
    counts = Counter(check.resolve(faces).outcome for faces in throws)
    return {outcome: Fraction(count, counts.total()) for outcome, count in counts.items()}


def spread_of_options(check):
    """The defaults, each option alone at other values, and then all of them at once."""
    singles = []
    for spec in check.field_specs:
        if spec.choices:
            values = [value for value, _ in spec.choices]
        elif isinstance(spec.default, bool):
            values = [True]
        else:
            values = [n for n in (-30, -2, 2) if spec.least <= n <= spec.most]
        singles += [{spec.key: value} for value in values]
    together = {key: value for each in singles for key, value in each.items()}
    return [{}, *singles, together, together | {"disadvantage": False}]


def with_check(game, **rule):
    """The game, with only this check."""
    data = open_rulebook(game).book.model_dump()
    book = open_rulebook(game).book.model_validate(data | {"checks": {"test": rule}})
    return Classic(book, frozenset())


def outcomes(*ends):
    return [{"key": key, "label": key, "up_to": end} for key, end in ends]


@pytest.mark.parametrize(("game", "key"), EVERY_CHECK)
def test_the_odds_are_those_of_trying_every_throw(game, key):
    system = load_system(game)
    check = system.every_check()[key]
    ranges = [(spec.key, spec.least, spec.most) for spec in system.sheets.retainer_fields]
    ranges += [(name, track.least, track.most) for name, track in system.scores.tracks.items()]
    extremes = [{name: n} for name, *ends in ranges if name in check.reads for n in ends]
    trials = [prepared(system, key, **options) for options in spread_of_options(check)]
    for each in [*trials, *(prepared(system, key, sheet) for sheet in extremes)]:
        assert odds(each) == by_trying_every_throw(each), each.aim


@pytest.mark.parametrize("roll_under", [False, True])
@pytest.mark.parametrize("luck", ["advantage", "disadvantage"])
@pytest.mark.parametrize("edge", [-1, 0, 1])
def test_the_odds_hold_with_every_option_at_once(roll_under, luck, edge):
    system = with_check(
        "osreign",
        label="Test",
        dice="2d4",
        base=5 if roll_under else -5,
        roll_under=roll_under,
        advantage=True,
        naturals=[{"roll": 2, "outcome": "middle"}, {"roll": 7, "outcome": "low"}],
        contexts={"lost": {"label": "Lost", "value": 1, "counted": True, "on_roll": True}},
        outcomes=outcomes(("low", 0), ("middle", 2), ("high", None)),
    )
    check = prepared(system, "test", edge=edge, lost=2, **{luck: True})
    assert odds(check) == by_trying_every_throw(check)


@pytest.mark.parametrize(
    ("game", "check", "retainer", "options", "passes"),
    [
        ("cairn", "morale", {"wil": 10}, {}, "1/2"),
        ("cairn", "morale", {"wil": 0}, {}, "1/20"),
        ("cairn", "morale", {"wil": 18}, {"modifier": 5}, "19/20"),
        ("mausritter", "morale", {"wil": 7}, {}, "0.35"),
        ("mausritter", "morale", {"wil": 7}, {"advantage": True}, "0.5775"),
        ("mausritter", "morale", {"wil": 7}, {"disadvantage": True}, "0.1225"),
        ("mausritter", "morale", {"wil": 7}, {"advantage": True, "disadvantage": True}, "0.35"),
        ("knave", "morale", {"morale": 7}, {}, "21/36"),
        ("bfrpg", "loyalty", {"loyalty": 9}, {}, "30/36"),
        ("bfrpg", "loyalty", {"loyalty": 12}, {}, "1"),
        ("bfrpg", "loyalty", {"loyalty": 12}, {"modifier": -2}, "33/36"),
        ("bfrpg", "morale", {"morale": 8}, {}, "26/36"),
    ],
)
def test_the_chance_of_passing_is_the_books(game, check, retainer, options, passes):
    assert prepared(game, check, retainer, **options).chance_of_passing == Fraction(passes)


def test_a_group_may_use_its_leaders_attribute():
    check = prepared("cairn", "morale", {"wil": 4}, {"wil": 15}, by_leader=True)
    assert check.chance_of_passing == Fraction(15, 20)
    assert check.resolve([15]).reading == "against leader’s WIL 15"


def test_the_working_says_which_roll_was_kept_and_what_was_natural():
    lucky = prepared("mausritter", "morale", {"wil": 7}, advantage=True)
    assert lucky.aim == "The lower of two rolls of 1d20 at or under 7"
    assert lucky.resolve([18, 6]).reading == "keeps 6 against WIL 7"
    doomed = prepared("cairn", "morale", {"wil": 18}, modifier=5).resolve([20])
    assert (doomed.outcome, doomed.reading) == (
        "break",
        "against 23 (18 WIL +5 modifier), a natural 20",
    )


def test_advantage_keeps_the_higher_total_of_a_check_by_bands():
    rule = {"label": "Test", "advantage": True, "outcomes": outcomes(("no", 7), ("yes", None))}
    check = prepared(with_check("plain", **rule), "test", advantage=True)
    assert odds(check)["no"] == Fraction(21, 36) ** 2
    assert check.resolve([6, 1, 4, 4]).outcome == "yes"
    assert check.resolve([6, 1, 1, 6]).outcome == "no"


def test_a_natural_two_raises_loyalty_only_in_combat():
    def gains(faces, occasion):
        effects = prepared("bfrpg", "loyalty", occasion=occasion).resolve(faces).effects
        return [each.by for each in effects if isinstance(each, Shift)]

    assert gains([1, 1], "combat") == [1]
    assert gains([1, 2], "combat") == gains([1, 1], "adventure") == []


def test_a_failure_is_graded_by_its_margin():
    system = with_check(
        "ose",
        label="Test",
        dice="1d100",
        roll_under=True,
        base=50,
        from_sheet=[{"field": "level", "times": 5}],
        contexts={"lost": {"label": "Friends lost", "value": 5, "counted": True, "on_roll": True}},
        outcomes=outcomes(("hold", 0), ("withdraw", 25), ("flee", 50), ("surrender", None)),
    )
    # The target is 60, and four friends lost add 20 to the roll.
    check = prepared(system, "test", {"class": "fighter", "level": 2}, lost=4)
    assert [chance.odds * 100 for chance in check.chances()] == [40, 25, 25, 10]
    assert check.resolve([41]).reading == "+20 friends lost = 61 against 60 (50 +10 level)"


PASS_OR_FAIL = {"label": "Test", "roll_under": True, "outcomes": outcomes(("a", None), ("b", None))}


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ({"track": "loyalty"}, "checks.test: Test needs a score “loyalty”"),
        ({"adds": ["cha"]}, "needs a score “cha”"),
        ({"from_sheet": [{"field": "level"}]}, "needs a number “level” on the retainer’s sheet"),
        ({"from_sheet": [{"field": "str", "or_leaders": True}]}, "and the employer’s sheet"),
        ({"naturals": [{"roll": 1}]}, "2d6 can’t roll a natural 1"),
        ({"naturals": [{"roll": 2, "outcome": "c"}]}, "“c” is not one of its `outcomes`"),
        ({"kinds": ["mule"]}, "“mule” is not a kind"),
        ({"contexts": {"modifier": {"label": "M"}}}, "“modifier” is an option"),
        ({"roll_under": False}, "needs an `up_to`"),
    ],
)
def test_a_check_that_cannot_work_is_refused_with_the_reason(rule, message):
    with pytest.raises(ValidationError, match=message):
        with_check("cairn", **PASS_OR_FAIL | rule)
