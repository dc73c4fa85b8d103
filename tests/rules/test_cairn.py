"""Cairn, second edition, against its book."""

from random import Random

from rules.checks import Situation
from rules.games import load_system
from tests.rules.test_checks import prepared

CAIRN = load_system("cairn")


def test_it_has_no_hiring_roll_cap_loyalty_or_xp():
    assert (CAIRN.hiring, CAIRN.advancement, CAIRN.scores.tracks) == (None, None, {})
    assert CAIRN.leadership.capacity(CAIRN.sheets.employer_sheet({})) is None


def test_attributes_are_rolled_on_3d6():
    rng = Random(0)
    rolled = [CAIRN.sheets.rolled(rng) for _ in range(2_000)]
    for key in ("str", "dex", "wil"):
        assert {sheet[key] for sheet in rolled} == set(range(3, 19))


def test_a_save_passes_at_or_under_wil():
    save = prepared(CAIRN, "morale", {"wil": 10})
    assert [save.resolve([face]).outcome for face in (10, 11)] == ["hold", "break"]


def test_0_hp_offers_the_save_to_those_who_make_checks():
    def answers(**who):
        (ruling,) = CAIRN.react("down", Situation({}, **who))
        return [answer.label for answer in ruling.answers]

    assert answers() == ["Dead", "Morale check", "Fights on"]
    assert answers(makes_checks=False) == ["Dead", "Fights on"]
