import pytest

from retainers.models import Retainer
from tests.game import GP


def candidates(game, place):
    return game.page("hiring_in", place).soup.select(".cards article")


def test_twice_as_many_turn_up_in_a_large_town_and_each_stays_where_they_were_found(ose):
    city = ose.place("Highmarket", large=True)
    for place in (ose.town, city):
        ose.form("search", place, source="tavern").send(dice="3")
    assert [len(candidates(ose, place)) for place in (ose.town, city)] == [3, 6]
    card = candidates(ose, city)[0].text
    assert all(part in card for part in ("hidden", "HP", "AC", "STR", "“", "Asks", "share"))


def test_a_notice_costs_coin_and_its_price_is_marked_as_a_stand_in(ose):
    aldric = ose.employer()
    page = ose.page("search", ose.town, source="notice")
    assert "stand-in" in page
    page.form.send(payer=aldric)
    assert ose.purse(aldric) == -5 * GP


def test_a_candidate_can_be_edited_and_is_hidden_until_revealed(ose):
    wenna, player = ose.candidate(), ose.player()
    ose.send("edit_candidate", wenna, name="Wenna Coldwater", wage="3 gp", share="1")
    assert "Wenna" not in player.page("my_hiring")
    ose.press("Reveal all", on=ose.page("hiring"))
    assert "Asks 3 gp/day and 1 share" in player.page("my_hiring")
    ose.press("Hide", on=ose.page("hiring"))
    assert "Wenna" not in player.page("my_hiring")


def test_an_offer_shows_each_modifier_and_the_exact_odds(osreign):
    osreign.employer(cha=-2)
    preview = osreign.form("offer", osreign.candidate()).preview(stingy=True, share="0")
    assert "2d6 −2 (−1 CHA, −1 stingy terms)" in preview
    assert "Refuses 58% (7/12) Hesitant 33% (1/3) Accepts 8% (1/12) Eager 0% (0)" in preview
    assert "expects a share of at least ½" in preview


@pytest.mark.parametrize(
    ("system", "cha", "dice", "loyalty"),
    [
        ("ose", 13, "4 4", 8),
        ("ose", 13, "6 5", 9),
        ("osreign", 0, "4 5", 0),
        ("osreign", 0, "6 6", 1),
    ],
)
def test_one_who_accepts_serves_on_the_terms_offered_and_eagerness_adds_loyalty(
    play, system, cha, dice, loyalty
):
    game = play(system)
    aldric, wenna = game.employer(cha=cha), game.candidate()
    game.offer(wenna, dice, wage="3 gp", share="15%")
    assert game.service(wenna).employer == aldric
    assert game.loyalty(wenna) == loyalty
    assert "3 gp/day 15%" in game.page()


def test_the_server_rolls_when_no_dice_are_typed(ose):
    ose.offer(ose.candidate(), "")
    assert [1 <= face <= 6 for _, face, _ in ose.last_roll["dice"]] == [True, True]


@pytest.mark.parametrize(
    ("dice", "message"),
    [("7 1", "Die 1 is a d6: it can’t show 7."), ("9", "takes 2 faces"), ("six", "such as 3 4")],
)
def test_impossible_dice_are_refused_by_name_and_the_offer_is_kept(ose, dice, message):
    page = ose.refused(ose.form("offer", ose.candidate()), dice=dice, wage="9 gp")
    assert message in page.error("dice")
    assert page.form.values["wage"] == "9 gp"


def test_ill_will_counts_in_its_own_town_down_to_minus_two_until_it_is_mended(ose):
    ose.employer()
    elsewhere = ose.candidate("Far", ose.place("Highmarket"))
    for expected in (-1, -2, -2):
        assert ose.offer(ose.candidate(), "1 1") == "ill_will"
        ose.offer(ose.candidate(), "4 4")
        assert ose.last_roll["modifiers"] == [["ill will here", expected]]
    ose.offer(elsewhere, "4 4")
    assert ose.last_roll["modifiers"] == []
    for _ in range(3):
        ose.press("Mend", on=ose.page("hiring"))
    assert "Hiring here" not in ose.page("hiring")


def test_one_who_is_undecided_rolls_again_on_the_same_terms(ose):
    wenna = ose.candidate()
    assert [ose.offer(wenna, dice) for dice in ("3 4", "4 4", "5 5")] == [
        "reroll",
        "reroll",
        "accept",
    ]


def test_a_no_stands_unless_the_gm_overrules_it(ose):
    wenna = ose.candidate()
    assert ose.offer(wenna, "2 2") == "refuse"
    page = ose.refused(ose.form("offer", wenna), dice="5 5")
    assert "said no already" in page.error()
    page.form.send(overrule=True)
    assert ose.now(wenna).in_service


def test_a_hesitant_candidate_needs_an_offer_that_is_really_better(osreign):
    wenna = osreign.candidate()
    assert osreign.offer(wenna, "3 4") == "hesitant"
    for terms in ({}, {"wage": "3 gp", "share": "0"}, {"wage": "13 gp", "per": "week"}):
        assert "better terms" in osreign.refused(osreign.form("offer", wenna), **terms).error()
    assert osreign.offer(wenna, "5 5", wage="15 gp", per="week") == "accept"


def test_hesitating_twice_is_a_no_that_harms_no_reputation(osreign):
    wenna = osreign.candidate()
    osreign.offer(wenna, "3 4")
    osreign.offer(wenna, "3 4", share="1")
    assert osreign.now(wenna).stance == "refused"
    assert "Hiring here" not in osreign.page("hiring")


def test_refusals_cost_one_however_many_there_were(osreign):
    for _ in range(2):
        osreign.offer(osreign.candidate(), "1 2")
    assert "Hiring here: −1 refused here before" in osreign.page("hiring")


def test_capacity_and_level_are_enforced_and_can_be_overruled(ose):
    ose.retainer("First", ose.employer(cha=3))
    wenna = ose.candidate(level=2)
    page = ose.refused(ose.form("offer", wenna), dice="6 6")
    assert "level 2 won’t follow an employer of level 1" in page.error()
    assert "no free slot: 1 of 1" in page.error()
    page.form.send(overrule=True)
    assert "2 of 1 retainers" in ose.page()
    assert "Overruled by the GM" in ose.page("journal")


def test_the_party_hires_with_the_charisma_of_the_one_who_leads(ose):
    ose.employer()
    mirel, wenna = ose.employer("Mirel", cha=18), ose.candidate()
    assert ose.offer(wenna, "3 4", employer=ose.party, leader=mirel) == "accept"
    assert (ose.service(wenna).employer, ose.loyalty(wenna)) == (ose.party, 10)


def test_the_gm_can_hire_without_a_roll_but_not_twice(ose):
    form = ose.form("offer", ose.candidate())
    form.send(no_roll="1")
    assert "no longer a candidate" in ose.refused(form, key="another")


def test_the_limit_on_records_is_named(ose, monkeypatch):
    monkeypatch.setattr("rules.limits.RETAINERS", 2)
    page = ose.refused(ose.form("search", ose.town, source="tavern"), dice="3")
    assert "at most 2 retainer records" in page.error()
    assert not Retainer.objects.exists()


def test_two_places_cannot_share_a_name(ose):
    assert "already" in ose.refused(ose.form("add_place"), name=" greyford ").error("name")


def test_a_preview_that_arrives_after_the_hire_says_nothing(ose):
    form = ose.form("offer", ose.candidate())
    form.send(dice="6 6")
    assert form.post(preview="1").status == 204


def test_unless_told_otherwise_the_party_is_led_by_someone_with_a_free_slot(ose):
    ose.retainer("First", ose.employer(cha=3))
    mirel = ose.employer("Mirel")
    assert ose.service(ose.retainer("Wenna", ose.party)).leader == mirel
