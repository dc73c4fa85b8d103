"""Equipping, wearing and handing over."""

import pytest

from campaigns.models import direct_writes
from retainers.models import Entry, Item
from tests.game import GP, state


@pytest.fixture
def aldric(ose):
    return ose.employer()


@pytest.fixture
def wenna(ose, aldric):
    return ose.retainer("Wenna", aldric, level=1, **{"class": "fighter"})


def counts(game, holder):
    return {name: item.count for name, item in game.items(holder).items()}


def test_anything_typed_is_bought_in_one_act_as_its_preview_says(ose, aldric, wenna):
    before, form = state(ose.campaign), ose.form("equip", wenna)
    typed = {"item": "Glass eye", "count": 3, "price": "2 gp", "item_2": "4 conkers, a feather"}
    assert "6 gp in all" in form.preview(**typed)
    form.send()
    assert counts(ose, wenna) == {"Glass eye": 3, "conkers": 4, "a feather": 1}
    assert {item.lender for item in ose.items(wenna).values()} == {aldric}
    assert [(e.kind, e.amount) for e in Entry.of(ose.campaign)] == [("gear", 6 * GP)]
    ose.undo()
    assert state(ose.campaign) == before


def test_a_group_is_equipped_by_the_head_and_someone_else_can_pay(ose, aldric):
    guards = ose.retainer("Guards", aldric, kind="mercenary", heads=10)
    ose.send("equip", guards, item="Tabard", count=2, price="1 gp", payer=ose.party)
    assert (counts(ose, guards), ose.purse(ose.party)) == ({"Tabard": 20}, -20 * GP)
    assert ose.gear(guards) == "Tabard ×2"


@pytest.mark.parametrize(
    ("typed", "field"),
    [
        ({}, "item"),
        ({"item": "Chalk", "count": 0}, "count"),
        ({"item": "Chalk", "count_2": 2}, "item_2"),
        ({"item": "Chalk", "price": "two"}, "price"),
        ({"item": "x" * 121}, "item"),
    ],
)
def test_bad_input_is_refused_by_its_field(ose, wenna, typed, field):
    assert ose.refused(ose.form("equip", wenna), **typed).error(field)


def test_a_purse_that_is_too_light_buys_nothing(ose, wenna):
    ose.send("settings", tracks_purses=True)
    assert "too little" in ose.refused(ose.form("equip", wenna), item="Chalk", price="5 gp")


def test_only_a_gift_earns_the_shift(osreign):
    aldric = osreign.employer()
    wenna = osreign.retainer("Wenna", aldric)
    osreign.send("equip", wenna, item="Glass eye")
    assert osreign.loyalty(wenna) == 0
    osreign.send("edit_item", osreign.items(wenna)["Glass eye"], lender="")
    assert osreign.loyalty(wenna) == 1
    osreign.send("equip", aldric, item="Brooch")
    osreign.send("hand_over", aldric, to=wenna, terms="given", items=[osreign.newest(Item)])
    assert (osreign.loyalty(wenna), osreign.items(wenna)["Brooch"].lender) == (2, None)


def test_part_of_a_stack_is_lent_and_comes_back_into_it(ose, aldric, wenna):
    ose.send("equip", aldric, item="9 conkers")
    stack = ose.newest(Item)
    ose.send("hand_over", aldric, to=wenna, **{f"count_{stack.id.hex}": 4})
    assert "lent by Aldric" in ose.page("retainer", wenna)
    assert (counts(ose, aldric), counts(ose, wenna)) == ({"conkers": 5}, {"conkers": 4})
    ose.send("hand_over", wenna, to=aldric, items=[ose.items(wenna)["conkers"]])
    assert (ose.now(stack).count, ose.now(stack).lender, counts(ose, wenna)) == (9, None, {})


@pytest.mark.parametrize("count", ["", 1])
def test_what_two_hand_over_at_once_is_in_one_place(ose, aldric, wenna, count):
    ose.send("equip", wenna, item="2 idols")
    idols = ose.newest(Item)
    first, second = (
        ose.form("hand_over", wenna).fill(items=[idols], **{f"count_{idols.id.hex}": count})
        for _ in range(2)
    )
    first.send(to=aldric)
    ose.refused(second, to=ose.town)
    assert (counts(ose, aldric), counts(ose, ose.town)) == ({"idols": count or 2}, {})


def test_a_player_handles_only_what_their_own_hold_and_gives_away_no_loan(ose, aldric, wenna):
    mirel = ose.employer("Mirel")
    ose.send("equip", wenna, item="Idol", payer=mirel)
    idol, player, other = ose.newest(Item), ose.player(aldric), ose.player(mirel)
    handing = {"to": mirel.id, "terms": "lent", "items": idol.id.hex}
    with ose.writing_nothing():
        assert player.post("hand_over", wenna, **handing).status == 403
    ose.send("settings", players_manage=True)
    with ose.writing_nothing():
        assert other.post("hand_over", wenna, **handing).status == 403
        assert other.post("drop_item", idol).status == 403
        assert "Equip…" not in other.page("gear_of", wenna)
    giving = player.form("hand_over", wenna).fill(items=[idol], to=aldric, terms="given")
    assert "lent by Mirel" in ose.refused(giving).error("terms")
    assert ose.refused(player.form("equip", wenna), item="Chalk", payer=mirel).error("payer")
    player.send("hand_over", wenna, items=[idol], to=ose.town)
    assert player.post("use_up", idol).status == 403
    assert player.post("undo", ose.last_act).status == 303
    assert counts(ose, wenna) == {"Idol": 1}


def test_a_sale_pays_the_lender(ose, aldric, wenna):
    ose.send("equip", wenna, item="3 idols")
    ose.send("sell_item", ose.newest(Item), count=2, amount="50 gp")
    assert (counts(ose, wenna), ose.purse(aldric), ose.faults) == ({"idols": 1}, 50 * GP, [])


def test_editing_the_list_leaves_alone_what_is_still_on_it(ose, aldric, wenna):
    ose.send("equip", wenna, item="Idol, 6 conkers, Feather")
    ose.send("edit_retainer", wenna, gear="Idol, 4 conkers\nChalk")
    lenders = {name: (e.count, e.lender) for name, e in ose.items(wenna).items()}
    assert lenders == {"Idol": (1, aldric), "conkers": (4, aldric), "Chalk": (1, None)}


def test_a_candidates_things_are_as_secret_as_the_candidate(ose):
    spy, player = ose.candidate("Spy", gear="Xyzzy, Plugh"), ose.player()
    ose.post("reveal", spy)
    assert "Xyzzy" in player.page("my_hiring")
    ose.post("drop_item", ose.items(spy)["Plugh"])
    dropping = ose.last_act
    ose.post("hide", spy)
    ose.undo(dropping)
    assert not Item.of(ose.campaign).held().public()
    assert player.open(player.url("gear_of", spy)).status == 404


def test_a_hidden_candidate_is_not_named_when_their_things_reach_the_party(ose, aldric):
    spy, player = ose.candidate("Xyzzy", gear="Idol, Chalk"), ose.player(aldric)
    ose.send("hand_over", spy, items=[ose.items(spy)["Idol"]], to=aldric)
    ose.send("sell_item", ose.items(spy)["Chalk"], amount="1 gp")
    assert "Xyzzy handed Idol to Aldric" in ose.page("journal")
    journal = player.page("journal")
    assert "Xyzzy" not in journal
    assert "Someone handed Idol to Aldric" in journal
    assert "Someone sold Chalk" in journal


def test_an_item_is_found_by_its_name(ose, wenna):
    ose.send("equip", wenna, item="Glass eye, Chalk")
    found = ose.open(ose.open(ose.url("jump", q="glass", go=1)).response.url)
    assert "Wenna Glass eye" in found
    assert "Chalk" not in found
    assert "Glass eye, Chalk" in ose.page("print_cards")


def test_the_api_buys_hands_over_and_wounds(ose, aldric, wenna):
    bot, path = ose.bot(), f"/retainers/{wenna.id}"
    bot.post(f"{path}/items", item="Glass eye", count=3, price="1 gp")
    bot.post(f"{path}/hp", hp="-2")
    found = bot.get(path)
    (item,) = found["items"]
    assert (found["gear"], found["hp"], found["ac"]) == ("Glass eye ×3", 1, 9)
    with ose.writing_nothing():
        too_many = bot.call(
            "post", f"/holders/{wenna.id}/hand-over", to=str(aldric.id), items={item["id"]: 4}
        )
    assert (too_many.status_code, too_many.json()["field"]) == (422, "items")
    bot.post(f"/holders/{wenna.id}/hand-over", to=str(aldric.id), items={item["id"]: 2})
    assert [each["count"] for each in bot.get(f"/holders/{aldric.id}")["items"]] == [2]


def test_the_audit_finds_an_item_from_nowhere(ose, wenna):
    ose.send("equip", wenna, item="3 idols")
    with direct_writes():
        Item.objects.update(count=4)
        (fault,) = ose.faults
        Item.objects.update(count=3)
    assert "4 are held" in fault
