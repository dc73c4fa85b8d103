import pytest

from retainers.models import Retainer
from tests.game import GP, state
from tests.travel import assert_it_travels_whole


@pytest.fixture
def acks(play):
    game = play("acks")
    game.aldric, game.city = game.employer(level=5), game.place("Aura", size="i")
    return game


def waiting(game):
    return list(Retainer.of(game.campaign).candidates())


def muster(acks):
    """22 heavy infantry, who come as 11, 5 and 6."""
    form = acks.form("search", acks.city, source="market")
    form.send(job="heavy_infantry", dice="20 2", fee_dice="3")
    return waiting(acks)


def test_a_torchbearer_is_hired_for_a_wage_with_no_share_and_no_slot(ose):
    ose.employer()
    form = ose.form("search", ose.town, source="tavern")
    assert "How many: 1d3." in form.preview(job="torchbearer")
    form.send(dice="1")
    (tam,) = waiting(ose)
    assert "Torchbearer · hireling" in ose.page("hiring")
    ose.offer(tam, "5 5")
    assert (ose.service(tam).wage, ose.service(tam).share, ose.now(tam).fills_slot) == (
        20,
        0,
        False,
    )


def test_a_markets_fee_is_paid_and_its_troops_cannot_be_hired_until_they_come(acks):
    first, *_ = groups = muster(acks)
    assert [(each.heads, each.arrives) for each in groups] == [(11, 7), (5, 14), (6, 21)]
    assert acks.purse(acks.aldric) == -54 * GP
    assert "11 of them · mercenary arrives on day 7" in acks.page("hiring_in", acks.city)
    assert "won’t be here until day 7" in acks.refused(acks.form("offer", first)).error()
    acks.advance(7)
    acks.press("Reveal all", on=acks.page("hiring_in", acks.city))
    assert [each.revealed for each in waiting(acks)] == [True, False, False]


def test_part_of_a_group_is_hired_and_paid_by_the_head_and_it_can_all_be_undone(acks):
    before = state(acks.campaign)
    group = muster(acks)[0]
    acks.advance(7)
    assert "only 11" in acks.refused(acks.form("offer", group), heads="12").error("heads")
    acks.offer(group, "5 5", heads="4")
    assert (acks.now(group).heads, acks.now(group).scores["morale"]) == (4, 0)
    assert sorted(each.heads for each in waiting(acks)) == [5, 6, 7]
    acks.advance(30)
    assert (acks.owed(group), acks.faults) == (4 * 12 * GP, [])
    for _ in range(4):
        acks.undo()
    assert state(acks.campaign) == before


def test_a_refusal_is_only_from_those_who_were_asked(acks):
    group = muster(acks)[0]
    acks.advance(7)
    acks.offer(group, "2 2", heads="4")
    stances = {each.heads: each.stance for each in waiting(acks)}
    assert (stances[4], stances[7]) == ("refused", "")


def test_players_learn_what_a_search_cost_but_not_what_it_found(acks):
    player = acks.player(acks.aldric)
    muster(acks)
    journal = player.page("journal")
    assert "paid 54 gp" in journal
    assert not any(
        word in page
        for word in ("infantry", "22 cand")
        for page in (journal, player.page("my_hiring"))
    )


def test_hiring_part_of_a_hidden_group_does_not_tell_players_of_the_rest(acks):
    player, group = acks.player(acks.aldric), muster(acks)[0]
    acks.advance(7)
    assert acks.offer(group, "5 5", heads="4") == "accept"
    assert "7 more are still looking" in acks.page("journal")
    assert "still looking" not in player.page("journal")


def test_splitting_a_group_meets_the_limit_on_records(acks, monkeypatch):
    group = muster(acks)[0]
    acks.advance(7)
    monkeypatch.setattr("rules.limits.RETAINERS", 3)
    assert "at most 3" in acks.refused(acks.form("offer", group), heads="4").error()


def test_a_places_size_keeps_large_in_step_and_decides_who_can_be_sought(acks):
    assert acks.city.large
    form = acks.form("search", acks.city, source="market")
    acks.send("edit_place", acks.city, size="vi")
    assert not acks.now(acks.city).large
    assert "Nobody like that" in acks.refused(form, job="sage").error("job")


def test_with_one_click_the_most_wilful_mouse_asks_around_and_pays_if_the_save_fails(play):
    game = play("mausritter")
    game.employer("Sorrel", wil=4)
    hazel = game.employer("Hazel", wil=11)
    game.form("search", game.town, source="tavern").send(save_dice="12", dice="1")
    assert (game.purse(hazel), len(waiting(game))) == (-20, 1)
    game.press("Ask around (WIL save or 20 p)", on=game.page("hiring"))
    assert len(waiting(game)) > 1


def test_a_number_for_a_size_that_the_game_lacks_is_refused_as_it_is_typed(ose):
    page = ose.refused(ose.form("edit_rules", section="job_numbers"), number_0="d6; city: 2d6")
    assert "“city” is not one of small, large" in page


def test_sizes_groups_and_arrivals_travel_in_a_campaign_file(acks):
    muster(acks)
    copy = assert_it_travels_whole(acks)
    assert [(each.heads, each.arrives, each.place.size) for each in waiting(copy)] == [
        (11, 7, "i"),
        (5, 14, "i"),
        (6, 21, "i"),
    ]


def test_candidates_outlast_their_job_and_their_places_size(acks):
    group = muster(acks)[0]
    for section, key in (("jobs", "heavy_infantry"), ("sizes", "i")):
        form = acks.form("edit_rules", section=section)
        (row,) = (name for name, value in form.values.items() if value == key)
        form.send(**{row.replace("key", "label"): ""})
    assert "market class IV" in acks.page("hiring_in", acks.city)
    acks.advance(7)
    assert acks.offer(group, "5 5") == "accept"


def test_a_program_looks_for_a_job_and_hires_part_of_a_group(acks):
    bot = acks.bot()
    assert "slinger" in [each["key"] for each in bot.get("/campaign")["jobs"]]
    asked = {"source": "market", "job": "slinger", "weeks": 1, "dice": [5] * 8, "fee_dice": [1]}
    (group,) = bot.post(f"/places/{acks.city.id}/search", **asked)["retainers"]
    found = bot.get(f"/retainers/{group}")
    assert (found["heads"], found["arrives"], acks.purse(acks.aldric)) == (20, 7, -16 * GP)
    acks.advance(7)
    bot.post(f"/retainers/{group}/offer", employer=acks.aldric.id.hex, heads=3, roll=False)
    assert [each["heads"] for each in bot.get("/retainers")["items"]] == [3]


def test_a_search_says_where_those_whom_it_cannot_find_are_found(play):
    game = play("osric")
    game.employer()
    page = game.page("search", game.town, source="tavern")
    assert "Not found this way: Fighter, Paladin" in page
    assert "Try “Hire a crier”" in page
