from random import Random

import pytest

from rules.capabilities.recruiting import Search
from rules.games import load_system

GAME = load_system("dnd5e")


def applicant(job):
    recruiting = GAME.recruiting
    search = Search("tavern", "small", job)
    return recruiting.applicants(search, 1, recruiting.generator(Random(1)))[0]


def test_two_skilled_and_three_untrained_cost_46_gp_for_ten_days():
    asks = [applicant(job).asks for job in ("guide", "guard", "porter", "porter", "torchbearer")]
    assert {(each.per, each.share) for each in asks} == {("day", 0)}
    assert GAME.coinage.show(10 * sum(each.wage for each in asks)) == "46 gp"


def test_platinum_is_worth_ten_gold():
    assert GAME.coinage.parse("1 pp") == GAME.coinage.parse("10 gp")


@pytest.mark.parametrize(
    ("job", "line", "hit_points"),
    [
        ("porter", "AC 10 · +2 to hit · d4", 4),
        ("warrior_infantry", "AC 13 · +3 to hit · d6+1", 9),
        ("guard", "AC 16 · +3 to hit · d6+1", 11),
    ],
)
def test_a_candidate_has_the_stat_block_of_their_job(job, line, hit_points):
    found = applicant(job)
    profile = GAME.sheets.retainer_profile(found.sheet, found.kind)
    assert (profile.line, profile.hp_max) == (line, hit_points)


def test_it_has_no_roll_score_cap_or_xp():
    assert GAME.features() == ["Wages", "Armour class"]
    assert GAME.leadership.capacity(GAME.sheets.employer_sheet({})) is None
