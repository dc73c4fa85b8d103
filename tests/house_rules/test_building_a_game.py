"""A game that Retinue doesn't ship, built on the Rules page."""

import re

import pytest

from retainers.models import Retainer
from rules.games import open_rulebook, system_names
from tests.house_rules.test_house_rules import edit, editor
from tests.travel import assert_it_travels_whole
from tests.visitor import words

CLASSIC = [game for game in system_names() if hasattr(open_rulebook(game).book, "fields")]


def strip_bare(game):
    book = open_rulebook(game.campaign.system_key).book
    sections = {f"{key}_check": {"in_use": False} for key in book.checks}
    sections |= {key: {"rows": []} for key in ("scores", "classes", "armour", "fields")}
    sections |= {"hiring": {"in_use": False}} if book.hiring else {}
    sections |= {"levels": {"highest": 0, "lowest": 0}}
    sections |= {"combat": {"attacks": False, "damage": ""}}
    described = open_rulebook(game.campaign.system_key).edition({"scores": {"rows": []}}).sections
    sections = {key: table for key, table in sections.items() if key in described}
    game.bot().post("/rules", sections=sections, overrule=True)


@pytest.mark.parametrize("system", CLASSIC)
def test_any_game_can_become_one_of_grit_and_nerve(play, system):
    game = play(system)
    aldric = game.employer()
    wenna = game.retainer("Wenna", aldric, overrule=True)
    game.settle(days=1, coins="100")
    strip_bare(game)
    grit = {"label_0": "Grit", "least_0": 3, "most_0": 18, "default_0": 12, "roll_0": "15"}
    edit(game, "fields", in_stat_line_0=True, overrule=True, **grit)
    edit(game, "own_check_1", label="Nerve", dice="d20", roll_under=True, number="grit")
    roster = game.page()
    assert "Nerve 60%" in roster
    assert "Grit" in words(roster.row("Wenna"))
    assert not {"THAC0", "AC", "CHA", "STR"} & set(words(roster.row("Wenna")).split())
    assert [game.check(wenna, roll, "own_check_1") for roll in ("12", "13")] == ["passes", "fails"]
    game.form("search", game.town, source="tavern").send(overrule=True)
    game.send("offer", Retainer.of(game.campaign).candidates()[0], overrule=True)
    game.settle(days=1, coins="200")
    assert "Grit" in game.player().page("rules", section="all")
    assert_it_travels_whole(game)


def test_what_a_game_lacks_is_offered_to_the_gm_and_hidden_from_players(play):
    game = play("plain")
    assert "Classes…" in game.page("rules", section="add")
    for section in ("add", "classes", "all", "no such thing"):
        assert "Classes" not in game.player().page("rules", section=section)


def test_a_fault_is_shown_beside_its_cell_and_what_was_typed_is_kept(ose):
    page = ose.refused(editor(ose, "fields"), label_6="Luck", roll_6="lots", least_7=1, label_7="")
    assert page.error("roll_6").startswith("Write it as 3d6")
    assert page.error("label_7") == "Name can’t be left empty."
    saved = page.form.send(roll_6="d6", label_7="Wits")
    assert saved.response["Location"] == ose.url("rules", section="fields")
    assert list(ose.now(ose.campaign).system.book.fields)[-2:] == ["luck", "wits"]


def test_the_rules_by_the_api(ose):
    ose.retainer("Wenna", ose.party, score_loyalty=12)
    bot, narrower = ose.bot(), {"loyalty_shifts": {"most": 9}}
    assert bot.call("post", "/rules", sections=narrower).json()["can_overrule"]
    bot.post("/rules", sections=narrower, overrule=True)
    (changed,) = (each for each in bot.get("/rules")["items"] if each["is_house_rule"])
    assert (changed["key"], changed["table"]["most"]) == ("loyalty_shifts", 9)
    bot.post("/rules", sections={"loyalty_shifts": None})
    assert ose.now(ose.campaign).house_rules == {}


@pytest.mark.parametrize("system", ["cairn", "dnd5e", "plain"])
def test_the_rules_of_a_game_with_no_xp_or_levels_speak_of_none(play, system):
    game = play(system)
    for section in ("shares", "wages", "sources"):
        said = game.page("rules", section=section).text.lower().split()
        assert not {"xp", "level", "class"} & set(said)
    assert "method" not in editor(game, "shares").values


def test_a_blank_game_leads_to_attributes_and_a_check_that_keeps_its_own_name(play):
    game = play("plain")
    wenna = game.retainer("Wenna", game.employer())
    assert "Attributes and other fields…" in game.page("rules")
    edit(game, "fields", label_0="Grit", default_0=12)
    edit(game, "own_check_1", label="Grit save", dice="d20", roll_under=True, number="grit")
    assert "Start with" not in game.page("rules")
    page = game.page("check", wenna, check="own_check_1")
    assert "Grit save: Wenna" in page
    assert "at or under 12 (Grit)" in page


def test_a_result_is_offered_each_effect_once(ose):
    menu = re.search(
        r'<select name="effect_1".*?</select>',
        ose.page("edit_rules", section="hiring").html,
        re.DOTALL,
    )
    assert re.findall(r'value="(\w+)"[^>]*>Refuses<', menu[0]) == ["book_refuse"]


def test_the_gallery_names_the_checks_that_a_new_campaign_has(ose):
    home = ose.open("/").soup
    for key in ("acks", "osric"):
        assert "Morale" in words(home.select_one(f"[value={key}]").find_parent("label"))
