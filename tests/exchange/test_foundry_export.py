"""A retainer goes out as an actor for Foundry VTT, and comes back the same."""

import json

from retainers.models import Item
from tests.exchange.test_roster_import import bring, named

HOB = {
    "class": "fighter",
    "level": 4,
    "xp": 9000,
    "hp_max": 21,
    "str": 16,
    "dex": 13,
    "wage": "2 gp 5 sp",
    "per": "week",
    "share": "1/2",
    "gear": "chain mail, shield, sword, dagger, 6 torches, a lucky tooth",
}
VARIED = {
    "Hob": HOB,
    "Tam": {"kind": "hireling", "trade": "Torchbearer", "wage": "1 sp", "share": "0"},
    "Ysolde d’Arc": {"class": "cleric", "level": 2, "dex": 4, "armour": "plate", "ac_bonus": 2},
    "Wren": {"class": "thief", "level": 1, "dex": 18, "gear": "short bow, 20 arrows, leather"},
    "Brand": {"class": "dwarf", "level": 1, "gear": "sword +1, plate mail +1", "share": "15%"},
    "Osk": {
        "damage": "2d4",
        "shield": True,
        "gear": "leather",
        "armour": "chain",
        "upkeep": "3 sp",
    },
    "The Levy": {"kind": "mercenary", "heads": 9, "gear": "spear, 2 tents in all", "wage": "3"},
    "Gorm": {"class": "elf", "level": 3, "ac_bonus": 9, "character": "Hums."},
    "Bess": {"kind": "animal", "trade": "Mule"},
}


def actor(visitor, retainer):
    return visitor.bot().get(f"/retainers/{retainer.id}/foundry")


def figures(game, name):
    retainer = named(game, name)
    terms = game.service(retainer).terms
    return {
        **retainer.sheet,
        **{key: getattr(retainer, key) for key in ("kind", "heads", "hp", "scores", "character")},
        "notes": (retainer.notes, retainer.gm_notes),
        "terms": (terms.wage, terms.wage and terms.per, terms.share, terms.upkeep),
        "items": sorted(
            Item.objects.filter(retainer=retainer).values_list("name", "count", "in_use")
        ),
    }


def test_varied_retainers_come_back_the_same(play):
    home, away = play("ose"), play("ose")
    aldric, bot = home.employer(level=9, cha=18), home.bot()
    people = [home.retainer(name, aldric, overrule=True, **typed) for name, typed in VARIED.items()]
    bot.post(f"/retainers/{people[0].id}/hp", hp="-4")
    bot.post(f"/retainers/{people[0].id}/shift", by=-2, reason="A slight")
    notes = {"notes": "Owes <b> & co.\nSnores.", "gm_notes": "A spy."}
    bot.post("/actions/edit-retainer", about=str(people[0].id), fields=notes)

    bring(away, json.dumps([bot.get(f"/retainers/{each.id}/foundry") for each in people]))

    for name in VARIED:
        assert figures(away, name) == figures(home, name), name


def test_an_actor_has_the_figures_that_foundry_adds_modifiers_to(ose):
    aldric = ose.employer(level=9, cha=13)
    hob = ose.retainer("Hob", aldric, **HOB)
    ose.send("edit_retainer", hob, notes="Snores.", gm_notes="A spy.")
    page = ose.page("retainer", hob)
    reply = ose.client.get(page.soup.find("a", string="Export for Foundry VTT")["href"])
    assert "hob.json" in reply["Content-Disposition"]
    sent = json.loads(reply.getvalue())
    system = sent["system"]
    assert system["retainer"] == {"enabled": True, "loyalty": 8, "wage": "2 gp 5 sp/week"}
    assert (system["hp"]["max"], system["hp"]["hd"]) == (21, "4d8")
    assert (system["ac"], system["aac"]["value"]) == ({"value": 3, "mod": 0}, 16)
    assert (system["thac0"]["value"], system["scores"]["str"]["value"]) == (17, 16)
    assert [each["value"] for each in system["saves"].values()] == [10, 11, 12, 13, 14]
    equipped = [
        (each["type"], each["name"]) for each in sent["items"] if each["system"]["equipped"]
    ]
    assert equipped == [("armor", "chain mail"), ("armor", "shield"), ("weapon", "sword")]

    theirs = actor(ose.player(aldric), hob)
    assert theirs["system"]["retainer"]["loyalty"] == 0
    assert ("Snores" in str(theirs), "spy" in str(theirs), "spy" in str(sent)) == (
        True,
        False,
        True,
    )
    assert ose.player().bot().call("get", f"/retainers/{hob.id}/foundry").status_code == 404


def test_a_game_that_does_not_suit_offers_none(osreign):
    tam = osreign.retainer("Tam", osreign.employer())
    assert "Foundry" not in osreign.page("retainer", tam)
    assert osreign.bot().call("get", f"/retainers/{tam.id}/foundry").status_code == 404
