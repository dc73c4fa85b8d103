from random import Random

import pytest

from rules.capabilities.recruiting import Search
from rules.games import load_system
from rules.people import default_tables

GAME = load_system("mausritter")
RECRUITING = GAME.recruiting


def ask(job, size="town", wil=9, **dice):
    party = [GAME.sheets.employer_sheet({"wil": wil})]
    search, rng = Search("tavern", size, job, party), Random(0)
    result = RECRUITING.plan(search).roll(rng, dice, GAME.coinage, 7)
    return result.price, RECRUITING.turnout(search, result, RECRUITING.generator(rng))


@pytest.mark.parametrize(
    ("job", "sides", "wage"),
    [
        ("torchbearer", 6, 1),
        ("labourer", 6, 2),
        ("tunnel_digger", 4, 5),
        ("smith", 2, 8),
        ("local_guide", 4, 10),
        ("mouse_at_arms", 6, 10),
        ("scholar", 2, 20),
        ("knight", 3, 25),
        ("interpreter", 2, 30),
    ],
)
def test_each_type_has_its_die_and_its_wage_in_pips(job, sides, wage):
    (die,) = RECRUITING.plan(Search("tavern", "city", job)).dice["number"]
    _, found = ask(job, "city", number=[sides])
    assert (die.sides, len(found)) == (sides, sides)
    assert {(wait, e.asks.wage, e.asks.per, e.asks.share) for wait, e in found} == {
        (0, wage, "day", 0)
    }


def test_a_search_costs_twenty_pips_unless_the_employer_makes_a_wil_save():
    assert [ask("labourer", save=[face])[0] for face in (9, 10)] == [0, 20]


def test_a_warband_takes_a_week_in_a_town_and_a_save_or_a_thousand_pips():
    price, ((wait, band),) = ask("warband", save=[20])
    assert (price, wait, band.heads, band.kind) == (1000, 7, 1, "mercenary")
    assert (band.asks.wage, band.asks.per) == (1000, "week")
    assert [band.sheet[key] for key in ("str", "dex", "wil")] == [10, 10, 10]
    assert "warband" not in RECRUITING.jobs_at("tavern", "village")


def test_candidates_are_mice_and_thirty_of_them_all_differ():
    mice = default_tables("mice")
    crowd = RECRUITING.applicants(Search("tavern", "city"), 30, RECRUITING.generator(Random(0)))
    given = {each.personality.name.split()[0] for each in crowd}
    goals = {each.personality.goal for each in crowd}
    assert (len(given), len(goals)) == (30, 30)
    assert given <= set(mice.names["mouse"].given)
    assert goals <= set(mice.goals)
    assert all(2 <= each.sheet["wil"] <= 12 and each.sheet["hp_max"] <= 6 for each in crowd)
