from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.checks import Situation
from rules.engines.ix.symbols import NetSymbols, can_show, net_of, parse_net
from rules.games import load_system
from rules.refusal import Refusal

ix = load_system("ix")


def trial(check, willpower=2, options=None, **scores):
    sheet = ix.sheets.retainer_sheet({"willpower": willpower})
    scores = {"morale": 0, "loyalty": 1, "dedication": 1, "flexibility": 0} | scores
    return ix.scores.checks[check].prepare(Situation({}, sheet, scores, options or {}))


def success(trial):
    return {chance.outcome: chance.odds for chance in trial.chances()}["success"]


@pytest.mark.parametrize(
    ("dedication", "pool", "odds"),
    [
        (2, {"mastery": 2, "trial": 2}, "217/384"),
        (1, {"ability": 1, "mastery": 1, "trial": 2}, "257/512"),
        (3, {"ability": 1, "mastery": 2, "trial": 2}, "6455/9216"),
    ],
)
def test_a_dedication_check_at_average(dedication, pool, odds):
    prepared = trial("dedication", dedication=dedication)
    assert (prepared.working()["pool"], success(prepared)) == (pool, Fraction(odds))


@pytest.mark.parametrize(("loyalty", "crisis"), [(1, 1), (3, 2)])
def test_loyalty_upgrades_the_corrupters_difficulty(loyalty, crisis):
    pool = trial("corruption", loyalty=loyalty, morale=2).working()["pool"]
    assert pool == {"ability": 2, "trial": 1, "crisis": crisis}


def test_each_die_says_why_it_is_there():
    prepared = trial("flexibility", 3, {"difficulty": 3, "boons": 1}, morale=-2, flexibility=1)
    assert prepared.aim == "2 Ability + 1 Mastery + 1 Boon + 3 Trial + 2 Bane"
    assert prepared.why == (
        "Willpower 3: 3 Ability",
        "Flexibility 1: 1 upgrade",
        "Hard: 3 Trial",
        "Morale −2: 2 Bane",
        "The GM: 1 Boon",
    )


@pytest.mark.parametrize(
    "prepared",
    [
        trial("dedication", options={"difficulty": 1}, morale=-1),
        trial("flexibility", 1, morale=1),
        trial("corruption", options={"ability": 0, "mastery": 1, "innocents": True}, loyalty=2),
    ],
    ids=lambda prepared: prepared.aim,
)
def test_odds_agree_with_trying_every_throw(prepared):
    nets = [
        prepared.resolve(faces).typed
        for faces in product(*(range(1, d.sides + 1) for d in prepared.dice))
    ]

    def share(counts):
        return Fraction(sum(map(counts, nets)), len(nets))

    assert success(prepared) == share(lambda net: net.successes > 0)
    sides = {
        "Net Boons": share(lambda net: net.boons > 0),
        "Net Banes": share(lambda net: net.boons < 0),
        "Breakthrough": share(lambda net: net.breakthroughs > 0),
        "Calamity": share(lambda net: net.calamities > 0),
    }
    assert prepared.side_chances() == {label: odds for label, odds in sides.items() if odds}


def test_a_breakthrough_and_a_calamity_cancel_as_symbols_but_both_happen():
    assert net_of(["Breakthrough", "Calamity", "S+", "--"]) == NetSymbols(1, -1, 1, 1)


@pytest.mark.parametrize(
    ("typed", "net"),
    [
        ("2 successes, 1 bane", NetSymbols(2, -1)),
        ("1 Failure and a calamity", NetSymbols(-1, 0, 0, 1)),
        ("SS-", NetSymbols(2, -1)),
        ("2S 2+", NetSymbols(2, 2)),
        ("0", NetSymbols()),
        ("breakthrough", NetSymbols(1, 0, 1)),
        ("-1, 2 boons", NetSymbols(-1, 2)),
        ("success with breakthrough", NetSymbols(1, 0, 1)),
    ],
)
def test_a_net_result_is_read_as_it_is_typed(typed, net):
    assert parse_net(typed) == net


@given(
    st.builds(
        NetSymbols, st.integers(-9, 9), st.integers(-9, 9), st.integers(0, 3), st.integers(0, 3)
    )
)
def test_a_net_result_that_is_shown_can_be_typed_back(net):
    assert parse_net(str(net)) == net


@pytest.mark.parametrize("typed", ["3 4", "lots", "999 successes"])
def test_what_is_not_a_net_result_is_refused(typed):
    with pytest.raises(Refusal):
        parse_net(typed)


@pytest.mark.parametrize(
    ("template", "role", "expected"),
    [
        (
            "laborer",
            "porter",
            {"resistance": 2, "hp_max": 5, "might": 2, "skills": "Athletics 1", "combat": False},
        ),
        (
            "skilled",
            "guide",
            {"hp_max": 7, "savvy": 3, "intellect": 2, "skills": "Survival 2, Perception 1"},
        ),
        (
            "specialist",
            "physician",
            {
                "hp_max": 8,
                "intellect": 3,
                "willpower": 3,
                "skills": "Medicine 3, Lore 2, Perception 1",
            },
        ),
        (
            "guard",
            "porter",
            {
                "resistance": 4,
                "hp_max": 6,
                "might": 3,
                "skills": "Light Melee 1, Light Ranged 1, Perception 1",
            },
        ),
        (
            "veteran",
            "bodyguard",
            {
                "resistance": 5,
                "hp_max": 12,
                "agility": 3,
                "skills": "Discipline 2, Heavy Melee 2, Perception 2, Athletics 1",
            },
        ),
    ],
)
def test_the_five_stat_templates(template, role, expected):
    sheet = ix.sheets.retainer_sheet(
        ix.recruiting.build({"template": template, "role": role}, "retainer").sheet
    )
    assert {key: sheet[key] for key in expected} == expected


def test_money_is_gf_to_two_decimals():
    assert [ix.coinage.show(n) for n in (5, 50, 125_050, 300)] == [
        "0.05 gf",
        "0.50 gf",
        "1,250.50 gf",
        "3 gf",
    ]
    with pytest.raises(Refusal, match=r"smallest is 0\.01 gf"):
        ix.coinage.parse("0.001")


def test_what_a_pool_can_show_is_what_some_roll_of_it_shows():
    dice = [
        load_system("ix").book.dice[kind].faces for kind in ("ability", "mastery", "crisis", "bane")
    ]
    shown = {net_of(faces) for faces in product(*dice)}
    tried = product(range(-5, 6), range(-20, 7), range(3), range(3))
    assert {net for net in (NetSymbols(*each) for each in tried) if can_show(dice, net)} == shown
