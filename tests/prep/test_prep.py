import pytest

from campaigns.models import Clock
from retainers.models import Retainer
from tests.game import EVERY_GAME


def clock(game, name, **typed):
    game.send("add_clock", name=name, **typed)
    return game.newest(Clock)


def press(game, label, clock):
    page = game.page("prep")
    page.button(label, page.soup.select_one(f"#clock-{clock.id}")).send()


@pytest.mark.parametrize("system", EVERY_GAME)
def test_candidates_come_with_a_secret_goal_fear_and_tie(play, system):
    game = play(system)
    game.form("search", game.town, source="tavern").send()
    game.post("reveal_all", game.town)
    found, player = game.newest(Retainer), game.player()
    for secret in (found.goal, found.fear, found.tie):
        assert len(secret) > 20
        assert secret in game.page("hiring")
        assert secret not in player.page("party")


def test_between_sessions_ticks_only_the_fronts_that_were_left_alone(ose):
    alone, touched, pushed = (clock(ose, name) for name in ("Alone", "Touched", "Pushed"))
    plain = clock(ose, "Not a front", front=False)
    press(ose, "Touched this session", touched)
    press(ose, "Tick", pushed)
    for expected in ([1, 0, 1, 0], [2, 1, 2, 0]):
        ose.press("Between sessions", on=ose.page("prep"))
        assert [ose.now(each).filled for each in (alone, touched, pushed, plain)] == expected


def test_a_clock_stays_within_its_segments_and_tells_the_gm_its_outcome(ose):
    siege = clock(ose, "Siege", segments=2, outcome="The gate falls")
    assert "empty already" in ose.post("tick", siege, back=1)
    for _ in range(2):
        press(ose, "Tick", siege)
    assert ose.last_act.story == ["Siege: full", "The gate falls"]
    assert "full already" in ose.post("tick", siege)


def test_players_see_public_clocks_as_segments_until_they_are_put_away(ose):
    player, flood = ose.player(), clock(ose, "Flood", segments=8, public=True)
    clock(ose, "Plot")
    ose.post("between_sessions")
    party = player.page("party")
    assert (len(party.soup.select(".clock path")), len(party.soup.select(".clock .filled"))) == (
        8,
        1,
    )
    assert "Plot" not in party.html + player.page("journal").html
    press(ose, "Put away", flood)
    assert "Flood" not in player.page("party")


def test_the_reputation_clock_is_one_of_the_clocks(osreign):
    osreign.send("settings", switch_reputation_clock=True)
    osreign.send("mark_dead", osreign.retainer("Edda", osreign.party))
    press(osreign, "Pull back", osreign.newest(Clock))
    assert "0 of 6 deaths" in osreign.page("hiring")


def test_the_preparation_note_keeps_its_four_headings(ose):
    ose.send("prepare", front="Tolls", thread="A grave")
    ose.send("prepare", complication="One boat")
    page = ose.page("prep")
    assert (
        "The front that will tick Tolls The character’s thread A grave "
        "The locations Nothing yet. The complication One boat" in page
    )
