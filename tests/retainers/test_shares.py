import pytest

from tests.game import GP


def party_of(game, size):
    return [
        game.employer(f"PC {n}", cha=18 if game.campaign.system_key == "ose" else 5)
        for n in range(size)
    ]


def test_five_full_shares_and_a_half_with_the_working_shown_first(ose):
    characters = party_of(ose, 5)
    tam = ose.retainer("Tam", characters[0])
    form = ose.form("shares")
    with ose.writing_nothing():
        preview = form.preview(hoard="2,750 gp")
    assert "2,750 gp ÷ 5½ shares = 500 gp a full share, with nothing left over." in preview
    form.send()
    assert [ose.purse(each) for each in characters] == [500 * GP] * 5
    assert ose.took(tam) == 250 * GP


def test_nothing_is_handed_out_until_that_very_working_has_been_shown(ose):
    aldric, form = ose.employer(), ose.form("shares")
    form.preview(hoard="10 gp")
    page = ose.refused(form, hoard="90 gp")
    assert "90 gp ÷ 1 share" in page
    page.form.send()
    assert ose.purse(aldric) == 90 * GP


@pytest.mark.parametrize(
    ("size", "hoards", "held_back", "each", "fund"),
    [
        (5, ["6 cp"], "", 1, 1),
        (3, ["100 gp"] * 3, "", 9_999, 3),
        (4, ["765 gp"], "565", 50 * GP, 565 * GP),
    ],
)
def test_what_is_held_back_or_left_over_goes_to_the_fund(ose, size, hoards, held_back, each, fund):
    characters = party_of(ose, size)
    for hoard in hoards:
        ose.split(hoard, held_back=held_back)
    assert [ose.purse(pc) for pc in (*characters, ose.party)] == [each] * size + [fund]


def test_one_full_share_and_three_halves(ose):
    aldric = ose.employer()
    halves = [ose.retainer(name, aldric) for name in ("Ann", "Bo", "Cy")]
    ose.split("4 gp")
    assert [ose.purse(aldric), *(ose.took(each) for each in halves)] == [160, 80, 80, 80]


@pytest.mark.parametrize(("from_cut", "pc", "henchman"), [(False, 2_000, 300), (True, 1_820, 390)])
def test_fifteen_percent_from_the_pot_or_from_the_cut(ose, from_cut, pc, henchman):
    characters = party_of(ose, 4)
    hired = [ose.retainer("H", each, share="15%", from_cut=from_cut) for each in characters * 2]
    ose.split("10,400 gp")
    assert {ose.purse(each) for each in characters} == {pc * GP}
    assert {ose.took(each) for each in hired} == {henchman * GP}


def test_an_impossible_split_is_refused_with_the_reason(ose):
    (aldric,) = party_of(ose, 1)
    hired = [ose.retainer("H", aldric, share="15%", from_cut=True) for _ in range(7)]
    for typed, reason in (
        ({}, "come to 105%"),
        ({"taking": []}, "Nobody is taking part"),
        ({"taking": [aldric], f"share_{aldric.id.hex}": "0"}, "Every share of the pot is 0"),
        ({"held_back": "101"}, "More is held back"),
        ({f"share_{ose.service(hired[0]).id.hex}": "x"}, "not a share"),
    ):
        assert reason in ose.refused(ose.form("shares"), hoard="100", **typed)


@pytest.mark.parametrize(("pay_the_kin", "each", "kin"), [(False, 225, 0), (True, 200, 100)])
def test_the_dead_take_no_share_unless_their_kin_are_paid(ose, pay_the_kin, each, kin):
    characters = party_of(ose, 4)
    edda = ose.retainer("Edda", characters[0])
    ose.send("mark_dead", edda)
    ose.split("900 gp", **{"taking": [*characters, ose.service(edda)]} if pay_the_kin else {})
    assert (ose.purse(characters[0]), ose.took(edda)) == (each * GP, kin * GP)


def test_less_than_the_agreed_share_comes_up_for_a_ruling(osreign):
    wenna = osreign.retainer("Wenna", osreign.employer())
    osreign.split("100 gp", **{f"share_{osreign.service(wenna).id.hex}": "1/4"})
    assert osreign.rulings == [("Wenna", "short_share")]


def test_a_preview_stands_only_for_what_was_typed_and_what_was_so(ose):
    wenna = ose.retainer("Wenna", ose.employer(), share="1")
    form = ose.form("shares")
    form.preview(hoard="100")
    assert "not handed out yet" in ose.refused(form, hoard="200").error()
    form.preview(hoard="100")
    ose.send("notes", wenna, notes="An act that has no bearing on it")
    form.send()
    assert ose.took(wenna) == 50 * GP


def test_one_who_leaves_after_the_preview_is_dropped_from_a_new_one(ose):
    wenna = ose.retainer("Wenna", ose.employer(), share="1")
    form = ose.form("shares")
    form.preview(hoard="100")
    ose.send("dismiss", wenna)
    page = ose.refused(form)
    assert page.error().startswith("The campaign has changed meanwhile.")
    assert "100 gp ÷ 1 share = 100 gp" in page
