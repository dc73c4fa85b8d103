import pytest

from retainers.models import Retainer
from tests.game import GP
from tests.visitor import words


@pytest.fixture
def archers(ose):
    ose.send("hire_troop", troop="Archer", heads=12, employer=ose.employer())
    return ose.newest(Retainer)


def test_mercenaries_come_with_the_tables_ac_morale_and_monthly_pay(ose, archers):
    ose.send("hire_troop", troop="Goblin light foot", heads=3, employer=ose.party)
    ose.send("hire_troop", troop="Sage", heads=1, employer=ose.party, name="Orrin")
    ose.advance(30)
    roster = ose.page()
    assert "Archer × 12 pay late AC 6" in words(roster.row("Archer"))
    assert "8 5 gp/month — Pay 60 gp Morale 72%" in words(roster.row("Archer"))
    assert "Pay 1 gp 5 sp" in words(roster.row("Goblin"))
    assert "Pay 2,000 gp" in words(roster.row("Orrin"))
    assert "0 of 4 retainers" in roster


def test_pay_doubles_in_wartime(ose, archers):
    ose.advance(30)
    ose.send("terms", archers, pay_percent=200, day=15)
    assert ose.owed(archers) == 90 * GP


@pytest.mark.parametrize("system", ["ose", "osreign"])
def test_twelve_guards_lose_three_and_are_reinforced(play, system):
    game = play(system)
    guards = game.retainer("Guards", game.employer(), kind="mercenary", heads=12, wage="2")
    game.advance(5)
    game.send("casualties", guards, heads=3)
    game.advance(5)
    assert game.owed(guards) == 210 * GP
    game.send("reinforce", guards, heads=1, day=2)
    assert (game.owed(guards), game.now(guards).heads) == (226 * GP, 10)


def test_the_first_death_and_half_strength_each_call_for_one_morale_check(ose, archers):
    called = []
    for heads in (1, 2, 3, 1):
        ose.send("casualties", archers, heads=heads)
        called.append(len(ose.rulings))
    assert called == [1, 1, 2, 2]
    ose.rule(archers, "Morale check")
    assert ose.last_roll["aim"] == "2d6 at or under 8"


def test_two_passes_end_the_checks_for_that_fight(ose, archers):
    ose.send("casualties", archers, heads=1)
    assert [ose.check(archers, dice, "morale") for dice in ("1 1", "2 2", "6 6")] == ["hold"] * 3
    ose.send("casualties", archers, heads=1, new_fight=True)
    assert ose.check(archers, "6 6", "morale") == "break"


@pytest.mark.parametrize(
    ("morale", "dice", "modifier", "outcome"), [(2, "1 1", 2, "break"), (12, "6 6", -2, "hold")]
)
def test_morale_of_two_never_fights_and_twelve_never_breaks(ose, morale, dice, modifier, outcome):
    band = ose.retainer("Band", ose.party, kind="mercenary", heads=5, score_morale=morale)
    assert ose.check(band, dice, "morale", modifier=modifier) == outcome


def test_one_steps_out_as_a_named_retainer(ose, archers):
    ose.send("step_out", archers, name="Hob", wage="1 gp", per="day", upkeep="0")
    hob = ose.newest(Retainer)
    ose.advance(30)
    assert (ose.owed(archers), ose.owed(hob), ose.loyalty(hob)) == (55 * GP, 30 * GP, 7)
    assert "AC 6" in words(ose.page().row("Hob"))
    assert "1 of 4 retainers" in ose.page()


def test_head_counts_have_limits_and_the_last_death_ends_the_group(ose, archers):
    assert "only 12" in ose.refused(ose.form("casualties", archers), heads=13).error("heads")
    assert "10,000 heads" in ose.refused(ose.form("reinforce", archers), heads=9_989).error("heads")
    ose.send("casualties", archers, heads=12)
    assert "died" in ose.page("former")
