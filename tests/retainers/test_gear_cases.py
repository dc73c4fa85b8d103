"""Old-School Essentials' own figures, through the pages and the API."""

import pytest

from campaigns.acts import acting
from retainers.actions import items
from retainers.models import Entry, Expedition, Item, Retainer, Ruling
from tests.game import GP, state


@pytest.fixture
def aldric(ose):
    return ose.employer()


@pytest.fixture
def fighter(ose, aldric):
    return ose.retainer("Orla", aldric, level=1, str=10, dex=10, **{"class": "fighter"})


def figures(bot, retainer):
    found = bot.get(f"/retainers/{retainer.id}")
    return found["ac"], found["sheet"]["damage"], found["load"], found["movement"]


def test_a_fighter_is_armed_and_then_takes_up_a_two_handed_sword(ose, aldric, fighter):
    bot, path = ose.bot(), f"/retainers/{fighter.id}/items"
    for name in ("chainmail", "SHIELD", "Sword"):
        bot.post(path, item=name, count=1)
    assert (ose.purse(aldric), figures(bot, fighter)) == (-60 * GP, (4, "d8", 560, 90))
    bot.post(path, item="backpack")
    assert figures(bot, fighter) == (4, "d8", 640, 60)
    bot.post(path, item="two-handed sword")
    assert figures(bot, fighter)[:2] == (4, "d8")
    before = state(ose.campaign)
    ose.press("Wield", on=ose.page("gear_of", fighter))
    assert figures(bot, fighter)[:2] == (5, "d10")
    ose.undo()
    assert state(ose.campaign) == before
    with ose.writing_nothing():
        refused = bot.call("post", path, item="chainmale")
    assert (refused.status_code, refused.json()["field"]) == (422, "item")


def test_five_things_take_one_form_and_one_row_of_the_ledger(ose, fighter):
    form = ose.form("equip", fighter)
    shown = form.preview(item="Chainmail, shield, sword", item_2="12 torches", item_3="Waterskin")
    for words in ("63 gp in all", "AC 4", "640 cn"):
        assert words in shown
    form.send()
    assert [each.amount for each in Entry.of(ose.campaign)] == [63 * GP]
    assert ose.items(fighter)["Torch"].count == 12


def test_the_sheet_overrules_until_that_place_changes(ose, aldric, fighter):
    bot = ose.bot()
    ose.send("equip", fighter, item="Chainmail, sword")
    ose.send("edit_retainer", fighter, damage="2d6")
    ose.send("hand_over", fighter, to=aldric, items=[ose.items(fighter)["Chainmail"]])
    assert figures(bot, fighter)[:2] == (9, "2d6")
    ose.send("edit_item", ose.items(fighter)["Sword"], bonus=1)
    assert figures(bot, fighter)[:2] == (9, "d8+1")


def test_a_magic_sword_that_is_typed_in_stays_one(ose, fighter):
    ose.send("equip", fighter, item="Sword +1")
    assert (ose.gear(fighter), ose.sheet(fighter)["damage"]) == ("Sword +1", "d8+1")


@pytest.mark.parametrize(("coins", "movement"), [(2_000, 120), (2_001, 60), (4_001, 0)])
def test_a_mule_is_bought_and_slows_under_its_load(ose, aldric, coins, movement):
    ose.send("equip", aldric, item="Mule")
    mule = ose.newest(Retainer)
    assert (mule.kind, mule.hp, ose.purse(aldric)) == ("animal", 9, -30 * GP)
    ose.send("equip", mule, item=f"{coins} gp")
    ac, _, load, moves = figures(ose.bot(), mule)
    assert (ac, load, moves) == (7, coins, movement)


def test_each_animal_that_is_bought_has_a_name_of_its_own(ose):
    ose.employer()
    ose.send("equip", ose.party, item="2 mules, cart")
    ose.send("equip", ose.party, item="mule")
    assert [each.name for each in Retainer.of(ose.campaign)] == ["Mule", "Mule 2", "Cart", "Mule 3"]


@pytest.mark.parametrize("how", ["flees", "dies"])
def test_a_porters_loot_and_lent_sword_are_each_lost_or_recovered(ose, aldric, fighter, how):
    ose.send("equip", fighter, item="Sword")
    ose.send("set_out", going=[aldric, fighter])
    with acting(ose.campaign.id, ose.user) as act:
        act.record.kind = "expedition"
        act.tell("They found a hoard")
        coins = act.system.equipment.coins("gp", 500)
        items.gain(act, ose.now(fighter), coins, found_on=ose.newest(Expedition))
    if how == "flees":
        ose.check(fighter, "6 6")
        ose.rule(fighter, "Flees")
    else:
        ose.send("mark_dead", fighter)
    sword, loot = ose.items(fighter).values()
    ruling = Ruling.of(ose.campaign).open().get(topic="belongings")
    fates = {str(sword.id): {"to": "lost"}, str(loot.id): {"to": str(aldric.id), "count": 200}}
    ose.bot().post(f"/rulings/{ruling.id}/recover", items=fates)
    (left,) = Item.of(ose.campaign).held()
    assert (left.holder, left.count, left.found_on_id) == (aldric, 200, loot.found_on_id)


def test_the_preview_points_out_what_has_no_price(ose, fighter):
    shown = ose.form("equip", fighter).preview(item="tinder, swrod")
    assert "Tinder box: 3 gp" in shown
    assert "swrod: no price" in shown


def test_armour_that_only_the_sheet_knows_of_weighs_once(ose, aldric):
    bot, sheet = ose.bot(), {"class": "fighter", "armour": "chain", "shield": True}
    colm = ose.retainer("Colm", aldric, level=1, dex=10, **sheet)
    assert figures(bot, colm)[2:] == (400 + 100, 90)
    bot.post(f"/retainers/{colm.id}/items", item="leather")
    assert figures(bot, colm)[2:] == (400 + 100 + 200, 60)
    bot.post(f"/retainers/{colm.id}/items", item="chainmail")
    assert figures(bot, colm)[2:] == (400 + 100 + 200, 60)
