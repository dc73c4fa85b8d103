"""Games in which a check belongs to no score, or that have no check at all."""

import re
from random import Random

import pytest

from rules.capabilities.recruiting import Search
from tests.visitor import words


def test_a_cairn_hirelings_save_is_against_wil_and_stays_in_their_history(play):
    game = play("cairn")
    pell = game.retainer("Pell", game.employer(), wil=13)
    assert "Morale 65%" in game.page()
    assert game.check(pell, "13", "morale") == "hold"
    assert game.check(pell, "14", "morale") == "break"
    rolls = words(game.page("retainer", pell).soup.select_one("#rolls"))
    assert "Morale check: breaks" in rolls
    assert "14 against WIL 13" in rolls
    assert game.rulings == [("Pell", "nerve")]
    game.undo()
    assert "Morale check: breaks" not in game.page("retainer", pell)
    assert "against WIL" not in game.player().page("journal")


def test_casualties_call_for_a_save_which_a_group_may_make_on_its_leaders_wil(play):
    game = play("cairn")
    guards = game.retainer("Guards", game.employer(wil=16), kind="mercenary", heads=6, wil=5)
    game.send("casualties", guards, heads=1)
    assert "first death, which calls for a check" in game.page("rulings")
    assert game.check(guards, "16", "morale", by_leader=True) == "hold"
    assert game.rulings == []
    assert game.check(guards, "16", "morale") == "break"


def test_advantage_takes_two_real_dice(play):
    game = play("mausritter")
    pip = game.retainer("Pip", game.employer(), wil=7)
    assert game.check(pip, "19 7", "morale", advantage=True) == "hold"
    form = game.form("check", pip, check="morale")
    page = game.refused(form, advantage=True, **{f"dice_{pip.id.hex}": "7"})
    assert "takes 2 faces" in page


def test_late_pay_offers_the_check_that_it_calls_for(play):
    game = play("mausritter")
    pip = game.retainer("Pip", game.employer(), wil=20, wage="1", payday="week", autopay=False)
    game.advance(8)
    assert game.rulings == [("Pip", "late_pay")]
    game.rule(pip, "Morale check")
    assert (game.last_roll["outcome"], game.rulings) == ("hold", [])


@pytest.mark.parametrize(
    ("system", "lacking"),
    [
        ("cairn", "loyal|shift…|score"),
        ("knave", "loyal"),
        ("plain", "loyal|morale|shift…|score|checks"),
    ],
)
def test_no_page_speaks_of_what_the_game_lacks(play, system, lacking):
    game = play(system)
    aldric = game.employer()
    pell = game.retainer("Pell", aldric, wage="1")
    pages = [
        *map(game.page, ("roster", "settings", "players", "rulings", "exports", "import_roster")),
        *map(game.page, ("expeditions", "settle_afterwards", "enlist")),
        *(game.page(name, pell) for name in ("retainer", "retainer_menu", "edit_retainer")),
        game.page("bonus", game.service(pell)),
        game.player(aldric).page(),
    ]
    for page in pages:
        assert not re.findall(f"(?i).{{0,30}}(?:{lacking})", words(page.soup))


def test_a_shift_is_refused_where_there_is_no_score(play):
    game = play("cairn")
    pell = game.retainer("Pell", game.employer())
    with game.writing_nothing():
        assert "There is no score to shift." in game.post("shift", pell, by=1, reason="Kind")


def test_an_employers_death_calls_for_a_check_that_follows_them_to_the_next(play):
    game = play("knave")
    aldric, mirel = game.employer(), game.employer("Mirel")
    pell = game.retainer("Pell", aldric)
    game.send("succession", aldric, fate="died", **{f"lot_{pell.id.hex}": mirel.id.hex})
    assert "Pell is shaken by their employer’s death" in game.page("rulings")
    assert game.check(pell, "3 4", "morale") == "hold"
    assert game.rulings == []


@pytest.mark.parametrize(
    ("system", "jobs", "days", "cost"),
    [
        ("cairn", ("Bodyguard", "Local guide"), 7, 105),
        ("knave", ("Archer", "Man-at-arms"), 10, 90),
    ],
)
def test_the_books_wages(play, system, jobs, days, cost):
    game = play(system)
    recruiting, aldric, hired = game.campaign.system.recruiting, game.employer(), []
    for key, job in recruiting.jobs.items():
        if job.label in jobs:
            search = Search("tavern", recruiting.size_of("", large=True), key)
            (found,) = recruiting.applicants(search, 1, recruiting.generator(Random(0)))
            wage, per = str(found.asks.wage), found.asks.per
            hired.append(game.retainer(job.label, aldric, wage=wage, per=per, autopay=False))
    game.advance(days)
    assert sum(map(game.owed, hired)) == cost
