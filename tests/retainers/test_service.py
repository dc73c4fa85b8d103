import pytest

from tests.game import GP
from tests.visitor import words


def test_a_name_and_an_employer_are_enough(ose):
    aldric = ose.employer(cha=13)
    assert ose.post("enlist", name="Wenna", employer=aldric.id).status == 303
    assert "Fighter 1 · CHA 13 · 1 of 5 retainers" in ose.page()
    assert "AC 9 · THAC0 20 · d4" in words(ose.page().row("Wenna"))


def test_a_mule_and_the_partys_torchbearer_take_no_slot_or_share_and_the_fund_pays(ose):
    aldric = ose.employer()
    ose.retainer("Mule", aldric, kind="animal")
    ose.retainer("Tam", ose.party, kind="hireling", wage="1 gp")
    ose.advance(2, paying="all")
    assert "0 of 4 retainers" in ose.page()
    assert not {"Mule", "Tam"} & set(ose.page("shares").text.split())
    assert (ose.purse(ose.party), ose.purse(aldric)) == (-2 * GP, 0)


def test_the_party_can_pay_its_bills_evenly(ose):
    characters = [ose.employer(name) for name in ("Ann", "Bo", "Cy")]
    ose.retainer("Tam", ose.party, kind="hireling", wage="1 gp")
    ose.send("edit_employer", ose.party, pays_evenly=True)
    ose.advance(1, paying="all")
    assert [ose.purse(each) for each in (*characters, ose.party)] == [-34, -33, -33, 0]


@pytest.mark.parametrize(
    ("field", "typed", "message"),
    [
        ("name", "", "can’t be left empty"),
        ("name", "x" * 121, "limit is 120"),
        ("gm_notes", "x" * 20_001, "limit is 20000"),
        ("wage", "five", "Use digits"),
        ("share", "lots", "not a share"),
        ("level", "99", "The most is 36"),
        ("day", "3", "hasn’t come yet"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_input_gets_a_message_by_its_field_and_keeps_what_was_typed(ose, field, typed, message):
    page = ose.refused(ose.form("enlist").fill(name="Wenna", gear="Rope"), **{field: typed})
    assert message in page.error(field)
    assert (page.form.values[field], page.form.values["gear"]) == (typed, "Rope")
    assert not page.soup.select(f"details:not([open]) [name={field}]")


@pytest.mark.parametrize(("typed", "hp"), [("5", 5), ("-3", 3), ("−9", 0), ("+9", 8)])
def test_hit_points_take_a_number_or_a_change(ose, typed, hp):
    wenna = ose.retainer("Wenna", ose.party, hp_max=8)
    ose.send("hit_points", wenna, hp="6")
    ose.send("hit_points", wenna, hp=typed)
    assert ose.now(wenna).hp == hp


def test_more_than_full_hit_points_needs_overruling(ose):
    wenna = ose.retainer("Wenna", ose.party)
    ose.refused(ose.form("hit_points", wenna), hp="99").form.send(overrule=True)
    assert ose.now(wenna).hp == 99


def test_no_hit_points_asks_whether_they_are_dead_until_they_are_healed(ose):
    wenna = ose.retainer("Wenna", ose.party)
    for typed, rulings in (("0", [("Wenna", "down")]), ("1", []), ("0", [("Wenna", "down")])):
        ose.send("hit_points", wenna, hp=typed)
        assert ose.rulings == rulings
    ose.rule(wenna, "Dead")
    assert "died on day 0" in ose.page("former")


def test_the_sheet_has_saves_gear_terms_notes_and_pay(ose):
    typed = {
        "class": "cleric",
        "gear": "Mace",
        "notes": "Hums",
        "gm_notes": "A spy",
        "wage": "3 gp",
    }
    osk = ose.retainer("Osk", ose.employer(), **typed)
    ose.advance(2)
    ose.send("pay", ose.service(osk), amount="1 gp")
    page = ose.page("retainer", osk)
    for part in ("Cleric 1", "Death 11 Wands 12", "Mace", "Hums", "A spy", "3 gp/day and ½ share"):
        assert part in page
    assert "Earned 6 gp Paid 1 gp Owed 5 gp" in page


def test_a_debt_stays_with_the_old_employer_after_a_transfer(ose):
    aldric, mirel = ose.employer(), ose.employer("Mirel")
    wenna = ose.retainer("Wenna", aldric, wage="2 gp")
    ose.send("hit_points", wenna, hp="1")
    ose.advance(3)
    ose.send("transfer", wenna, employer=mirel)
    ose.advance(1)
    ose.press("Pay all 8 gp")
    assert (ose.purse(aldric), ose.purse(mirel), ose.now(wenna).hp) == (-6 * GP, -2 * GP, 1)


def test_one_who_is_rehired_keeps_their_loyalty_and_earns_nothing_for_the_gap(ose):
    wenna = ose.retainer("Wenna", ose.employer(), wage="2 gp", score_loyalty=11)
    ose.advance(1)
    ose.send("dismiss", wenna, note="Snores")
    ose.advance(10)
    assert "was dismissed on day 1: Snores" in ose.page("former")
    ose.send("rehire", wenna)
    ose.advance(1)
    assert (ose.owed(wenna), ose.loyalty(wenna)) == (4 * GP, 11)


def test_a_transfer_a_return_and_a_promotion_all_need_a_free_slot(ose):
    full = ose.employer(cha=3)
    gone = ose.retainer("Gone", full)
    ose.send("dismiss", gone)
    ose.retainer("First", full)
    porter = ose.retainer("Porter", full, kind="hireling")
    other = ose.retainer("Other", ose.employer("Mirel"))
    for form in (
        ose.form("rehire", gone),
        ose.form("transfer", other).fill(employer=full),
        ose.form("edit_retainer", porter).fill(kind="retainer"),
    ):
        assert "no free slot" in ose.refused(form).error()


@pytest.mark.parametrize("name", ["<b>Tam</b>", "=1+1", "@everyone", '"><!--{0}{{ x }}'])
def test_a_name_stays_text_on_every_page(ose, name):
    employer = ose.employer(name)
    retainer = ose.retainer(name, employer, wage="1 gp")
    ose.advance(1)
    ose.check(retainer, "6 6")
    player = ose.player(employer)
    pages = [
        ose.page(route) for route in ("roster", "ledger", "journal", "shares", "enlist", "rulings")
    ]
    pages += [player.page(route) for route in ("roster", "my_pay", "party", "journal")]
    for page in [*pages, ose.page("retainer", retainer)]:
        assert name in page
        assert "<b>Tam" not in page.html


def test_an_open_ruling_goes_along_with_a_transfer(ose):
    wenna = ose.retainer("Wenna", ose.employer())
    ose.check(wenna, "6 6", occasion="adventure")
    ose.send("transfer", wenna, employer=ose.employer("Mirel"))
    ose.rule(wenna, "Leaves")
    assert ose.service(wenna).ending == "quit"
