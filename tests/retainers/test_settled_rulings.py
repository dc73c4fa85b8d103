"""Rulings that other acts settle: new terms, absence, casualties and departure."""

import pytest

from tests.retainers.test_rulings import asking_a_raise


@pytest.mark.parametrize(
    ("typed", "still_open"),
    [({"wage": "12"}, False), ({"wage": "9"}, True), ({"wage": "9", "per": "week"}, False)],
)
def test_a_demand_closes_when_new_terms_meet_it_or_change_its_period(ix, typed, still_open):
    ix.send("terms", asking_a_raise(ix), **typed)
    assert bool(ix.rulings) == still_open


@pytest.mark.parametrize(("wage", "outcome"), [("11", "resignation"), ("13", "grudging")])
def test_better_terms_end_a_grudge(play, wage, outcome):
    acks = play("acks")
    wenna = acks.retainer("Wenna", acks.employer(), wage="12")
    acks.check(wenna, "3 3")
    acks.send("terms", wenna, wage=wage)
    assert acks.check(wenna, "3 3") == outcome


def test_a_group_that_is_out_of_the_fight_needs_no_check(ose):
    band = ose.retainer("Band", ose.party, kind="mercenary", heads=6)
    ose.send("casualties", band, heads=1)
    ose.post("stay_behind", band)
    assert ose.rulings == []


def test_counting_a_groups_dead_settles_the_one_at_no_hit_points(ose):
    band = ose.retainer("Band", ose.party, kind="mercenary", heads=6, hp_max=4)
    ose.send("hit_points", band, hp="0")
    assert "Band" in ose.page("check_everyone", check="morale")
    ose.send("casualties", band, heads=2)
    assert (ose.now(band).hp, ose.rulings) == (4, [("Band", "")])
    assert "Mark all 4 dead" in ose.page("mark_dead", band)


def test_wergild_for_earlier_deaths_outlasts_the_group(osreign):
    osreign.send("settings", switch_wergild=True)
    band = osreign.retainer("Band", osreign.employer(), kind="mercenary", heads=6)
    osreign.send("casualties", band, heads=2)
    osreign.send("casualties", band, heads=4)
    sums = osreign.page("rulings").soup.select("input.sum")
    assert sorted(each["value"] for each in sums) == ["100 gp", "200 gp"]
