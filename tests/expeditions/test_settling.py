import pytest

from campaigns.models import Roll
from retainers.models import Employer, Expedition
from tests.game import GP, cells, state
from tests.visitor import words

FIGHTER = {"class": "fighter"}


def party_of(game, size, **sheet):
    return [game.employer(f"PC {n}", level=5, xp=0, **sheet) for n in range(size)]


def gained(game, *people):
    return [game.sheet(each)["xp"] - each.sheet["xp"] for each in people]


def checks(game):
    return sorted(roll.title.split(" · ")[0] for roll in Roll.of(game.campaign))


def test_the_preview_shows_each_persons_outcome_and_writes_nothing(ose):
    aldric = ose.employer(level=3)
    wenna = ose.retainer("Wenna", aldric, wage="2 gp", upkeep="5 sp", xp=1_900, **FIGHTER)
    form = ose.form("settle_afterwards")
    with ose.writing_nothing():
        preview = form.preview(days=4, coins="300 gp", other_xp="100", **cells("bonus", "5", wenna))
    assert words(preview.row("Wenna")) == "Wenna level 2 8 gp 2 gp 10 gp ½ 100 gp 5 gp 100 72%"
    assert "400 XP: 200 to each character, 100 to each retainer, and 100 lost." in preview


def test_confirming_is_one_act_and_one_undo(ose):
    aldric = ose.employer(level=3)
    wenna, edda = (ose.retainer(name, aldric, wage="2 gp", **FIGHTER) for name in ("Wenna", "Edda"))
    before, revision = state(ose.campaign), ose.now(ose.campaign).revision
    recap = ose.settle(
        name="The barrow",
        days=10,
        coins="9,000",
        **cells("died", 3, edda),
        **cells("dice", "6 6", wenna),
    )
    assert "Edda died on day 3 6 gp" in recap
    assert (ose.today, ose.owed(wenna), ose.owed(edda)) == (10, 0, 6 * GP)
    assert ose.rulings == [("Wenna", "loyalty")]
    assert ose.now(ose.campaign).revision == revision + 1
    ose.undo()
    assert state(ose.campaign) == before


def test_the_players_recap_has_no_checks(ose):
    aldric = ose.employer()
    wenna, player = ose.retainer("Wenna", aldric, **FIGHTER), ose.player(aldric)
    assert "Fails" in ose.settle(coins="90", **cells("dice", "6 6", wenna))
    theirs = player.page("expedition", ose.newest(Expedition))
    assert "30 gp" in words(theirs.row("Wenna"))
    assert not {"Fails", "Check", "ruling", "Amend"} & set(theirs.text.split())


def test_only_those_who_went_take_shares_xp_and_checks_but_all_earn_wages(ose):
    characters = party_of(ose, 2)
    hired = [ose.retainer(f"R{n}", characters[n % 2], wage="1 gp", **FIGHTER) for n in range(8)]
    ose.send("set_out", going=[*characters, *hired[:5]])
    assert ose.open(ose.url("end_expedition")).response.url == ose.url(
        "settle", ose.newest(Expedition)
    )
    ose.settle(ose.newest(Expedition), days=3, coins="900", pay=False)
    assert [ose.took(each) for each in hired] == [100 * GP] * 5 + [0] * 3
    assert gained(ose, *hired) == [64] * 5 + [0] * 3
    assert checks(ose) == ["R0", "R1", "R2", "R3", "R4"]
    assert [ose.owed(each) for each in hired] == [3 * GP] * 8


def test_a_split_partys_days_count_once(ose):
    characters = party_of(ose, 2)
    wenna = ose.retainer("Wenna", characters[0], wage="1 gp")
    ose.advance(10)
    for character in characters:
        ose.send("set_out", going=[character])
    for expedition in Expedition.of(ose.campaign):
        ose.settle(expedition, days=5, pay=False)
    assert (ose.today, ose.owed(wenna)) == (15, 15 * GP)


def test_one_click_checks_those_on_one_expedition(ose):
    aldric = ose.employer()
    wenna, _ = (ose.retainer(name, aldric) for name in ("Wenna", "Home"))
    ose.send("set_out", going=[aldric, wenna])
    page = ose.page()
    page.button("Loyalty", page.soup.select_one("#out")).send()
    assert checks(ose) == ["Wenna"]
    assert "another expedition" in ose.refused(ose.form("set_out"), going=[wenna]).error()


def test_in_ose_half_a_retainers_xp_is_lost(ose):
    characters = party_of(ose, 5)
    wenna = ose.retainer("Wenna", characters[0], **FIGHTER)
    assert "500 lost" in ose.settle(other_xp="6,000")
    assert gained(ose, *characters, wenna) == [1_000] * 5 + [500]


@pytest.mark.parametrize(
    ("system", "method", "awards"),
    [
        ("ose", "", [166, 83]),
        ("ose", "weighted", [200, 100]),
        ("osreign", "", [200, 100]),
        ("osreign", "per_head", [166, 83]),
    ],
)
def test_both_ways_of_dividing_xp(play, system, method, awards):
    game = play(system)
    game.form("edit_rules", section="shares").send(**{"method": method} if method else {})
    first, *_ = party_of(game, 4)
    ann, _ = (game.retainer(name, first, **FIGHTER) for name in ("Ann", "Bo"))
    game.settle(other_xp=1_000)
    assert gained(game, first, ann) == awards


def test_with_xp_growth_off_retainers_take_none(osreign):
    osreign.send("settings", switch_xp_growth=False)
    (aldric,) = party_of(osreign, 1)
    wenna = osreign.retainer("Wenna", aldric, **FIGHTER)
    osreign.settle(other_xp=900)
    assert gained(osreign, aldric, wenna) == [900, 0]


def test_a_porter_with_no_share_still_earns_xp_and_a_mule_or_torchbearer_neither(ose):
    characters = party_of(ose, 3)
    porter = ose.retainer("Porter", characters[0], share="0")
    extras = [ose.retainer(kind, ose.party, kind=kind) for kind in ("animal", "hireling")]
    ose.settle(coins="300 gp", other_xp=100)
    assert [ose.purse(each) for each in characters] == [100 * GP] * 3
    assert gained(ose, *characters, porter, *extras) == [100, 100, 100, 50, 0, 0]
    assert [ose.took(each) for each in (porter, *extras)] == [0, 0, 0]
    assert checks(ose) == ["Porter", "hireling"]


def test_treasure_held_back_still_earns_xp(ose):
    (aldric,) = party_of(ose, 1)
    ose.settle(coins="765", held_back="565")
    assert (ose.purse(aldric), ose.purse(ose.party), *gained(ose, aldric)) == (
        200 * GP,
        565 * GP,
        765,
    )


@pytest.mark.parametrize(("kin", "each", "theirs"), [(False, 225, 0), (True, 200, 100)])
def test_the_dead_take_no_xp_and_no_share_unless_the_kin_are_paid(ose, kin, each, theirs):
    characters = party_of(ose, 4)
    edda = ose.retainer("Edda", characters[0], **FIGHTER)
    ose.settle(days=2, coins="900", kin=[edda] if kin else [], **cells("died", 1, edda))
    assert (ose.purse(characters[0]), ose.took(edda)) == (each * GP, theirs * GP)
    assert (gained(ose, characters[0], edda), checks(ose)) == ([225, 0], [])


def test_one_marked_dead_during_play_is_listed_as_dead_and_can_be_redated(ose):
    edda = ose.retainer("Edda", ose.employer(), wage="2 gp")
    ose.send("set_out")
    ose.send("mark_dead", edda)
    expedition = ose.newest(Expedition)
    assert ose.form("settle", expedition).values[f"died_{edda.id.hex}"] == "0"
    ose.settle(expedition, days=9, **cells("died", 4, edda))
    assert ose.owed(edda) == 8 * GP


def test_a_characters_death_puts_their_retinue_before_the_gm(ose):
    aldric, mirel = party_of(ose, 2)
    wenna = ose.retainer("Wenna", aldric, share="0", **FIGHTER)
    ose.settle(days=2, coins="100", checks=False, **cells("died", 1, aldric))
    assert (ose.purse(aldric), ose.purse(mirel)) == (0, 100 * GP)
    assert ose.rulings == [("Wenna", "masterless")]
    ose.rule(wenna, "Released")
    assert not ose.now(wenna).in_service


def test_a_valuable_is_sold_or_counts_against_the_share_of_whoever_keeps_it(ose):
    aldric, mirel = party_of(ose, 2)
    valuables = {"valuable": ["Crown", "Ruby", ""], "worth": ["400 gp", "100", ""]}
    recap = ose.settle(coins="100", taker=[aldric.id.hex, "", ""], **valuables)
    assert "Crown (400 gp, kept by PC 0); Ruby (100 gp, sold)" in recap
    assert "400 gp in kind, paying in 100 gp" in recap
    assert (ose.purse(aldric), ose.purse(mirel), *gained(ose, mirel)) == (-100 * GP, 300 * GP, 300)


def test_a_fee_for_the_adventure_is_earned_once(ose):
    wenna = ose.retainer("Wenna", ose.employer(), wage="25 gp", per="adventure", **FIGHTER)
    ose.settle(days=3, pay=False, checks=False)
    ose.settle(ose.newest(Expedition), coins="10")
    assert ose.owed(wenna) == 25 * GP
    ose.advance(1)
    assert ose.rulings == [("Wenna", "late_pay")]


def test_an_amendment_posts_the_differences_and_the_rolls_stand(ose):
    (aldric,) = party_of(ose, 1)
    ann, bo = (ose.retainer(name, aldric, xp=1_800, hp_max=5, **FIGHTER) for name in ("Ann", "Bo"))
    typed = cells("dice", "1 1", ann) | cells("hit", "6", ann) | cells("bonus", "10", ann)
    ose.settle(days=2, coins="900", went=[aldric, ann], **typed)
    expedition, first_roll = ose.newest(Expedition), ose.newest(Roll)
    assert (ose.took(ann), ose.sheet(ann)["level"], ose.sheet(ann)["hp_max"]) == (300 * GP, 2, 11)
    ose.advance(7)

    ose.settle(expedition, went=[aldric, ann, bo], **cells("bonus", "4", ann))
    assert (ose.purse(aldric), ose.took(ann), ose.took(bo)) == (446 * GP, 225 * GP, 225 * GP)
    assert (gained(ose, ann, bo), ose.sheet(ann)["level"], ose.sheet(ann)["hp_max"]) == (
        [150, 150],
        1,
        5,
    )

    assert "amended" in ose.settle(expedition, coins="1,800")
    assert (ose.took(ann), ose.sheet(ann)["level"], ose.sheet(ann)["hp_max"]) == (450 * GP, 2, 11)
    assert (ose.today, checks(ose), ose.loyalty(ann)) == (9, ["Ann", "Bo"], 8)
    assert ose.now(first_roll).working == first_roll.working


def test_amending_nothing_is_no_act_and_someone_can_be_taken_off(ose):
    aldric, mirel = party_of(ose, 2)
    ose.retainer("Wenna", aldric, share="0", kind="hireling")
    ose.settle(coins="100")
    with ose.writing_nothing():
        ose.settle(ose.newest(Expedition))
    recap = ose.settle(ose.newest(Expedition), went=[aldric])
    assert "PC 1" not in words(recap.soup.select_one(".outcome"))
    assert "PC 1: stayed at home after all; treasure 0 gp, not 50 gp; XP 0, not 50." in recap
    assert (ose.purse(aldric), ose.purse(mirel), *gained(ose, aldric, mirel)) == (
        100 * GP,
        0,
        100,
        0,
    )


def test_an_amendment_goes_to_the_engagement_that_went_even_after_a_transfer(ose):
    aldric, mirel = party_of(ose, 2)
    wenna = ose.retainer("Wenna", aldric, wage="1 gp", **FIGHTER)
    ose.settle(days=1, checks=False)
    ose.send("transfer", wenna, employer=mirel)
    ose.settle(ose.newest(Expedition), days=3, **cells("bonus", "7", wenna))
    assert (ose.purse(aldric), ose.purse(mirel), ose.owed(wenna)) == (-8 * GP, 0, 2 * GP)


def test_what_is_impossible_is_refused_by_name(ose):
    aldric = ose.employer()
    wenna = ose.retainer("Wenna", aldric, xp=1_999, **FIGHTER)
    crown = {"valuable": ["Crown"], "worth": ["900"], "taker": [wenna.id.hex]}
    for typed, field, message in (
        ({"went": []}, None, "Tick who went"),
        ({"days": 36_501}, "days", "The most is 36500"),
        ({"began": 1}, "began", "hasn’t come yet"),
        ({"coins": "1", "held_back": "2"}, "held_back", "More is held back"),
        ({"other_xp": "-5"}, "other_xp", "whole number from 0"),
        (cells("died", 9, wenna), f"died_{wenna.id.hex}", "from day 0 to day 1"),
        (cells("dice", "7 1", wenna), f"dice_{wenna.id.hex}", "can’t show 7"),
        (
            {"other_xp": 9} | cells("hit", "9", wenna),
            f"hit_{wenna.id.hex}",
            "a d8: it can’t show 9",
        ),
        (crown, None, "more than their share of 300 gp"),
        (crown | {"worth": ["lots"]}, "worth", "Use digits"),
        (crown | {"went": [aldric]}, None, "Crown goes to someone who takes no share"),
    ):
        form = ose.form("settle_afterwards")
        form.preview(**typed)
        assert message in ose.refused(form).error(field)


def test_a_second_tab_cannot_settle_the_same_expedition_again(ose):
    aldric = ose.employer()
    ose.send("set_out")
    forms = [ose.form("settle", ose.newest(Expedition)) for _ in range(2)]
    for form in forms:
        form.preview(coins="100")
    forms[0].send()
    forms[1].post()
    assert ose.purse(aldric) == 100 * GP


def test_an_amendment_previews_its_differences_and_questions_a_lost_bonus(ose):
    (aldric,) = party_of(ose, 1)
    wenna = ose.retainer("Wenna", aldric, **FIGHTER)
    ose.settle(coins="300", checks=False, **cells("bonus", "5", wenna))
    form = ose.form("settle", ose.newest(Expedition))
    preview = form.preview(coins="150", **cells("bonus", "", wenna))
    assert "Wenna: treasure 50 gp, not 100 gp; bonus 0 gp, not 5 gp; XP 37, not 75." in preview
    form.send()
    ose.rule(wenna, "Loyalty −1")
    assert ose.loyalty(wenna) == 7


def test_an_amendment_reaches_the_character_that_a_retainer_has_become(ose):
    aldric, _ = party_of(ose, 2)
    wenna = ose.retainer("Wenna", aldric, **FIGHTER)
    ose.settle(coins="600", checks=False)
    ose.send("succession", aldric, **cells("lot", "step up", wenna))
    heir = ose.newest(Employer)
    ose.settle(ose.newest(Expedition), coins="1,200")
    assert (ose.purse(heir), ose.sheet(heir)["xp"]) == (120 * GP, 200)
    assert "Share" in ose.page("ledger", person=aldric)


def test_striking_out_a_death_brings_them_back_with_their_wages_and_share(ose):
    aldric, mirel = party_of(ose, 2)
    wenna = ose.retainer("Wenna", aldric, wage="1 gp", payday="none", **FIGHTER)
    ose.settle(days=6, coins="250", **cells("died", 2, wenna, mirel))
    ose.settle(ose.newest(Expedition), **cells("died", "", wenna, mirel))
    assert (ose.now(wenna).in_service, ose.owed(wenna), ose.took(wenna)) == (True, 6 * GP, 50 * GP)
    assert (ose.now(mirel).fate, ose.purse(mirel)) == ("", 100 * GP)


def test_a_forgotten_retainer_is_listed_under_their_own_employer(ose):
    first, second = party_of(ose, 2)
    wenna = ose.retainer("Wenna", first)
    ose.settle(went=[first, second])
    recap = ose.settle(ose.newest(Expedition), went=[first, second, wenna])
    assert [words(name) for name in recap.soup.select("tbody th")] == ["PC 0", "Wenna", "PC 1"]


def test_the_preview_says_who_cannot_be_paid(ose):
    ose.send("settings", tracks_purses=True)
    ose.retainer("Wenna", ose.employer(), wage="5 gp")
    assert "won’t stretch to all that is owed to Wenna" in ose.form("settle_afterwards").preview(
        coins="3"
    )


def test_nobody_is_listed_under_another_than_their_own_employer(ose):
    aldric, mirel = ose.employer(), ose.employer("Mirel")
    went = [aldric, ose.retainer("Wenna", mirel), ose.retainer("Tam", ose.party)]
    form = ose.form("settle_afterwards")
    preview = form.preview(went=went, coins="100")
    recap = ose.open(form.send().response.url)
    for page in (preview, recap):
        listed = [words(each) for each in page.soup.select(".outcome tbody th")]
        assert listed == ["Aldric", "Mirel’s retinue", "Wenna", "The party’s retinue", "Tam"]
