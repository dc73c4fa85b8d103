"""Building, changing and removing checks by house rules."""

from fractions import Fraction

import pytest

from rules.checks import Situation
from rules.effects import Hire, MakeCheck
from rules.games import open_rulebook
from rules.refusal import Refusal
from tests.rules.test_checks import EVERY_CHECK, by_trying_every_throw, odds, prepared


def housed(game, **sections):
    book = open_rulebook(game)
    return book.system(frozenset(), book.amended({}, sections))


def with_row(game, section, label, low, high, effect, tone="plain"):
    row = {"label": label, "from": low, "to": high, "tone": tone, "effect": effect}
    return {section: {"rows": [*open_rulebook(game).table({}, section)["rows"], row]}}


def checks_offered(system, event, kind="retainer"):
    return [
        effect.check
        for ruling in system.react(event, Situation({}, kind=kind))
        for answer in ruling.answers
        for effect in answer.effects
        if isinstance(effect, MakeCheck)
    ]


@pytest.mark.parametrize(("game", "key"), EVERY_CHECK)
def test_a_check_that_is_only_renamed_keeps_all_else(game, key):
    section = key if key == "hiring" else f"{key}_check"
    was = open_rulebook(game).system(frozenset(), {}).every_check()[key]
    now = housed(game, **{section: {"label": "Grit"}}).every_check()[key]
    assert now.rule.model_dump() == was.rule.model_dump() | {"label": "Grit"}


@pytest.mark.parametrize(
    ("low", "high", "bands"),
    [
        ("6", "6", "Ill will 1, Refuses 9, Haggles 5, Undecided 11, Accepts 9, Eager 1"),
        (
            "7",
            "7",
            "Ill will 1, Refuses 9, Undecided 5, Haggles 6, Undecided 5, Accepts 9, Eager 1",
        ),
        ("5", "6", "Ill will 1, Refuses 5, Haggles 9, Undecided 11, Accepts 9, Eager 1"),
        ("13", "", "Ill will 1, Refuses 9, Undecided 16, Accepts 9, Eager 1, Haggles 0"),
        ("", "1", "Haggles 0, Ill will 1, Refuses 9, Undecided 16, Accepts 9, Eager 1"),
    ],
)
def test_a_new_row_takes_its_place_among_the_others(low, high, bands):
    book = open_rulebook("ose")
    house = book.amended({}, with_row("ose", "hiring", "Haggles", low, high, "hesitant"))
    check = prepared(book.system(frozenset(), house), "hiring")
    assert ", ".join(f"{each.label} {each.odds * 36}" for each in check.chances()) == bands
    assert book.amended({}, house) == house


@pytest.mark.parametrize(
    ("low", "high", "message"),
    [
        ("6", "", "would leave nothing of “Undecided”"),
        ("", "", "Say which numbers give “Haggles”"),
        ("8", "6", "“Haggles” ends before it starts"),
    ],
)
def test_a_new_row_that_has_no_place_is_refused(low, high, message):
    with pytest.raises(Refusal, match=message):
        housed("ose", **with_row("ose", "hiring", "Haggles", low, high, "hesitant"))


def test_the_outer_ends_of_a_stored_table_count_for_nothing():
    rows = [
        {"label": "No", "from": "9", "to": "8", "tone": "bad", "effect": "book_refuse"},
        {"label": "Yes", "from": "9", "to": "6", "tone": "good", "effect": "book_accept"},
    ]
    check = prepared(housed("ose", hiring={"rows": rows}), "hiring")
    assert check.chance_of_passing == Fraction(10, 36)


def test_a_third_result_grades_a_failure_by_its_margin():
    system = housed("cairn", **with_row("cairn", "morale_check", "Routs", "6", "", "leaves", "bad"))
    check = prepared(system, "morale", {"wil": 10})
    assert [each.odds * 20 for each in check.chances()] == [10, 5, 5]
    assert prepared(system, "morale", {"wil": 18}).resolve([20]).label == "Routs"


def test_a_save_is_built_on_an_attribute_with_every_option():
    save = {
        **{"label": "Nerve", "dice": "d20", "roll_under": True, "track": "", "number": "wis"},
        **{"advantage": True, "natural_pass": "1", "natural_fail": "20"},
        **{"kinds": "hireling, mercenary", "at_late_pay": True},
    }
    ambush = {"label": "Modifier", "value": -2, "counted": True, "on_roll": False, "range": ""}
    system = housed("ose", own_check_1=save, own_check_1_circumstances={"rows": [ambush]})
    check = prepared(system, "own_check_1", {"wis": 14}, if_modifier=2, advantage=True)
    assert odds(check) == by_trying_every_throw(check)
    assert check.chance_of_passing == Fraction(3, 4)
    assert prepared(system, "own_check_1", modifier=50).chance_of_passing == Fraction(19, 20)
    assert checks_offered(system, "late_pay", "hireling") == ["own_check_1"]
    assert checks_offered(system, "late_pay", "retainer") == []


def test_a_check_can_add_a_modifier_from_either_sheet():
    for number, passes in (("wis modifier", 30), ("employer cha modifier", 15)):
        system = housed("ose", own_check_1={"label": "Faith", "number": number})
        check = prepared(system, "own_check_1", {"wis": 16}, {"cha": 8})
        assert check.chance_of_passing == Fraction(passes, 36)


def test_a_books_check_is_removed_with_all_that_called_for_it():
    system = housed("acks", loyalty_check={"in_use": False})
    assert "loyalty" not in system.scores.checks
    assert checks_offered(system, "late_pay") == checks_offered(system, "level_gained") == []
    assert system.react("late_pay", Situation({}))
    assert housed("ose", loyalty_check={"in_use": False}).scores.after_adventure is None


def test_the_circumstances_of_a_removed_check_come_back_with_it():
    book = open_rulebook("cairn")
    rain = {"rows": [{"label": "Rain", "value": -3}]}
    house = book.amended({}, {"morale_circumstances": rain})
    house = book.amended(house, {"morale_check": {"in_use": False}})
    system = book.system(frozenset(), book.amended(house, {"morale_check": None}))
    assert prepared(system, "morale", if_rain=True).chance_of_passing == Fraction(7, 20)


def test_a_hiring_roll_can_be_added_or_removed():
    check = prepared(housed("plain", hiring={"base": 1}), "hiring")
    assert check.resolve([3, 3]).effects == (Hire(),)
    assert check.chance_of_passing == Fraction(26, 36)
    assert housed("ose", hiring={"in_use": False}).hiring is None


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"at_adventure": True}, "Only one check can end an adventure"),
        ({"natural_pass": "1"}, "2d6 can’t roll a natural 1"),
        ({"natural_pass": "2", "natural_fail": "2"}, "can’t both pass and fail"),
        ({"track": "", "natural_gain": "2"}, "To move a score, it must belong to one"),
        ({"number": "wis", "or_leaders": True}, "and the employer’s sheet"),
    ],
)
def test_a_check_that_cannot_work_is_refused(typed, message):
    with pytest.raises(Refusal, match=message):
        housed("ose", own_check_1={"label": "Faith"} | typed)
