"""ACKS's classes and morale, and what a campaign from release 0.1 keeps."""

import json

import pytest

from rules.checks import Situation
from rules.games import load_system, open_rulebook

ACKS = load_system("acks", frozenset(load_system("acks").switches))
AS_RELEASED = load_system("acks")


def henchman(system, key, **values):
    return system.sheets.retainer_sheet({"class": key} | values)


def line(system, key, level):
    sheet = henchman(system, key, level=level, armour="chain", shield=True, str=17, dex=17)
    return system.sheets.retainer_profile(sheet, "retainer").line


@pytest.mark.parametrize(
    ("key", "second", "top", "xp", "attack", "saves"),
    [
        ("fighter", 2_000, 14, 850_000, 9, "6 5 7 7 8"),
        ("mage", 2_500, 14, 1_060_000, 4, "9 9 11 7 8"),
        ("cleric", 1_500, 14, 700_000, 6, "7 4 10 7 9"),
        ("thief", 1_250, 14, 680_000, 6, "7 7 10 8 9"),
        ("assassin", 1_700, 14, 830_000, 9, "6 5 7 7 8"),
        ("bard", 1_400, 14, 690_000, 6, "7 7 10 8 9"),
        ("bladedancer", 1_500, 14, 700_000, 6, "7 4 10 7 9"),
        ("explorer", 2_000, 14, 850_000, 9, "6 5 7 7 8"),
        ("vaultguard", 2_200, 13, 790_000, 8, "3 2 5 4 5"),
        ("craftpriest", 2_400, 10, 410_000, 4, "5 2 9 5 7"),
        ("spellsword", 4_000, 10, 600_000, 6, "8 8 10 10 10"),
        ("nightblade", 2_775, 11, 630_000, 5, "7 8 11 9 9"),
    ],
)
def test_each_class_ends_on_the_books_last_row(key, second, top, xp, attack, saves):
    first, combat = henchman(ACKS, key), ACKS.sheets.combat
    awards = (second - 1, second, xp - 1, xp, 9 * xp)
    sheets = [ACKS.advancement.with_xp(first, award) for award in awards]
    assert [sheet["level"] for sheet in sheets] == [1, 2, top - 1, top, top]
    assert combat.attack_bonus(sheets[-1]) == attack
    assert " ".join(target for _, target in combat.saves(sheets[-1])) == saves


@pytest.mark.parametrize(("scores", "xp"), [((16, 18), 1_320), ((18, 13), 1_260), ((3, 18), 1_200)])
def test_the_lower_prime_gives_the_bonus(scores, xp):
    explorer = henchman(ACKS, "explorer", str=scores[0], dex=scores[1])
    assert ACKS.advancement.gain(explorer, 1_200) == xp


def test_a_normal_human_becomes_a_fighter_at_a_hundred_xp():
    assert ACKS.advancement.class_question(henchman(ACKS, "normal", xp=99)) is None
    question = ACKS.advancement.class_question(henchman(ACKS, "normal", xp=100))
    assert [answer.label for answer in question.answers] == ["Fighter", "Not yet"]


def test_combat_morale_adds_the_score_and_not_the_employers_cha():
    employer = ACKS.sheets.employer_sheet({"cha": 18})
    troops = Situation(employer, henchman(ACKS, "normal"), {"morale": -1}, kind="mercenary")
    chances = ACKS.scores.checks["morale"].prepare(troops).compute_chances()
    assert [chance[-1] * 36 for chance in chances] == [3, 12, 15, 6, 0]


@pytest.mark.parametrize(
    ("key", "level", "shown"),
    [
        ("fighter", 6, "AC 17 · +5 to hit · d4+2"),
        ("fighter", 8, "AC 17 · +6 to hit · d4+2"),
        ("cleric", 14, "AC 17 · +5 to hit · d4+2"),
        ("mage", 36, "AC 17 · +4 to hit · d4+2"),
    ],
)
def test_a_released_campaign_shows_the_stat_lines_that_it_did(key, level, shown):
    assert line(AS_RELEASED, key, level) == shown


@pytest.mark.parametrize("level", [5, 20])
@pytest.mark.parametrize("change", [100, -100])
def test_a_level_that_was_set_by_hand_stands(level, change):
    stored = henchman(AS_RELEASED, "fighter", str=18) | {"level": level, "xp": 300}
    assert AS_RELEASED.advancement.gain(stored, 100) == 100
    assert AS_RELEASED.advancement.with_xp(stored, change)["level"] == level


def test_a_gms_own_bard_stays_theirs_through_later_changes():
    rows = [
        {"key": "normal", "label": "Normal human", "hit_die": 4, "xp": ""},
        {"key": "fighter", "label": "Fighter", "hit_die": 8, "xp": ""},
        {"label": "Bard", "hit_die": 6, "xp": ""},
    ]
    stored, book = {"classes": {"rows": rows}}, open_rulebook("acks")
    book.check(stored)
    for house in (stored, book.amended(stored, {"name": {"name": "Ours"}})):
        system = load_system("acks", frozenset(), json.dumps(house))
        assert line(system, "bard", 7) == "AC 17 · +6 to hit · d4+2"
        assert system.advancement.with_xp(henchman(system, "bard", level=1), 9_000)["level"] == 1
