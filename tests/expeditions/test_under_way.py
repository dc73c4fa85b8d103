import pytest

from campaigns.models import Roll
from retainers.models import Expedition
from rules.games import system_names
from tests.game import Game, state
from tests.visitor import words


def buy(game, person, item, count=1):
    game.bot().post(f"/retainers/{person.id}/items", item=item, count=count)


def gauge(game, trip, name):
    return words(game.page("expedition", trip).soup.select_one(f"#gauge-{name}"))


def order(game, trip):
    rows = game.page("expedition", trip).soup.select("[data-row]")
    return [[words(name) for name in row.select("li h2")] for row in rows]


def rolled(game):
    return sorted(roll.title.split(" · ")[0] for roll in Roll.of(game.campaign))


def held(game, word, *people):
    items = (item for each in people for item in game.items(each).values())
    return sum(item.count for item in items if word in item.name.lower())


def test_the_page_has_those_who_went_and_players_see_no_odds(ose, barrow):
    assert order(ose, barrow.trip) == [["Aldric"], ["Orla", "Tam"], ["Mule"]]
    theirs = ose.player(barrow.mirel).page("expedition", barrow.trip)
    assert "Orla" in theirs
    assert "Loyalty" not in theirs
    assert not theirs.soup.select("#main button, #main .grip")


def test_a_character_brings_their_retinue_and_the_hires_whom_they_lead(ose):
    aldric, mirel = ose.employer(), ose.employer("Mirel")
    ose.retainer("Orla", aldric)
    ose.retainer("Pell", mirel)
    ose.retainer("Tam", ose.party, kind="hireling", leader=aldric)
    brought = ose.page("set_out").soup.select(f"[data-goes-with='{aldric.id.hex}']")
    assert [words(row) for row in brought] == ["Orla", "Tam the party’s"]
    (trip,) = ose.bot().post("/expeditions", going=[str(aldric.id)])["expeditions"]
    assert order(ose, Expedition.objects.get(pk=trip)) == [["Aldric"], ["Orla", "Tam"], []]


def test_everyone_present_follows_those_who_join_and_go_home(ose, barrow):
    ose.post("check_everyone", check="loyalty")
    assert rolled(ose) == ["Orla", "Tam"]
    ose.undo()
    assert ose.post("check_retinue", barrow.mirel, check="loyalty").status == 422
    ose.send("regroup", barrow.trip, going=[barrow.aldric, barrow.orla, barrow.pell])
    ose.post("check_expedition", barrow.trip, check="loyalty")
    assert rolled(ose) == ["Orla", "Pell"]
    assert barrow.tam.id.hex not in ose.form("settle", barrow.trip).values["went"]
    assert "leave nobody" in ose.refused(ose.form("regroup", barrow.trip), going=[])


def test_a_player_who_manages_moves_only_their_own(ose, barrow):
    player, stranger = ose.player(barrow.aldric), ose.player(barrow.mirel)
    move = {"who": barrow.tam.id.hex, "to": f"front {barrow.aldric.id.hex}"}
    assert player.post("march", barrow.trip, **move).status == 403
    ose.send("settings", players_manage=True)
    assert stranger.post("march", barrow.trip, **move).status == 403
    assert player.post("march", barrow.trip, **move).status == 303
    player.form("march", barrow.trip, who=barrow.aldric).send(to="rear")
    assert order(ose, barrow.trip) == [["Tam"], ["Orla"], ["Mule", "Aldric"]]


def test_the_pace_is_that_of_the_slowest_with_what_they_have_found(ose, barrow):
    ose.send("movement", barrow.aldric, movement=90)
    assert gauge(ose, barrow.trip, "pace") == "Pace 90′ Aldric is slowest"
    ose.send("add_loot", barrow.trip, found="2,001 cp")
    assert gauge(ose, barrow.trip, "pace") == "Pace 60′ Mule is slowest"


def test_turns_burn_torches_and_undo_gives_each_back(ose, barrow):
    buy(ose, barrow.tam, "torches")
    ose.send("light", barrow.trip)
    left = []
    for _ in range(13):
        ose.post("pass_turns", barrow.trip, turns=1)
        left.append(held(ose, "torch", barrow.tam))
    assert left == [5] * 5 + [4] * 6 + [3] * 2
    assert "5 turns" in gauge(ose, barrow.trip, "light")
    assert "2 hours and 10 minutes" in gauge(ose, barrow.trip, "turn")
    ose.undo()
    ose.undo()
    assert held(ose, "torch", barrow.tam) == 4
    assert "1 turn" in gauge(ose, barrow.trip, "light")
    ose.send("pass_turns", barrow.trip, turns=23)
    assert "The light is failing: 2 turns left, and there is no more." in ose.last_act.story
    ose.send("pass_turns", barrow.trip, turns=2)
    assert "The party is in the dark." in ose.last_act.story


def test_a_lantern_burns_anyones_oil_and_conditions_count_down(ose, barrow):
    buy(ose, barrow.tam, "lantern")
    assert "anything for Lantern to burn" in ose.refused(ose.form("light", barrow.trip))
    buy(ose, barrow.mule, "oil", 3)
    ose.send("light", barrow.trip)
    for each in (barrow.orla, barrow.pell):
        ose.post("bulk_condition", chosen=ose.service(each).id.hex, name="blind", turns=30)
    ose.send("pass_turns", barrow.trip, turns=24)
    assert (held(ose, "oil", barrow.mule), held(ose, "lantern", barrow.tam)) == (1, 1)
    assert [ose.now(each).conditions[0][1] for each in (barrow.orla, barrow.pell)] == [6, 30]


def test_seven_mouths_eat_35_rations_and_are_a_day_short(ose, barrow):
    band = ose.retainer("Porters", barrow.aldric, kind="hireling", heads=4)
    going = [barrow.aldric, barrow.orla, barrow.tam, barrow.mule, band]
    ose.send("regroup", barrow.trip, going=going)
    buy(ose, barrow.mule, "iron rations", 5)
    buy(ose, barrow.pell, "iron rations")
    assert "5 days" in gauge(ose, barrow.trip, "food")
    before = state(ose.campaign)
    ose.advance(6)
    assert (held(ose, "ration", barrow.mule), held(ose, "ration", barrow.pell)) == (0, 7)
    assert "The Barrow is 1 day short of food." in ose.page("rulings")
    ose.undo()
    assert state(ose.campaign) == before
    ose.advance(6)
    ose.advance(2)
    assert "The Barrow is 3 days short of food." in ose.page("rulings")
    ose.rule(barrow.trip, "They go hungry")
    hungry = [bool(ose.now(each).conditions) for each in (barrow.orla, barrow.mule, barrow.pell)]
    assert hungry == [True, False, False]
    buy(ose, barrow.mule, "iron rations")
    ose.advance(1)
    assert (ose.now(barrow.orla).conditions, ose.rulings, ose.faults) == ([], [], [])


def test_each_day_is_eaten_once_by_whatever_route_it_passes(ose, barrow):
    for each in (barrow.mule, barrow.pell):
        buy(ose, each, "iron rations", 5)
    ose.advance(2)
    ose.send("set_out", day=1, going=[barrow.mirel, barrow.pell])
    assert (held(ose, "ration", barrow.mule), held(ose, "ration", barrow.pell)) == (29, 33)
    ose.settle(barrow.trip, days=5)
    assert (held(ose, "ration", barrow.mule), held(ose, "ration", barrow.pell)) == (20, 27)
    ose.settle(barrow.trip, days=6)
    assert (held(ose, "ration", barrow.mule), held(ose, "ration", barrow.pell)) == (17, 25)


def test_a_table_that_does_not_count_is_never_nagged(ose, barrow):
    ose.advance(9)
    ose.post("pass_turns", barrow.trip, turns=9)
    assert (ose.rulings, ose.last_act.story) == ([], ["Turn 9, after 9 more"])
    assert not ose.page("expedition", barrow.trip).soup.select("#gauge-light, #gauge-food")
    buy(ose, barrow.tam, "iron rations")
    ose.advance(3)
    ose.rule(barrow.trip, "Stop counting food")
    ose.settle(barrow.trip, checks=False)
    buy(ose, barrow.tam, "iron rations")
    ose.send("set_out")
    ose.advance(9)
    assert (ose.rulings, held(ose, "ration", barrow.tam)) == ([], 7)


def hit(game, person, hp):
    game.bot().post(f"/retainers/{person.id}/hp", hp=hp)


def calls(game, trip):
    return [topic for name, topic in game.rulings if name == trip.name]


def test_the_first_down_and_half_down_each_call_once_for_those_who_are_there(ose, barrow):
    extra = [ose.retainer(name, barrow.aldric, kind="hireling") for name in ("Bo", "Cy", "Di")]
    ose.send("regroup", barrow.trip, going=[barrow.aldric, barrow.orla, barrow.tam, *extra])
    hit(ose, barrow.pell, "0")
    assert calls(ose, barrow.trip) == []
    hit(ose, barrow.tam, "0")
    assert calls(ose, barrow.trip) == ["first down"]
    hit(ose, barrow.tam, "1")
    assert calls(ose, barrow.trip) == []
    hit(ose, barrow.tam, "0")
    ose.rule(barrow.trip, "Roll loyalty for all")
    assert rolled(ose) == ["Bo", "Cy", "Di", "Orla"]
    hit(ose, extra[0], "0")
    assert calls(ose, barrow.trip) == []
    hit(ose, extra[1], "0")
    assert "The Barrow has 3 of 6 down" in ose.page("rulings")
    ose.undo()
    assert calls(ose, barrow.trip) == []


def test_a_fallen_employer_calls_for_a_check_which_rolling_for_all_answers(ose, barrow):
    extra = [ose.retainer(name, barrow.aldric, kind="hireling") for name in ("Bo", "Cy")]
    ose.send("regroup", barrow.trip, going=[barrow.aldric, barrow.orla, barrow.tam, *extra])
    hit(ose, barrow.tam, "0")
    ose.post("character_down", barrow.trip, who=barrow.aldric.id.hex)
    assert calls(ose, barrow.trip) == ["employer down"]
    ose.post("check_expedition", barrow.trip, check="loyalty")
    assert calls(ose, barrow.trip) == []


def test_a_tap_sends_only_its_own_card(ose, barrow):
    revision = ose.now(ose.campaign).revision
    hit(ose, barrow.orla, "0")
    headers = {"HX-Request": "true", "X-Shown-Revision": str(revision)}
    html = ose.client.get(ose.url("expedition", barrow.trip), headers=headers).content.decode()
    assert (html.count('id="person-'), "first ally down" in html) == (1, True)


@pytest.mark.parametrize("system", system_names())
def test_every_game_can_set_out_find_fall_and_come_home(db, system):
    game = Game(system)
    leader = game.employer()
    ada, _, _ = (game.retainer(name, leader, overrule=True) for name in ("Ada", "Bo", "Cy"))
    game.send("set_out", name="Out")
    trip, coin = game.newest(Expedition), game.campaign.system.coinage.main
    game.send("add_loot", trip, found=f"40 {coin}, a cup 5 {coin}, Wand, rats 10 xp")
    game.post("pass_turns", trip, turns=1)
    hit(game, ada, "0")
    game.post("character_down", trip, who=leader.id.hex)
    has_check = bool(game.campaign.system.scores.battle_check("retainer"))
    assert calls(game, trip) == ["half down"] * has_check
    if has_check:
        game.rule(trip, "Roll")
        assert rolled(game) == ["Bo", "Cy"]
    assert "Cup" in game.page("expedition", trip)
    rows = {"valuable": ["Cup", "Wand"], "worth": ["5", ""], "taker": ["", leader]}
    assert "Wand (no price, kept by Aldric)" in game.settle(trip, **rows)
    assert list(game.items(leader)) == ["Wand"]
    assert game.faults == []


def test_a_light_whose_bearer_is_gone_leaves_the_party_in_the_dark(ose, barrow):
    buy(ose, barrow.tam, "torches")
    ose.send("light", barrow.trip)
    ose.send("regroup", barrow.trip, going=[barrow.aldric, barrow.orla])
    assert "In the dark" in gauge(ose, barrow.trip, "light")


def test_rations_that_nobody_bought_start_no_count(ose, barrow):
    bo = ose.retainer("Bo", barrow.aldric, gear="7 iron rations")
    ose.send("regroup", barrow.trip, going=[barrow.aldric, bo])
    ose.send("add_loot", barrow.trip, found="3 iron rations")
    ose.advance(9)
    assert (ose.rulings, held(ose, "ration", bo)) == ([], 7)
    ose.post("count_food", barrow.trip, start=1)
    ose.advance(1)
    assert held(ose, "ration", bo, barrow.aldric) == 7 + 3 - 2


def test_amending_to_fewer_days_gives_back_what_was_eaten_on_them(ose, barrow):
    def packs():
        return [held(ose, "ration", each) for each in (barrow.orla, barrow.tam)]

    for each in (barrow.orla, barrow.tam):
        buy(ose, each, "iron rations")
    ose.settle(barrow.trip, days=6, checks=False)
    assert (packs(), calls(ose, barrow.trip)) == ([0, 0], [])
    before = state(ose.campaign)
    ose.settle(barrow.trip, days=2)
    assert (sum(packs()), calls(ose, barrow.trip), ose.faults) == (14 - 3 * 2, [], [])
    ose.undo()
    assert state(ose.campaign) == before
    for days, left in ((5, 0), (4, 2), (1, 11), (3, 5)):
        ose.settle(barrow.trip, days=days)
        assert (sum(packs()), ose.faults) == (left, [])
