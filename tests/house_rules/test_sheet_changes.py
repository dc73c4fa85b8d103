"""Those already in play gain, keep and lose values as the sheet changes."""

import pytest

from retainers.models import Expedition
from rules.games import open_rulebook
from rules.house.sections import unused_key
from tests.captain import Captain
from tests.game import state
from tests.house_rules.test_house_rules import edit, editor
from tests.travel import assert_it_travels_whole


def row_of(game, section, key):
    values = editor(game, section).values
    return next(n[4:] for n, value in values.items() if n.startswith("key_") and value == key)


def in_row(game, section, key, **typed):
    row = row_of(game, section, key)
    return {f"{name}_{row}": value for name, value in typed.items()}


def without_rows(game, section):
    return {name: "" for name in editor(game, section).values if name.startswith("label_")}


def test_a_removed_field_is_kept_in_the_notes_and_comes_back_by_undo(ose):
    wenna = ose.retainer("Wenna", ose.employer(), str=16, gm_notes="A spy.")
    before = state(ose.campaign)
    page = ose.refused(editor(ose, "fields"), **in_row(ose, "fields", "str", label=""))
    assert page.error() == "STR leaves the sheet, and is kept in your notes: Wenna (16)."
    page.form.send(overrule=True)
    assert ose.now(wenna).gm_notes == "A spy.\nUntil the rules changed on day 0: STR: 16."
    assert "str" not in ose.page("edit_retainer", wenna).form.values
    assert_it_travels_whole(ose)
    ose.undo()
    assert state(ose.campaign) == before


def test_a_narrower_range_clamps_and_another_type_keeps_what_it_can(ose):
    wenna = ose.retainer("Wenna", ose.employer(), wis=17, int=5)
    typed = in_row(ose, "fields", "wis", most=12) | in_row(ose, "fields", "int", type="text")
    page = ose.refused(editor(ose, "fields"), **typed)
    assert page.error() == "WIS changes: Wenna (17 to 12)."
    page.form.send(overrule=True)
    assert (ose.sheet(wenna)["wis"], ose.sheet(wenna)["int"]) == (12, "5")
    ose.send("edit_retainer", wenna, int="dim")
    edit(ose, "fields", overrule=True, **in_row(ose, "fields", "int", type="number"))
    assert ose.sheet(wenna)["int"] == 10
    assert "INT: dim" in ose.now(wenna).gm_notes


def test_an_expedition_can_be_amended_after_the_sheet_has_changed(ose):
    aldric = ose.employer()
    wenna = ose.retainer("Wenna", aldric, **{"class": "fighter"})
    ose.settle(days=1, coins="1000")
    edit(
        ose,
        "fields",
        overrule=True,
        **without_rows(ose, "fields") | {"label_0": "STR", "type_0": "text", "label_6": "Grit"},
    )
    pell = ose.retainer("Pell", aldric, **{"class": "fighter"})
    ose.settle(ose.newest(Expedition), coins="3000", went=[aldric, wenna, pell])
    # A thousand to each of three heads, and half of that to a retainer.
    assert [ose.sheet(each)["xp"] for each in (aldric, wenna, pell)] == [1000, 500, 500]
    assert_it_travels_whole(ose)


def test_classes_can_go_and_become_trades(ose):
    aldric = ose.employer()
    wenna = ose.retainer("Wenna", aldric, **{"class": "thief"})
    ose.settle(days=1, coins="100")
    edit(ose, "classes", overrule=True, **without_rows(ose, "classes"))
    assert (ose.sheet(aldric)["trade"], ose.sheet(wenna)["trade"]) == ("Fighter", "Thief")
    ose.settle(ose.newest(Expedition), coins="200")
    assert ose.sheet(wenna)["xp"] == 50
    assert_it_travels_whole(ose)


@pytest.mark.parametrize("route", ["enlist", "add_candidate", "edit_retainer", "add_employer"])
def test_no_new_field_can_take_the_name_of_another_box_on_its_form(ose, route):
    wenna = ose.retainer("Wenna", ose.employer())
    page = ose.page(route, *{"edit_retainer": [wenna], "add_candidate": [ose.town]}.get(route, []))
    names = {each["name"] for each in page.soup.select("#page-form [name]")}
    book = open_rulebook("ose")
    taken = {*book.sections["fields"].reserved, *book.book.fields}
    assert {name for name in names if unused_key(name, taken) == name} == set()


def test_a_pick_that_is_removed_is_given_back(blitz):
    knight = Captain(blitz)
    hob = knight.recruit("blade")
    blitz.send("shift", hob, by=1, reason="A good fight")
    knight.give("pick", hob, pick="fleet")
    edit(blitz, "picks", overrule=True, **in_row(blitz, "picks", "fleet", label=""))
    assert "Picks to make: 1" in blitz.page("retainer", hob)


def test_an_answer_of_your_own_to_late_pay(ose):
    edit(ose, "when_late_pay", label_3="Sulks", track_3="loyalty", by_3=-2)
    wenna = ose.retainer("Wenna", ose.employer(), wage="1", payday="week")
    ose.advance(8)
    ose.rule(wenna, "Sulks")
    assert (ose.loyalty(wenna), ose.rulings) == (5, [])
