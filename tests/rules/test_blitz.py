from contextlib import suppress
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.capabilities.companies import Company, CompanyMember
from rules.engines.blitz import pool, soldiers
from rules.engines.blitz.book import Combos
from rules.engines.blitz.state import CompanyInPlay, RolledDie
from rules.games import load_system
from rules.refusal import Refusal

blitz = load_system("blitz")
book = blitz.book


def test_the_odds_of_a_set_and_a_straight():
    assert pool.combo_odds(4, book.combos) == (Fraction(1, 216), Fraction(5, 18))
    assert [f"{float(odds):.4%}" for odds in pool.combo_odds(15, book.combos)] == [
        "93.3475%",
        "98.6542%",
    ]


@pytest.mark.parametrize("alike", [3, 4])
def test_odds_agree_with_trying_every_throw(alike):
    combos = Combos(set=alike, straight=3)
    ranges, throws = (4, 5, 5, 6, 6), list(product(range(1, 7), repeat=5))
    found = [pool.combos_in(faces, combos) for faces in throws]
    counted = tuple(
        Fraction(sum(name in each for each in found), 6**5) for name in ("Set", "Straight")
    )
    assert pool.combo_odds(5, combos) == counted
    hits = [
        sum(face >= least for face, least in zip(faces, ranges, strict=True)) for faces in throws
    ]
    dice = [RolledDie(key="", owner="", hits_on=least) for least in ranges]
    assert pool.hit_odds(dice) == {n: Fraction(hits.count(n), 6**5) for n in range(6)}


@pytest.mark.parametrize(
    ("character_class", "capacities"),
    [
        ("knight", [3, 3, 4, 5]),
        ("skirmisher", [3, 3, 4, 5]),
        ("ranger", [2, 2, 3, 4]),
        ("warden", [1, 1, 2, 3]),
        ("witch", [2, 2, 2, 3]),
        ("chancellor", [6, 6, 6, 6]),
        ("errant", [0, 0, 0, 0]),
        ("squire", [0, 0, 0, 0]),
    ],
)
def test_command_capacity_at_levels_one_four_five_and_nine(character_class, capacities):
    sheets = (
        blitz.sheets.employer_sheet({"class": character_class, "level": level})
        for level in (1, 4, 5, 9)
    )
    assert list(map(blitz.leadership.capacity, sheets)) == capacities


@pytest.mark.parametrize(
    ("character_class", "level", "capacity"), [("witch", 8, 2), ("witch", 9, 4), ("warden", 9, 3)]
)
def test_the_fourth_slot_needs_a_witch_of_level_nine(character_class, level, capacity):
    assert (
        blitz.leadership.capacity(
            blitz.sheets.employer_sheet(
                {"class": character_class, "level": level, "fourth_slot": True}
            )
        )
        == capacity
    )


@pytest.mark.parametrize(
    ("sheet", "hp", "line"),
    [
        ({"role": "archer"}, 2, "Hits on 6 · Speed 4 · Range 8"),
        ({"role": "blade", "armour": "none"}, 1, "Hits on 5–6 · Speed 6 · Range 1"),
        (
            {"role": "halberdier", "elite_hp": 2, "rend": 2},
            4,
            "Hits on 5–6 · Speed 4 · Range 2 · Rend 2",
        ),
        ({"role": "shieldbearer", "guild": "guardians"}, 3, "Hits on 6 · Speed 4 · Range 1"),
        (
            {"role": "shieldbearer", "guild": "guardians", "picks": "tougher tougher"},
            5,
            "Hits on 5–6 · Speed 4 · Range 1",
        ),
        ({"role": "archer", "weapon": "none"}, 2, "Disarmed: can’t attack · Speed 4"),
        (
            {"role": "archer", "picks": "keener_eye keener_eye"},
            2,
            "Hits on 5–6 · Speed 4 · Range 10",
        ),
        (
            {"role": "halberdier", "weapon": "pike", "picks": "extra_range"},
            2,
            "Hits on 5–6 · Speed 4 · Range 4, never adjacent",
        ),
        (
            {"role": "blade", "picks": "tougher tougher fleet fleet"},
            4,
            "Hits on 4–6 · Speed 8 · Range 1",
        ),
        (
            {"role": "blade", "picks": "mounted mounted mounted mounted"},
            2,
            "Hits on 4–6 · Speed 10, mounted · Range 1",
        ),
        (
            {"role": "blade", "picks": "tougher fleet hand vault"},
            3,
            "Hits on 4–6 · Speed 7 · Range 1",
        ),
    ],
)
def test_the_stat_line_follows_from_the_build(sheet, hp, line):
    built = blitz.sheets.retainer_sheet(sheet | {"best_bond": len(sheet.get("picks", "").split())})
    profile = blitz.sheets.retainer_profile(built, "retainer")
    assert (profile.hp_max, profile.line) == (hp, line)


builds = st.tuples(
    st.sampled_from(list(soldiers.kinds_of_recruit(book))),
    st.sampled_from(["usual", *book.weapons]),
    st.integers(0, 4),
    st.lists(
        st.sampled_from(["tougher"] * 8 + ["extra_range"] * 4 + list(book.picks)), max_size=12
    ),
)


def legal(kind, weapon, bond, wishes):
    """The build that comes of trying each wish in turn, and going without those refused."""
    sheet = blitz.sheets.retainer_sheet(
        soldiers.recruit(book, kind) | {"bond": bond, "best_bond": bond}
    )
    with suppress(Refusal):
        sheet = blitz.sheets.retainer_sheet(sheet | {"weapon": weapon})
    for wish in wishes:
        with suppress(Refusal):
            sheet = blitz.sheets.retainer_sheet(
                sheet | {"picks": f"{sheet['picks']} {wish}".strip()}
            )
    return sheet


@given(
    st.lists(builds, max_size=6),
    st.integers(1, 3),
    st.lists(st.integers(0, 2), min_size=6, max_size=6),
)
def test_no_legal_build_breaks_the_one_die_rule_or_a_cap(company, personal, detachments):
    members = tuple(CompanyMember(str(n), "", legal(*build), 1) for n, build in enumerate(company))
    state = {"detachments": {str(n): number for n, number in enumerate(detachments)}}
    company = CompanyInPlay(
        book,
        Company("", blitz.sheets.employer_sheet({"personal_dice": personal}), state, members, {}),
    )
    owners = [
        die.key for number in company.detachments() for die in pool.pool_dice(company, number)
    ]
    assert owners.count("character") == personal
    for key, soldier in company.soldiers.items():
        assert owners.count(key) == soldier.can_attack
        assert soldier.picks.total() <= soldier.sheet["best_bond"] <= 4
        assert soldier.hp_max <= (5 if soldier.sheet["guild"] == "guardians" else 4)
        assert soldier.hits_on >= (4 if soldier.sheet["role"] in {"blade", "halberdier"} else 5)
        assert soldier.picks["extra_range"] <= 2
        for pick, count in soldier.picks.items():
            assert book.picks[pick].role in {None, soldier.sheet["role"]}
            assert count == 1 or pick in {
                "tougher",
                "fleet",
                "mounted",
                "keener_eye",
                "extra_range",
            }
