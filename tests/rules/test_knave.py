"""Knave, first edition, against its book."""

from rules.games import load_system
from rules.throws import Throw
from tests.rules.test_checks import prepared

KNAVE = load_system("knave")


def test_cha_dice_of_2_5_and_6_give_a_cap_of_2():
    bonus = Throw.parse(KNAVE.book.fields["cha"].roll).total([2, 5, 6])
    assert KNAVE.leadership.capacity(KNAVE.sheets.employer_sheet({"cha": bonus})) == 2


def test_the_cap_is_the_cha_bonus_up_to_10():
    sheets = [KNAVE.sheets.employer_sheet({"cha": bonus}) for bonus in range(11)]
    assert list(map(KNAVE.leadership.capacity, sheets)) == list(range(11))


def test_morale_passes_at_or_under_the_rating():
    check = prepared(KNAVE, "morale", {"morale": 7})
    assert [check.resolve(faces).outcome for faces in ([3, 4], [4, 4])] == ["hold", "break"]
