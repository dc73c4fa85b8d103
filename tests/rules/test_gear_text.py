"""Reading a typed list into items."""

import re
from random import Random

import pytest

from rules.games import load_system, system_names
from rules.items import as_text

OSE = load_system("ose").equipment


def test_a_list_is_matched_to_the_price_list_and_keeps_its_words():
    text = "chain mail, shield, 20 arrows, a week’s rations, 50 ft of rope, a lucky tooth"
    stacks = OSE.read(text)
    assert [(each.number, each.weight, each.traits.sort) for each in stacks] == [
        *[(1, 400, "armour"), (1, 100, "shield"), (20, 0, "gear")],
        *[(1, 0, "gear"), (1, 0, "gear"), (1, 0, "unknown")],
    ]
    assert as_text((each.name, each.number) for each in stacks) == text


@pytest.mark.parametrize(
    ("typed", "number", "traits"),
    [
        ("six torches", 6, {"light": 6}),
        ("Torches (6)", 6, {"light": 6}),
        ("Torches (6) ×6", 6, {"light": 6}),
        ("a dozen iron spikes", 12, {"sort": "gear"}),
        ("three heavy books", 1, {"sort": "unknown"}),
        ("a week’s rations", 1, {"food": 7}),
        ("two days' bread", 1, {"food": 2}),
        ("35 days’ rations", 35, {"food": 1}),
        ("Rations (iron, 7 days)", 1, {"food": 7}),
        ("Leather Armor", 1, {"armour": "leather"}),
        ("a rusty Longsword", 1, {"damage": "d8"}),
        ("2 knives", 2, {"damage": "d4"}),
        ("two handed sword", 1, {"hands": 2}),
        ("Sword of the Dawn (+2)", 1, {"damage": "d8", "bonus": 2}),
        ("cursed shield −1", 1, {"sort": "shield", "bonus": -1}),
        ("10 foot pole", 1, {"sort": "gear"}),
        ("40 gold pieces", 40, {"coin": "gp", "worth": 100}),
        ("a silver chain", 1, {"sort": "unknown"}),
        ("10 ft of chain", 1, {"sort": "unknown"}),
        ("toy sword", 1, {"sort": "unknown"}),
    ],
)
def test_counts_plurals_spellings_and_synonyms(typed, number, traits):
    (stack,) = OSE.read(typed)
    assert stack.number == number
    assert {key: getattr(stack.traits, key) for key in traits} == traits


@pytest.mark.parametrize("game", system_names())
def test_no_word_is_lost_and_what_is_written_out_reads_back_the_same(game):
    equipment, rng = load_system(game).equipment, Random(game)
    names = [stack.name for ware in equipment.wares for stack in ware.stacks]
    names += ["lucky tooth", "Zoë’s map (torn, wet)", "rations for 3 days", "gp", "剣", "?"]
    before, after = ["", "", "a ", "old ", "12 ", "50 ft of ", "+1 "], ["", "", "s", " ×3", " +2"]
    for _ in range(150):
        parts = [rng.choice(before) + rng.choice(names) + rng.choice(after) for _ in range(4)]
        text, heads = rng.choice([", ", "\n", " ,"]).join(parts), rng.choice([1, 1, 7])
        stacks = equipment.read(text, heads)
        written = as_text(((each.name, each.number) for each in stacks), heads)
        assert sorted(re.findall(r"\w+", written)) == sorted(re.findall(r"\w+", text))
        assert equipment.read(written, heads) == stacks
        assert [equipment.identified(each) for each in stacks] == stacks
