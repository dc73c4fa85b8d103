"""Rolls that the table sees, hit points by the tap, conditions and spells."""

from uuid import uuid4

import pytest

from campaigns.acts import acting
from campaigns.models import Act
from retainers.actions import conditions
from tests.game import cells, state
from tests.visitor import words

FIGHTER = {"class": "fighter", "level": 1, "str": 13, "damage": "d8", "hp_max": 6}


@pytest.fixture
def aldric(ose):
    return ose.employer(level=5, cha=18)


@pytest.fixture
def orla(ose, aldric):
    return ose.retainer("Orla", aldric, **FIGHTER)


@pytest.fixture
def player(ose, aldric):
    ose.send("settings", players_manage=True)
    return ose.player(aldric)


def ticked(game, route, *people):
    return game.post(route, open=1, chosen=[game.service(each).id.hex for each in people])


def tap(visitor, retainer, change):
    url = visitor.url("hit_points", retainer, step=1)
    assert visitor.client.post(url, {"key": uuid4().hex, "hp": change}).status_code == 303


def test_an_attack_is_public_and_shows_on_the_card_until_it_is_undone(ose, orla, player):
    before = state(ose.campaign)
    ose.send("attack", orla, dice="15", damage_dice="6")
    assert ose.last_act.story == ["Orla attacks: hits AC 3, for 7 damage"]
    assert "15 +1 STR = 16, on real dice; 6 +1 = 7" in player.page("journal")
    assert "Hits AC 3 15 +1 STR = 16" in player.page()
    ose.undo()
    assert "Hits AC" not in player.page()
    assert state(ose.campaign) == before


def test_an_attack_gives_its_maker_and_a_lone_dies_damage_once(ose, aldric, player):
    hob = ose.retainer("Hob", aldric, **FIGHTER | {"str": 10})
    ose.send("attack", hob, dice="15", damage_dice="6")
    assert "Damage 6 real dice" in player.page()
    entry = words(ose.page("journal").soup.select_one("article"))
    assert entry.count("Hob") == 1
    assert "Damage 6 real dice" in entry


def test_the_odds_come_first_and_a_miss_rolls_no_damage(ose, orla):
    form = ose.form("attack", orla)
    assert "Hits 95%" in form.preview(target=9, modifier=10)
    form.send(dice="1")
    assert (ose.last_act.story, ose.last_act.rolled) == (["Orla attacks: misses"], 1)


def test_a_face_that_the_die_lacks_is_refused_beside_its_field(ose, orla):
    page = ose.refused(ose.form("attack", orla), dice="15", damage_dice="9")
    assert "can’t show 9" in page.error("damage_dice")


def test_a_player_rolls_for_their_own_and_cannot_undo_it(ose, orla, player):
    stranger = ose.retainer("Pell", ose.employer("Mirel"))
    assert player.post("attack", stranger).status == 403
    ose.bot().post(f"/retainers/{orla.id}/items", item="mace")
    player.page("news").button("Got it").post()
    player.press("Mace d6+1")
    assert "Nothing is new" in player.page("news")
    with ose.writing_nothing():
        assert player.post("undo", ose.last_act).status == 403
    assert "Undo" not in player.page("journal")


def test_a_player_who_does_not_manage_has_no_buttons_and_no_rolls(ose, aldric, orla):
    player = ose.player(aldric)
    controls = player.page().soup.select(".person :is(button, input, a)")
    assert [each.text for each in controls] == ["Ask them to…"]
    assert player.post("attack", orla).status == 403
    assert player.post("dice_box", formula="d6").status == 403


def test_the_card_tells_a_player_nothing_of_loyalty(ose, orla, player):
    assert "Loyalty" in ose.page("retainer", orla).soup.select_one(".person").text
    assert "Loyalty" not in player.page().soup.select_one(".person").text


def test_several_save_together_each_by_their_own_number(ose, aldric, orla):
    tam = ose.retainer("Tam", aldric, kind="hireling")
    page = ticked(ose, "bulk_save", orla, tam)
    assert "Death 35% to 45%" in page
    page.form.send(check="save_death", **cells("dice", "12", orla, tam))
    assert ose.last_act.story[0] == "2 Death saves (passes: Orla; fails: Tam)"


def test_several_take_one_roll_of_damage_and_some_take_half(ose, aldric, orla):
    tam = ose.retainer("Tam", aldric, kind="hireling", hp_max=3)
    ticked(ose, "bulk_damage", orla, tam).form.send(damage="2d6", dice="3 4", halved=[orla])
    assert [ose.now(each).hp for each in (orla, tam)] == [3, 0]
    assert ("Tam", "down") in ose.rulings


def test_the_dead_roll_nothing(ose, orla):
    ose.send("mark_dead", orla)
    with ose.writing_nothing():
        assert ose.post("attack", orla).status == 422


def test_the_dice_box_is_public_unless_the_gm_hides_it(ose, player):
    ose.send("dice_box", formula="3d6-1d4", dice="6 5 4 3", reason="the pit")
    ose.send("dice_box", formula="d%", dice="77", secret=True)
    journal = player.page("journal")
    assert "Rolled 3d6−d4 for the pit: 12 (6, 5, 4, −3 = 12, on real dice)" in journal
    assert "d100" not in journal


def test_taps_count_whatever_the_number_has_become(ose, orla, player):
    tap(ose, orla, "-2")
    tap(player, orla, "-1")
    assert ose.now(orla).hp == 3
    tap(ose, orla, "+9")
    assert ose.now(orla).hp == 6


@pytest.mark.parametrize("system", ["cairn", "mausritter"])
def test_damage_past_0_comes_off_str_and_calls_for_its_save(play, system):
    game = play(system)
    ash = game.retainer("Ash", game.employer(), hp_max=3, str=10)
    game.send("hit_points", ash, hp="-5")
    assert (game.now(ash).hp, game.sheet(ash)["str"]) == (0, 8)
    assert "STR save 40%" in game.page("retainer", ash)
    game.send("roll", ash, check="save_str", **cells("dice", "9", ash))
    assert game.now(ash).conditions == [["critical damage", 0]]
    game.send("hit_points", ash, hp="-8")
    game.press("Back to STR 10", on=game.page("retainer", ash))
    assert game.sheet(ash)["str"] == 10


def test_losing_the_last_of_str_asks_whether_they_are_dead(play):
    game = play("cairn")
    ash = game.retainer("Ash", game.employer(), hp_max=3, str=4)
    game.send("hit_points", ash, hp="-7")
    game.rule(ash, "Dead")
    assert game.now(ash).status == "dead"


def test_a_blow_to_one_of_a_group_leaves_their_str_alone(play):
    game = play("cairn")
    guards = game.retainer("Guards", game.employer(), kind="mercenary", heads=5, hp_max=3, str=10)
    game.send("hit_points", guards, hp="-5")
    assert game.sheet(guards)["str"] == 10


def test_conditions_run_out_by_the_turn_or_overnight_or_when_ended(ose, orla):
    for name, turns in (("blessed", 2), ("asleep", 9), ("cursed", "")):
        ose.send("add_condition", orla, name=name, turns=turns)
    with acting(ose.campaign.id, ose.user) as act:
        act.record.kind = Act.Kind.TIME
        conditions.pass_turns(act, [ose.now(orla)], 2)
    assert "asleep, 7 turns cursed" in ose.page()
    ose.advance(1)
    assert ose.now(orla).conditions == [["cursed", 0]]
    ose.undo()
    ose.press("cursed", on=ose.page("retainer", orla))
    assert ose.now(orla).conditions == [["asleep", 7]]


def test_spells_are_ticked_off_and_come_back_with_the_day(ose, aldric, player):
    yusuf = ose.retainer("Yusuf", aldric, **{"class": "magic_user", "level": 2})
    page = ose.refused(player.form("spells", yusuf), level_1="Sleep, Light, Shield")
    assert "Yusuf has 2 slots of level 1" in page
    player.send("spells", yusuf, level_1="Sleep")
    player.press("Sleep")
    player.press("Level 1")
    assert ose.now(yusuf).spells == [[1, "Sleep", True], [1, "", True]]
    ose.advance(1)
    assert ose.now(yusuf).spells == [[1, "Sleep", False], [1, "", False]]


def test_secrets_leave_a_players_card_as_it_was(ose, orla, player):
    ose.send("attack", orla, dice="15", damage_dice="6")
    ose.send("add_condition", orla, name="held")
    before = player.page().soup.select_one("main")
    ose.send("shift", orla, by=-2, reason="A slight")
    ose.send("dice_box", formula="d6", secret=True)
    assert player.page().soup.select_one("main") == before


def test_a_program_can_do_all_of_it(ose, aldric, orla):
    bot, path = ose.bot(), f"/retainers/{orla.id}"
    hit = bot.post(f"{path}/attack", target=3, dice=[15], damage_dice=[6])["act"]
    assert [(roll["outcome"], roll["odds"]) for roll in hit["rolls"]] == [
        ("pass", {"fail": "7/10", "pass": "3/10"}),
        ("7", {}),
    ]
    death = bot.get(f"{path}/rolls")["items"][0]
    assert (death["key"], death["odds"]) == ("save_death", "9/20")
    saved = bot.post("/saves", retainers=[orla.id], check="save_death", dice={str(orla.id): [12]})
    assert saved["act"]["lines"] == ["Orla’s Death save: passes"]
    assert bot.call("post", f"{path}/roll", check="save_luck").json()["field"] == "check"
    bot.post("/damage", retainers=[orla.id], damage=5, halved=[orla.id])
    bot.post(f"{path}/conditions", name="held", turns=3)
    bot.post(f"{path}/spells", names={1: ["Light"]})
    bot.post(f"{path}/cast", name="light")
    now = bot.get(path)
    assert (now["hp"], now["conditions"], now["spells"]) == (4, [["held", 3]], [[1, "Light", True]])
