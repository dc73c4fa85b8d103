"""Attacks, saves, abilities, skills, any dice and spell slots, in each game that has them."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules.dice_sums import DiceSum
from rules.games import load_system, open_rulebook
from rules.items import Stack, Traits
from rules.refusal import Refusal
from rules.spells import Spell, in_slots, renamed

D20_GAMES = ("ose", "osreign", "acks", "bfrpg", "osric", "dnd5e", "knave", "cairn", "mausritter")
FIGHTER = {"class": "fighter", "level": 1, "str": 13, "damage": "d8"}


def attack(game, values, weapon=None, switches=frozenset()):
    system = open_rulebook(game).system(switches, {})
    return system.rolls.attack(system.sheets.retainer_sheet(values), "retainer", weapon)


def check(game, key, values, **options):
    system = load_system(game)
    sheet = system.sheets.retainer_sheet(values)
    return system.rolls.checks(sheet, "retainer")[key].prepare_for(sheet, options)


def passing(roll):
    return [face for face in range(1, roll.dice[0].sides + 1) if roll.resolve([face]).tone != "bad"]


def enumerated(roll):
    throws = list(product(*(range(1, die.sides + 1) for die in roll.dice)))
    tones = Counter(roll.resolve(faces).tone for faces in throws)
    return Fraction(tones["good"], len(throws))


def test_thac0_19_with_str_13_hits_ac_3_on_a_15():
    swing = attack("ose", FIGHTER)
    assert swing.to_hit(None, {}).resolve([15]).label == "Hits AC 3"
    assert passing(swing.to_hit(3, {})) == list(range(15, 21))
    assert swing.damage.aim == "d8+1"


def test_a_roll_too_low_for_bare_skin_misses_and_does_no_damage():
    swing = attack("ose", FIGHTER)
    low, enough = (swing.to_hit(None, {}).resolve([face]) for face in (8, 9))
    assert (low.label, swing.damage_after(low), enough.label) == ("Misses AC 9", None, "Hits AC 9")


def test_an_animals_attack_is_named_for_what_it_strikes_with():
    names = [attack("ose", {"trade": each}).weapon for each in ("Mule", "War horse", "Baker")]
    assert names == ["Kick", "Two hooves", ""]


def test_ascending_ac_is_read_and_shown_that_way():
    swing = attack("ose", FIGHTER, switches=frozenset({"ascending_ac"}))
    assert swing.to_hit(None, {}).resolve([15]).label == "Hits AC 16"
    assert passing(swing.to_hit(16, {})) == list(range(15, 21))


def test_a_natural_1_misses_and_a_natural_20_hits():
    swing = attack("ose", FIGHTER)
    assert passing(swing.to_hit(9, {"modifier": 10})) == list(range(2, 21))
    assert passing(swing.to_hit(-10, {})) == [20]
    assert swing.damage_after(swing.to_hit(None, {}).resolve([1])) is None


def test_a_magic_weapon_adds_once_to_the_roll_to_hit():
    sword = Stack("sword +2", traits=Traits(sort="weapon", bonus=2), in_use=True)
    assert attack("ose", FIGHTER, sword).to_hit(None, {}).resolve([15]).label == "Hits AC 1"


def test_a_hit_does_at_least_1_damage():
    assert attack("ose", {"str": 3, "damage": "d4"}).damage.total([2]) == 1


def test_a_20_in_osric_reaches_five_places_further():
    swing = attack("osric", {"class": "cleric", "level": 1})
    assert [passing(swing.to_hit(ac, {})) for ac in (1, 0, -5, -6)] == [[19, 20], [20], [20], []]


def test_a_20_in_fifth_edition_doubles_the_dice_but_not_the_bonus():
    swing = attack("dnd5e", {"str": 14, "damage": "d8"})
    assert swing.damage_after(swing.to_hit(15, {}).resolve([20])).aim == "2d8+2"
    assert swing.damage_after(swing.to_hit(15, {}).resolve([19])).aim == "d8+2"


def test_in_knave_a_total_must_beat_its_target():
    assert passing(check("knave", "save_dex", {"dex": 2})) == list(range(14, 21))
    assert passing(attack("knave", {"str": 2}).to_hit(12, {})) == list(range(11, 21))


@pytest.mark.parametrize("game", ["cairn", "mausritter"])
def test_some_games_roll_only_damage(game):
    swing = attack(game, {})
    assert (swing.defence, swing.damage.aim) == ("", "d6")


@pytest.mark.parametrize("game", ["plain", "blitz"])
def test_some_games_have_only_the_dice_box(game):
    system = load_system(game)
    assert attack(game, {}) is None
    assert system.rolls.checks(system.sheets.retainer_sheet({}), "retainer") == {}


@pytest.mark.parametrize(
    ("game", "key", "sheet", "options", "faces"),
    [
        ("ose", "save_death", FIGHTER, {}, range(12, 21)),
        ("ose", "save_death", FIGHTER, {"modifier": 2}, range(10, 21)),
        ("ose", "ability_str", FIGHTER, {}, range(1, 14)),
        ("ose", "ability_str", FIGHTER, {"modifier": 10}, range(1, 20)),
        ("ose", "ability_str", FIGHTER, {"modifier": -20}, [1]),
        ("ose", "skill_open_locks", {"class": "thief", "level": 4}, {}, range(1, 31)),
        ("ose", "skill_hear_noise", {"class": "thief", "level": 3}, {}, range(1, 4)),
        ("ose", "skill_pick_pockets", {"class": "thief", "level": 20}, {}, range(1, 101)),
        ("acks", "skill_open_locks", {"class": "thief", "level": 1}, {}, range(18, 21)),
        ("acks", "skill_pick_pockets", {"class": "thief", "level": 14}, {}, range(2, 21)),
        ("dnd5e", "ability_dex", {"dex": 14}, {"target": 12}, range(10, 21)),
        ("cairn", "save_str", {"str": 0}, {}, [1]),
    ],
)
def test_the_faces_that_pass(game, key, sheet, options, faces):
    assert passing(check(game, key, sheet, **options)) == list(faces)


def test_advantage_at_wil_7_passes_231_in_400():
    save = check("mausritter", "save_wil", {"wil": 7}, advantage=1)
    assert save.chance_of_passing == 1 - Fraction(13, 20) ** 2


@pytest.mark.parametrize("game", D20_GAMES)
def test_every_figure_of_odds_is_what_the_dice_come_to(game):
    system = load_system(game)
    thief = {"class": "thief", "level": 3} if "thief" in system.book.classes else {}
    sheet, rolls = system.sheets.retainer_sheet(thief), []
    swing = system.rolls.attack(sheet, "retainer", None)
    for modifier, advantage in [(0, 0), (-12, 1), (12, -1)]:
        options = {"modifier": modifier, "advantage": advantage}
        checks = system.rolls.checks(sheet, "retainer").values()
        rolls += [each.prepare_for(sheet, options) for each in checks]
        rolls += [swing.to_hit(ac, options) for ac in (-3, 4, 15) if swing.defence]
    assert rolls
    assert [roll.chance_of_passing for roll in rolls] == [enumerated(roll) for roll in rolls]


def test_an_ix_skill_upgrades_the_higher_figure_by_the_lower():
    rider = {"agility": 2, "might": 1, "skills": "Riding 3"}
    roll = check("ix", "skill_riding", rider, difficulty=1)
    assert roll.aim == "1 Ability + 2 Mastery + 1 Trial"
    assert roll.chance_of_passing == enumerated(roll)
    by_might = check("ix", "skill_riding", rider, characteristic="might")
    assert by_might.aim == "2 Ability + 1 Mastery + 2 Trial"


def test_an_animal_saves_but_has_no_abilities_and_a_cart_rolls_nothing():
    ose = load_system("ose")
    sheet = ose.sheets.retainer_sheet({})
    assert {each.sort for each in ose.rolls.checks(sheet, "animal").values()} == {"save"}
    assert (ose.rolls.checks(sheet, "vehicle"), ose.rolls.attack(sheet, "vehicle", None)) == (
        {},
        None,
    )


@pytest.mark.parametrize(
    ("typed", "faces", "total"),
    [("2d6+1", [3, 4], 8), ("3d6 − 1D4", [1, 1, 1, 4], -1), ("d%", [100], 100), ("7", [], 7)],
)
def test_any_dice_add_up(typed, faces, total):
    assert DiceSum.parse(typed).total(faces) == total


def test_the_range_and_average_of_dice_are_what_they_come_to():
    totals = [a + b - c + 1 for a, b, c in product(range(1, 7), range(1, 7), range(1, 5))]
    dice = DiceSum.parse("2d6-d4+1")
    assert dice.ends() == (min(totals), max(totals))
    assert dice.average() == Fraction(sum(totals), len(totals))


@pytest.mark.parametrize("typed", ["", "d", "2d6+", "0d6", "d1", "41d6", "d1001", "2 3", "٢d6"])
def test_dice_that_cannot_be_rolled_are_refused(typed):
    with pytest.raises(Refusal):
        DiceSum.parse(typed)


def test_one_whose_damage_is_0_rolls_none():
    ose = load_system("ose")
    assert ose.rolls.attack(ose.sheets.retainer_sheet({"damage": "0"}), "animal", None) is None


def test_damage_is_found_among_words():
    assert DiceSum.found_in("kick d4, or bite d3").aim == "d4"
    assert DiceSum.found_in("by weapon") is None


@pytest.mark.parametrize(
    ("name", "level", "slots"),
    [("cleric", 1, ()), ("cleric", 6, (2, 2, 1, 1)), ("elf", 12, (3, 3, 3, 3, 2))],
)
def test_spell_slots_follow_class_and_level(name, level, slots):
    assert load_system("ose").rolls.spell_slots({"class": name, "level": level}) == slots


def test_a_named_spell_outlasts_its_slot_and_an_empty_slot_does_not():
    stored = [(1, "Sleep", True), (1, "", False), (2, "Web", False), (2, "", True)]
    assert in_slots(stored, [1]) == [Spell(1, "Sleep", True), Spell(2, "Web")]


def test_naming_other_spells_gives_no_slot_back():
    spells = [Spell(1, "Sleep", True), Spell(1, "Light")]
    assert renamed(spells, 1, ["Light", "Charm"]) == [Spell(1, "Light"), Spell(1, "Charm", True)]
    assert renamed(spells, 1, ["Light", "Sleep"]) == [Spell(1, "Light"), Spell(1, "Sleep", True)]
    assert renamed(spells, 1, ["Light"]) == [Spell(1, "Light"), Spell(1, "", True)]


def test_a_gm_can_give_a_blank_game_attacks_skills_and_spells():
    book = open_rulebook("plain")
    typed = {
        "combat": {"damage": "d6"},
        "skills": {"rows": [{"label": "Listen", "die": 6, "numbers": "2"}]},
        "spells": {"spell_levels": 1},
    }
    system = book.system(frozenset(), book.amended({}, typed))
    sheet = system.sheets.retainer_sheet({})
    assert system.rolls.attack(sheet, "retainer", None).damage.aim == "d6"
    (listen,) = system.rolls.checks(sheet, "retainer").values()
    assert passing(listen.prepare_for(sheet, {})) == [1, 2]
    assert system.rolls.spell_levels == 1


@pytest.mark.parametrize("is_edited", [False, True])
def test_skills_go_with_the_class_that_had_them(is_edited):
    book, house = open_rulebook("ose"), {}
    if is_edited:
        skills = [row | {"numbers": "5"} for row in book.table({}, "skills")["rows"]]
        house = book.amended({}, {"skills": {"rows": skills}})
    rows = [row for row in book.table({}, "classes")["rows"] if row["key"] != "thief"]
    system = book.system(frozenset(), book.amended(house, {"classes": {"rows": rows}}))
    checks = system.rolls.checks(system.sheets.retainer_sheet(FIGHTER), "retainer")
    assert {each.sort for each in checks.values()} == {"save", "ability"}
