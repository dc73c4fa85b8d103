import pytest

from retainers.models import Retainer, Ruling
from tests.game import GP
from tests.visitor import words


@pytest.fixture
def acks(play):
    return play("acks")


def test_a_henchman_asks_a_monthly_wage_and_a_part_of_the_employers_cut(acks):
    aldric = acks.employer(cha=16)
    acks.form("search", acks.town, source="tavern").send()
    hire = acks.newest(Retainer)
    assert acks.offer(hire, "2 3") == "reroll"
    assert acks.refused(acks.form("offer", hire), dice="6 6").error()
    assert acks.offer(hire, "5 5", wage="13") == "eager"
    assert acks.loyalty(hire) == 3
    acks.advance(30)
    assert acks.owed(hire) == 13 * GP
    acks.split("1000")
    assert acks.took(hire) == 150 * GP
    peer = {"name": "Peer", "employer": aldric, "level": 1}
    assert "won’t follow" in acks.refused(acks.form("enlist"), **peer).error()


@pytest.mark.parametrize(
    ("dice", "outcome"),
    [
        ("1 1", "hostility"),
        ("2 3", "resignation"),
        ("4 4", "grudging"),
        ("5 6", "loyal"),
        ("6 6", "fanatic"),
    ],
)
def test_loyalty_bands(acks, dice, outcome):
    assert acks.check(acks.retainer("Wenna", acks.employer()), dice) == outcome


def test_a_level_gained_raises_loyalty_and_a_grudge_lowers_the_next_roll(acks):
    wenna = acks.retainer("Wenna", acks.employer(level=5))
    acks.check(wenna, "4 4")
    acks.rule(wenna, "Roll with −1")
    assert acks.last_roll["modifiers"] == [["grudging", -1]]
    acks.undo()
    acks.rule(wenna, "Settled")
    acks.send("edit_retainer", wenna, level=1)
    acks.rule(wenna, "Loyalty +1, and roll")
    assert acks.last_roll["modifiers"] == [["Loyalty", 1]]


def test_a_henchman_added_with_no_wage_gets_that_of_their_level(acks):
    aldric = acks.employer(level=5)
    wenna, pell = acks.retainer("Wenna", aldric, level=2), acks.retainer("Pell", aldric, wage="0")
    acks.advance(30)
    assert (acks.owed(wenna), acks.owed(pell)) == (50 * GP, 0)


@pytest.fixture
def grudging(acks):
    """Loyalty +2, and a roll of 2 2."""
    wenna = acks.retainer("Wenna", acks.employer(cha=16), wage="12")
    assert acks.check(wenna, "2 2") == "grudging"
    return wenna


def test_a_grudge_is_in_the_odds_and_in_the_next_roll_alone(acks, grudging):
    # To pass takes a total of 6: 30 rolls in 36 at +1, and 33 at +2.
    assert "Loyalty 83%" in words(acks.page().row("Wenna"))
    assert "−1 grudging" in acks.page("check", grudging, check="loyalty")
    acks.check(grudging, "4 4", grudging=True)
    assert acks.last_roll["modifiers"] == [["Loyalty", 2], ["grudging", -1]]
    assert acks.rulings == []
    assert "Loyalty 92%" in words(acks.page().row("Wenna"))
    acks.undo()
    assert "Loyalty 83%" in words(acks.page().row("Wenna"))


def test_a_grudge_counts_in_a_calamitys_roll(acks, grudging):
    acks.send("hit_points", grudging, hp="0")
    acks.send("answer", acks.newest(Ruling), dice="3 2")
    assert acks.last_roll["outcome"] == "resignation"


@pytest.mark.parametrize(("wage", "outcome"), [("12", "resignation"), ("13", "grudging")])
def test_a_grudge_goes_along_on_a_transfer_unless_the_terms_improve(acks, grudging, wage, outcome):
    acks.send("transfer", grudging, employer=acks.employer("Mirel", cha=16), wage=wage)
    assert acks.check(grudging, "2 2") == outcome


def test_fanatic_loyalty_adds_two_at_once_and_only_once(acks):
    wenna = acks.retainer("Wenna", acks.employer())
    acks.check(wenna, "6 6")
    acks.undo()
    acks.check(wenna, "6 6")
    assert (acks.loyalty(wenna), acks.rulings) == (2, [])
    assert acks.check(wenna, "5 5") == "fanatic"
    assert acks.loyalty(wenna) == 2
