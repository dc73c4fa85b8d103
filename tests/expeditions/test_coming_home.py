from retainers.models import Expedition, Item
from tests.game import GP, state
from tests.visitor import words


def valuables(page):
    rows = page.soup.select(".valuable")[:-1]
    chosen = (row.select_one("option[selected]") or row.option for row in rows)
    return [
        (row.input["value"], row.select_one(".sum")["value"], words(option))
        for row, option in zip(rows, chosen, strict=True)
    ]


def kept(*rows):
    names, worths, takers = zip(*rows, strict=True)
    return {"valuable": list(names), "worth": list(worths), "taker": [t or "" for t in takers]}


def test_the_form_opens_with_what_came_home(ose, barrow):
    trip = barrow.trip
    ose.send("add_loot", trip, found="200 sp, 7 pp, a ruby 50 gp, Sword +1")
    ose.send("add_loot", trip, found="4 ghouls 100 xp; an ogre 125 xp; a typo 5 xp")
    ose.post("strike_foe", trip, foe="5 a typo")
    ose.send("add_loot", trip, found="500 gp", carrier=barrow.tam)
    ose.advance(3)
    ose.check(barrow.tam, "6 6")
    ose.rule(barrow.tam, "Flees")
    page = ose.page("settle", trip)
    typed = [page.form.values[name] for name in ("coins", "days", "other_xp")]
    assert typed == ["7 pp and 200 sp", "3", "225"]
    assert valuables(page) == [("Ruby", "50 gp", "Sold"), ("Sword +1", "", "Kept by the party")]
    ose.rule(barrow.tam, "All of it")
    assert ose.form("settle", trip).values["coins"] == "7 pp, 500 gp and 200 sp"


def test_foes_that_were_taken_for_loot_can_be_listed_as_foes(ose, barrow):
    ose.send("add_loot", barrow.trip, found="3 goblins")
    before = state(ose.campaign)
    ose.page("move_loot", barrow.trip, item=ose.newest(Item).id).form.send(xp=15)
    page = ose.page("settle", barrow.trip)
    assert (page.form.values["other_xp"], "oblins" in str(valuables(page))) == ("15", False)
    ose.undo()
    assert state(ose.campaign) == before


def test_the_dead_are_not_offered_a_valuable(ose, barrow):
    ose.send("mark_dead", barrow.tam)
    page = ose.page("settle", barrow.trip)
    offered = {each.text for each in page.tree.iterfind(".//select[@name='taker']/option")}
    assert f"Kept by {barrow.orla.name}" in offered
    assert f"Kept by {barrow.tam.name}" not in offered


def test_a_player_cannot_count_the_loot_upwards(ose, barrow):
    ose.send("settings", players_manage=True)
    ose.send("add_loot", barrow.trip, found="30 gp", carrier=barrow.aldric)
    coins, player = ose.newest(Item), ose.player(barrow.aldric)
    assert "Only the GM" in ose.refused(player.form("edit_item", coins), count=300).error("count")
    player.send("edit_item", coins, count=20)
    ose.send("edit_item", coins, count=25)
    assert ose.form("settle", barrow.trip).values["coins"] == "25 gp"


def test_what_is_recovered_afterwards_is_offered_to_the_amendment(ose, barrow):
    ose.send("add_loot", barrow.trip, found="30 gp")
    ose.send("add_loot", barrow.trip, found="600 gp", carrier=barrow.tam)
    ose.send("mark_dead", barrow.tam)
    assert "has not come home: 600 gp (with Tam)" in ose.form("settle", barrow.trip).preview()
    ose.settle(barrow.trip, checks=False, pay=False)
    assert ose.took(barrow.orla) == 10 * GP
    ose.rule(barrow.tam, "All of it")
    ose.settle(barrow.trip)
    assert (ose.took(barrow.orla), ose.items(ose.party), ose.faults) == (210 * GP, {}, [])


def test_what_is_kept_reaches_a_sheet_and_follows_amendments_and_undo(ose, barrow):
    trip, orla, aldric = barrow.trip, barrow.orla, barrow.aldric
    ose.send("add_loot", trip, found="300 gp, Sword +1, a ruby 60 gp")
    before = state(ose.campaign)
    ose.settle(trip, checks=False, **kept(("Sword +1", "", orla), ("Ruby", "60", None)))
    sword = ose.items(orla)["Sword +1"]
    assert (sword.traits["bonus"], sword.found_on, ose.items(barrow.mule)) == (1, None, {})
    assert ose.took(orla) == 120 * GP
    ose.settle(trip, **kept(("Sword +1", "", aldric), ("Ruby", "60", orla)))
    assert (list(ose.items(aldric)), list(ose.items(orla))) == (["Sword +1"], ["Ruby"])
    ose.settle(trip, **kept(("Sword +1", "", aldric), ("Ruby", "60", ose.party)))
    assert (list(ose.items(ose.party)), ose.took(orla)) == (["Ruby"], 100 * GP)
    assert (Item.of(ose.campaign).held().count(), ose.purse(ose.party), ose.faults) == (2, 0, [])
    for _ in range(3):
        ose.undo()
    assert state(ose.campaign) == before


def test_coins_are_split_without_making_change_and_stay_so_when_amended(ose):
    party = [ose.employer(name) for name in "ABCD"]
    recap = ose.settle(name="Mint", coins="7 pp, 130 gp and 45 sp", whole_coins=True)
    told = "1 pp, 32 gp and 11 sp each to A, B, C and D; 3 pp, 2 gp and 1 sp to the fund."
    assert told in recap
    ose.settle(ose.newest(Expedition), other_xp=40)
    assert ([ose.purse(each) for each in party], ose.purse(ose.party)) == ([3_810] * 4, 1_710)
    assert told in ose.form("shares").preview(hoard="7 pp, 130 gp and 45 sp", whole_coins=True)


def test_an_expedition_by_the_api(ose, barrow):
    bot, path, orla = ose.bot(), f"/expeditions/{barrow.trip.id}", str(barrow.orla.id)
    bot.post(f"{path}/who", joining=[str(barrow.mirel.id)], leaving=[str(barrow.tam.id)])
    bot.post(f"{path}/march", who=orla, row="front", before=str(barrow.aldric.id))
    bot.post(f"{path}/loot", found="700 gp, Wand, wolves 60 xp")
    coins = bot.get(path)["loot"][0]["id"]
    bot.post(f"{path}/move-loot", item=coins, to=None, count=100)
    bot.post(f"{path}/turns", turns=4)
    seen = bot.get(path)
    assert [each["name"] for each in seen["marching"]["front"]] == ["Orla", "Aldric", "Mirel"]
    assert (seen["turn"], seen["loot"][0]["count"], seen["mouths"]) == (4, 600, 4)
    bot.post(f"{path}/settle", days=2, people={orla: {"bonus": "3 gp"}}, options={"checks": False})
    assert (ose.took(barrow.orla), list(ose.items(ose.party))) == (100 * GP, ["Wand"])
    assert bot.get("/expeditions")["items"][0]["ended"] == 2
    assert bot.call("post", f"{path}/turns").status_code == 422
