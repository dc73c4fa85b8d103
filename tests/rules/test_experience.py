"""Ways of earning and dividing XP, and what a level brings."""

import json
from fractions import Fraction

import pytest

from rules.games import load_system, open_rulebook
from rules.refusal import Refusal
from rules.xp import split_xp


def with_house(game, **sections):
    return load_system(game, frozenset(), json.dumps(open_rulebook(game).amended({}, sections)))


def sheet_in(game, **values):
    return load_system(game).sheets.retainer_sheet(values)


@pytest.mark.parametrize(
    ("method", "part", "shares"),
    [
        ("per_head", "1/4", (200, 50, 300)),
        ("weighted", "1/4", (285, 71, 3)),
        ("each", "1/4", (1_000, 250, 0)),
        ("per_head", "0", (333, 0, 1)),
        ("weighted", "0", (333, 0, 1)),
        ("weighted", "1", (200, 200, 0)),
    ],
)
def test_a_thousand_among_three_characters_and_two_retainers(method, part, shares):
    assert split_xp(1_000, 3, 2, method, Fraction(part)) == shares


def test_xp_is_lost_if_only_those_with_no_part_came_back():
    assert split_xp(90, 0, 2, "weighted", Fraction()) == (0, 0, 90)


@pytest.mark.parametrize("game", ["cairn", "dnd5e", "plain"])
def test_a_game_with_no_xp_has_none_on_its_sheets(game):
    system = load_system(game)
    assert system.advancement is None
    assert "xp" not in system.sheets.retainer_sheet({}) | system.sheets.employer_sheet({})


@pytest.mark.parametrize(
    ("kind", "pips", "heads", "xp"),
    [
        ("hireling", 120, 1, 120),
        ("mercenary", 2_500, 1, 250),
        ("mercenary", 9, 1, 0),
        ("hireling", 100, 3, 33),
        ("animal", 100, 1, 0),
    ],
)
def test_pips_above_the_wage(kind, pips, heads, xp):
    assert load_system("mausritter").advancement.for_gift(kind, pips, heads) == xp


@pytest.mark.parametrize(
    ("game", "xp", "level"),
    [
        *(("mausritter", xp, level) for xp, level in ((999, 1), (1_000, 2), (5_999, 3))),
        *(("mausritter", xp, level) for xp, level in ((10_999, 4), (11_000, 5), (16_000, 6))),
        *(("knave", xp, level) for xp, level in ((1_000, 2), (8_999, 9), (50_000, 10))),
    ],
)
def test_one_table_that_goes_on_by_a_fixed_step(game, xp, level):
    assert load_system(game).advancement.with_xp(sheet_in(game), xp)["level"] == level


@pytest.mark.parametrize(
    ("level", "faces", "gains"),
    [
        (2, (4, 5, 8, 7, 20), {"hp_max": 4, "str": 1, "wil": 1}),
        (2, (2, 3, 1, 1, 1), {"hp_max": 1}),
        (7, (6, 6, 6, 6, 1, 8, 1), {"hp_max": 19, "dex": 1}),
    ],
)
def test_a_mouse_rerolls_at_most_four_dice_and_tests_each_attribute(level, faces, gains):
    rules, mouse = load_system("mausritter").advancement, sheet_in("mausritter", hp_max=5)
    assert [die.sides for die in rules.level_dice(mouse, level)] == [6] * min(level, 4) + [20] * 3
    assert rules.level_gains(mouse, level, faces) == gains


def test_grit_follows_the_level():
    sheets = load_system("mausritter").sheets
    mice = (sheet_in("mausritter", level=level) for level in (1, 2, 3, 4, 5, 9))
    lines = (sheets.retainer_profile(mouse, "hireling").line for mouse in mice)
    assert [line.partition("Grit ")[2] for line in lines] == ["", "1", "2", "2", "3", "3"]


def test_a_knave_is_not_offered_an_ability_twice_or_past_ten():
    question = load_system("knave").advancement.level_question(
        sheet_in("knave", dex=10), 2, {"str"}
    )
    assert [each.label for each in question.answers] == ["CON", "INT", "WIS", "CHA", "No more"]


def test_a_blank_game_can_be_given_xp_levels_and_classes():
    rows = [
        {"label": "Peasant", "hit_die": 4},
        {"label": "Knight", "hit_die": 10, "xp": "50"},
        {"label": "Friar", "hit_die": 6},
    ]
    system = with_house(
        "plain",
        levels={"highest": 4},
        level_table={"then_each": 100},
        earning_xp={"for_treasure": "1/10", "retainer_part": "1/3"},
        classes={"rows": rows},
    )
    rules = system.advancement
    assert rules.divide({}, 700, 2, 1)[0] == (30, 10, 0)
    sheets = (
        system.sheets.retainer_sheet({"class": key}) for key in ("peasant", "knight", "friar")
    )
    assert [rules.with_xp(sheet, 250)["level"] for sheet in sheets] == [0, 2, 3]


def test_a_game_can_lose_its_classes_and_its_levels():
    system = with_house("acks", classes={"rows": []}, levels={"highest": 0})
    sheet = system.advancement.with_xp(system.sheets.retainer_sheet({}), 5_000)
    assert (sheet["xp"], sheet.keys() & {"class", "level"}) == (5_000, set())


@pytest.mark.parametrize(
    ("sections", "reason"),
    [
        ({"level_gains": {"attribute_die": 20}}, "not by both"),
        ({"earning_xp": {"retainer_part": "2"}}, "more than 1"),
    ],
)
def test_rules_that_cannot_work_are_refused(sections, reason):
    with pytest.raises(Refusal, match=reason):
        with_house("knave", **sections)
