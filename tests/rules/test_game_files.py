from importlib.resources import files

import pytest

from rules.games.game_file import BadGameFile, GameFile

OSE = files("rules.games").joinpath("ose.toml").read_text(encoding="utf-8")
SHORTEST = """
name = "Lantern"
summary = "Porters for pennies."
credit = "Our own."
coinage = { main = "d", coins = [{ code = "d", name = "pence", value = 1 }] }
"""


def read(tmp_path, text):
    (tmp_path / "mine.toml").write_text(text, encoding="utf-8")
    return GameFile(tmp_path / "mine.toml").rulebook().system(frozenset(), {})


def test_a_name_and_coins_are_enough_for_a_game(tmp_path):
    system = read(tmp_path, SHORTEST)
    assert (system.name, system.features()) == ("Lantern", ["Wages"])
    assert system.coinage.show(12) == "12 d"


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ('engine = "classic"', 'engine = "d20"', "engine: The engines are classic, ix, blitz."),
        ("[abilities]", "[abilites]", "abilites: There is no such key."),
        ("hit_die = 8", 'hit_die = "big"', "classes.fighter.hit_die: Input should be a valid int"),
        (
            'melee = "str"',
            'melee = "might"',
            "abilities.melee: Retainers have no attribute",
        ),
        (
            'attribute = "cha"',
            'attribute = "wis"',
            "leadership.attribute: Employers have no",
        ),
        (
            'primes = ["wis"]',
            'primes = ["wil"]',
            "classes.cleric: Retainers have no attribute",
        ),
        ("0 = [14, 15, 16, 17, 18]", "0 = [14]", "classes.normal.saves: Each row needs 5 numbers."),
        ('roll = "3d6"', 'roll = "3d"', "fields.str.roll: Write it as 3d6"),
        ('main = "gp"', 'main = "zloty"', "coinage: The main coin, “zloty”, is not"),
        ("[coinage]", "[coinage", "It is not TOML in UTF-8: Expected ']'"),
    ],
)
def test_a_bad_file_is_refused_with_the_key_and_the_reason(tmp_path, right, wrong, message):
    assert right in OSE
    with pytest.raises(BadGameFile) as refused:
        read(tmp_path, OSE.replace(right, wrong, 1))
    assert str(refused.value).startswith(f"mine.toml: {message}")
