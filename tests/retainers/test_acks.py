import pytest

from retainers.models import Retainer
from tests.game import GP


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
