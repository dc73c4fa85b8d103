"""Odds, buttons and reopened forms agree with what then happens."""

import pytest

from retainers.models import Retainer
from tests.game import GP
from tests.travel import assert_it_travels_whole
from tests.visitor import words


def test_the_rosters_odds_are_certain_after_two_passes_until_the_day_ends(ose):
    ose.send("hire_troop", troop="Archer", heads=6, employer=ose.employer())
    archers = ose.newest(Retainer)
    ose.send("casualties", archers, heads=1)
    for odds in ("72%", "100%"):
        ose.check(archers, "1 1", "morale")
        assert f"Morale {odds}" in words(ose.page().row("Archer"))
    ose.advance(1)
    assert "Morale 72%" in words(ose.page().row("Archer"))


def test_reveal_all_in_a_search_leaves_the_others_hidden(ose):
    wenna, pell = ose.candidate("Wenna"), ose.candidate("Pell")
    ose.press("Reveal all shown here", on=ose.page("hiring", q="wenna"))
    assert (ose.now(wenna).revealed, ose.now(pell).revealed) == (True, False)


def test_reveal_all_leaves_those_on_other_pages_and_later_arrivals(ose):
    first, *_ = [ose.candidate(f"Hand {n}") for n in range(13)]
    page = ose.page("hiring")
    late = ose.candidate("Late")
    ose.press("Reveal all shown here", on=page)
    assert set(Retainer.of(ose.campaign).filter(revealed=False)) == {first, late}


def test_the_menu_of_an_old_debt_acts_on_that_debt(ose):
    wenna = ose.retainer("Wenna", ose.employer(), wage="2")
    old = ose.service(wenna)
    ose.advance(3)
    ose.send("transfer", wenna, employer=ose.employer("Mirel"))
    ose.advance(1)
    menu = ose.open(ose.page().soup.select_one("tr.former a[data-dialog]")["href"])
    assert "Aldric owes 6 gp" in menu
    ose.open(menu.soup.find("a", string="Forgive…")["href"]).form.send()
    assert (ose.now(old).owed, ose.service(wenna).owed) == (0, 2 * GP)


def test_roll_again_opens_with_all_that_was_sent(ose):
    ose.employer()
    mirel, wenna = ose.employer("Mirel"), ose.candidate()
    form = ose.form("offer", wenna)
    form.send(
        **{"employer": ose.party, "leader": mirel, "wage": "3 gp", "upkeep": "2 sp"},
        **{"payday": "none", "autopay": True, "from_cut": True},
        **{"generosity": "1", "modifier": "-2", "dice": "4 4"},
    )
    again = ose.form("offer", wenna).values
    for name in form.values.keys() - {"key", "seen", "dice", "csrfmiddlewaretoken"}:
        assert again[name] == (["on"] if form.values[name] == "on" else str(form.values[name]))
    assert again["dice"] == ""
    copy = assert_it_travels_whole(ose)
    reopened = copy.page("offer", copy.newest(Retainer)).soup
    assert words(reopened.select_one("[name=leader] [selected]")) == "Mirel"


def test_a_sweetened_offer_keeps_its_ticks_and_outlives_its_employer(osreign):
    aldric, mirel = osreign.employer(), osreign.employer("Mirel")
    wenna = osreign.candidate()
    assert osreign.offer(wenna, "3 3", employer=aldric, good_name=True) == "hesitant"
    osreign.send("succession", aldric)
    assert osreign.offer(wenna, "4 4", wage="3") == "accept"
    assert osreign.service(wenna).employer == mirel


def test_a_typed_skill_is_the_one_improved(ix):
    guide = ix.retainer("Guide", ix.employer())
    ix.send("edit_retainer", guide, marks=2, skills="Riding 2")
    form = ix.form("move", guide, move="skill")
    assert "one skill" in ix.refused(form, text="Lore, Cooking").error("text")
    form.send(text="Cooking")
    assert (ix.sheet(guide)["skills"], ix.sheet(guide)["marks"]) == ("Riding 2, Cooking 1", 0)


@pytest.mark.parametrize("typed", ["9 successes", "5 failures", "4 successes, 1 boon", "5 banes"])
def test_a_result_that_the_pool_cannot_show_takes_an_overrule(ix, typed):
    guide = ix.retainer("Guide", ix.employer())
    form = ix.form("check", guide, check="flexibility")
    page = ix.refused(form, **{f"dice_{guide.id.hex}": typed})
    assert "2 Ability + 2 Trial, with the stand-in faces, can’t come to" in page.error()
    page.form.send(overrule=True)
    assert any(line.startswith("Overruled") for line in ix.last_act.story)


def test_hit_points_take_a_sum(ose):
    wenna = ose.retainer("Wenna", ose.employer(), hp_max=12)
    for typed, hp in (("-3-2", 7), ("-2 x 3", 1), ("+2+1", 4), ("2+3", 5)):
        ose.send("hit_points", wenna, hp=typed)
        assert ose.now(wenna).hp == hp


@pytest.mark.parametrize("heads", [1, 6])
def test_two_passes_need_no_casualty_and_a_new_fight_starts_them_afresh(ose, heads):
    ose.send("hire_troop", troop="Archer", heads=heads, employer=ose.employer())
    archers = ose.newest(Retainer)
    for odds in ("72%", "100%"):
        ose.check(archers, "1 1", "morale")
        assert f"Morale {odds}" in words(ose.page().row("Archer"))
    form = ose.form("check", archers, check="morale")
    assert "Passed 2 times in this fight" in form.preview()
    assert "72%" in form.preview(new_fight=True)
    assert ose.check(archers, "6 6", "morale") == "hold"
    assert ose.check(archers, "1 1", "morale", new_fight=True) == "hold"
    assert "Morale 72%" in words(ose.page().row("Archer"))
    assert ose.check(archers, "6 6", "morale") == "break"
    assert_it_travels_whole(ose)


def test_a_check_before_the_first_death_counts_in_the_same_fight(ose):
    ose.send("hire_troop", troop="Archer", heads=6, employer=ose.employer())
    archers = ose.newest(Retainer)
    ose.check(archers, "1 1", "morale")
    ose.send("casualties", archers, heads=1)
    assert "have had their first death" in ose.page("rulings")
    ose.check(archers, "1 1", "morale")
    assert "Morale 100%" in words(ose.page().row("Archer"))


def test_advance_leaves_owing_what_is_owed_to_those_who_have_gone_too(ose):
    aldric, mirel = ose.employer(), ose.employer("Mirel")
    ose.retainer("Wenna", aldric, wage="1 gp", payday="none")
    gone = [ose.retainer("Pell", each, wage="2 gp", payday="none") for each in (aldric, mirel)]
    ose.advance(5)
    for each in gone:
        ose.send("dismiss", each)
    preview = ose.form("advance").preview(days=2, paying="all")
    assert words(preview.row("Aldric")) == "Aldric 2 gp 0 gp 7 gp 10 gp"
    assert words(preview.row("Mirel")) == "Mirel 0 gp 0 gp 0 gp 10 gp"


def test_a_dismissal_says_which_day_its_sum_is_for(ose):
    pell = ose.retainer("Pell", ose.employer(), wage="2 gp", payday="none")
    ose.advance(5)
    page = ose.page("dismiss", pell)
    assert "up to the day that you give stays on the books. Up to today, that is 10 gp." in page
    assert "Owed: 10 gp before, 6 gp after." in page.form.preview(day=3)
