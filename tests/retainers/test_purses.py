import pytest

from campaigns.acts import acting
from campaigns.models import Campaign, direct_writes
from retainers.actions import ledger
from rules import limits
from tests.game import GP, cells, state
from tests.travel import assert_it_travels_whole
from tests.visitor import words


@pytest.fixture
def aldric(ose):
    """With a tracked purse of 1 gp."""
    ose.send("settings", tracks_purses=True)
    employer = ose.employer()
    ose.send("purse", employer, how="count", amount="1 gp")
    return employer


def test_change_is_made_from_a_tracked_purse(ose, aldric):
    ose.retainer("Wenna", aldric, wage="5 sp")
    ose.advance(1)
    ose.press("Pay all 5 sp")
    assert "purse 5 sp" in ose.page()


def test_an_overdraft_is_refused_and_a_part_payment_offered(ose, aldric):
    ann, bo = (ose.retainer(name, aldric, wage=wage) for name, wage in (("Ann", "1"), ("Bo", "2")))
    ose.advance(1)
    page = ose.refused(ose.page().button("Pay all 3 gp"))
    assert "Aldric’s purse holds" in page.error()
    page.button("Pay as far as the purse goes").send()
    assert (ose.owed(ann), ose.owed(bo), ose.purse(aldric)) == (67, 133, 0)


def test_one_retainer_can_be_paid_in_part_too(ose, aldric):
    wenna = ose.retainer("Wenna", aldric, wage="3 gp")
    ose.advance(1)
    ose.refused(ose.form("pay", ose.service(wenna))).button("Pay as far").send()
    assert ose.owed(wenna) == 2 * GP


def test_no_other_way_of_spending_overdraws_a_purse(ose, aldric):
    service = ose.service(ose.retainer("Wenna", aldric))
    for form in (
        ose.form("bonus", service).fill(amount="2"),
        ose.form("gear", service).fill(amount="2", memo="Rope"),
        ose.form("purse", aldric).fill(how="transfer", amount="2", payee=ose.party),
        ose.form("search", ose.town, source="notice").fill(payer=aldric),
    ):
        assert "too little" in ose.refused(form).error()


def test_automatic_pay_goes_as_far_as_the_purse_and_the_rest_is_raised(ose, aldric):
    wenna = ose.retainer("Wenna", aldric, wage="1 gp", autopay=True)
    ose.advance(8)
    assert (ose.purse(aldric), ose.owed(wenna), ose.rulings) == (0, 7 * GP, [("Wenna", "late_pay")])


def test_an_employer_sees_daily_cost_payday_and_how_long_the_purse_lasts(ose, aldric):
    ose.advance(1)
    ose.retainer("Wenna", aldric, wage="6 gp", per="month", payday="week", upkeep="5 cp")
    assert words(ose.page("ledger").row("Aldric")) == "Aldric 2 sp 5 cp in 7 days 1 gp 4 days —"
    assert "A day costs 2 sp 5 cp Payday in 7 days Purse 1 gp Lasts 4 days" in ose.player(
        aldric
    ).page("my_pay")


def test_coin_moves_between_a_purse_and_the_fund(ose, aldric):
    ose.send("purse", aldric, how="transfer", amount="4 sp", payee=ose.party)
    ose.send("purse", ose.party, how="expense", amount="1 sp", memo="Ferry")
    assert (ose.purse(aldric), ose.purse(ose.party)) == (60, 30)
    rows = [
        words(row) for row in ose.page("ledger", person=ose.party).soup.select(".ledger tbody tr")
    ]
    assert rows == [
        "0 Expense The party Ferry 1 sp 3 sp",
        "0 Between purses Aldric The party 4 sp 4 sp",
    ]


def test_advance_previews_what_the_purses_can_pay_and_who_will_be_late(ose, aldric):
    mirel = ose.employer("Mirel")
    ose.advance(1)
    ose.send("purse", aldric, how="count", amount="20 gp")
    ose.retainer("Wenna", aldric, wage="2 gp", payday="week")
    ose.retainer("Tam", mirel, wage="75 cp", payday="week")
    form = ose.form("advance")
    with ose.writing_nothing():
        preview = form.preview(days=14, paying="all")
    assert words(preview.row("Aldric")) == "Aldric 28 gp 28 gp 20 gp 8 gp"
    assert words(preview.row("Mirel")) == "Mirel 10 gp 5 sp 10 gp 5 sp 0 gp 10 gp 5 sp"
    assert "Pay will be late or short for Wenna and Tam." in preview
    form.send()
    assert (ose.purse(aldric), sorted(ose.rulings)) == (
        0,
        [("Tam", "late_pay"), ("Wenna", "late_pay")],
    )


def test_advance_previews_the_refusal_that_it_would_meet(ose):
    with direct_writes():
        Campaign.objects.filter(pk=ose.campaign.pk).update(today=limits.LAST_DAY)
    assert "The calendar ends on day" in ose.form("advance").preview(days=1)


def test_a_purse_below_zero_reads_as_a_debt_and_pays_nothing(ose, aldric):
    wenna = ose.retainer("Wenna", aldric, wage="1 gp", autopay=True)
    with acting(ose.campaign.id, ose.user) as act:
        ledger.post(act, "share_back", 6 * GP, ose.now(aldric), outsider="Loot", may_overdraw=True)
        act.record.kind = "money"
        act.tell("A share was taken back")
    page = ose.page("ledger")
    assert "5 gp in debt" in words(page.row("Aldric"))
    assert words(page.row("0 Share taken back")).endswith("6 gp 5 gp in debt")
    assert "By the ledger it is 5 gp in debt." in ose.page("purse", aldric)
    ose.advance(1, paying="all")
    error = ose.refused(ose.form("pay", ose.service(wenna))).error()
    assert error == "Aldric’s purse is 5 gp in debt: too little for 1 gp."
    ose.send("purse", aldric, how="income", amount="7 gp")
    assert (ose.purse(aldric), ose.owed(wenna)) == (2 * GP, 1 * GP)


@pytest.fixture
def spender(ose):
    """Who has paid 314 gp while purses were not tracked."""
    employer = ose.employer()
    ose.send("bonus", ose.service(ose.retainer("Wenna", employer)), amount="314 gp")
    return employer


def test_turning_on_purses_asks_for_opening_balances_which_are_not_income(ose, spender):
    page = ose.page("settings")
    assert "By the ledger it is 314 gp in debt." in page
    page.form.send(tracks_purses=True, **cells("opening", "50 gp", spender))
    assert ose.purse(spender) == 50 * GP
    assert [words(row) for row in ose.page("ledger").soup.select(".ledger tbody tr")][:2] == [
        "0 Opening balance Counted by hand Aldric 50 gp 50 gp",
        "0 Purse corrected upwards Before purses were tracked Aldric 314 gp 0 gp",
    ]
    assert "No row matches" in ose.page("ledger", kind="income")
    assert "Opening balances" not in ose.page("settings")


def test_an_opening_balance_left_empty_keeps_coin_and_drops_what_was_overspent(ose, spender):
    ose.send("purse", ose.party, how="income", amount="9 gp")
    page = ose.page("settings")
    assert [each["placeholder"] for each in page.soup.select("[name^=opening]")] == ["0 gp", "9 gp"]
    page.form.send(tracks_purses=True)
    assert (ose.purse(spender), ose.purse(ose.party)) == (0, 9 * GP)


def test_the_fund_of_a_party_that_pays_evenly_can_open_with_less(ose, spender):
    ose.send("edit_employer", ose.party, pays_evenly=True)
    ose.send("purse", ose.party, how="income", amount="9 gp")
    ose.send("settings", tracks_purses=True, **cells("opening", "4", ose.party))
    assert (ose.purse(spender), ose.purse(ose.party)) == (0, 4 * GP)


def test_other_settings_leave_untracked_purses_alone(ose, spender):
    form = ose.form("settings")
    ose.employer("Mirel")
    form.send(name="Renamed", **cells("opening", "50 gp", spender))
    assert ose.purse(spender) == -314 * GP


def test_opening_the_purses_is_undone_as_one_act(ose, spender):
    before = state(ose.campaign)
    ose.send("settings", tracks_purses=True, **cells("opening", "50 gp", spender))
    ose.undo()
    assert state(ose.campaign) == before


def test_a_mistyped_opening_balance_is_refused_beside_its_field(ose, spender):
    page = ose.refused(
        ose.form("settings"), tracks_purses=True, **cells("opening", "lots", spender)
    )
    assert "lots" in page.error(f"opening_{spender.id.hex}")


def test_counting_a_purse_is_not_income(ose, aldric):
    assert ose.page("ledger").row("0 Purse corrected upwards")
    assert "No row matches" in ose.page("ledger", kind="income")


def test_a_dead_characters_purse_stays_on_the_ledger_until_it_is_passed_on(ose, aldric):
    mirel = ose.employer("Mirel")
    ose.settle(went=[aldric, mirel], **cells("died", 0, aldric))
    row = ose.page("ledger").row("Aldric")
    assert words(row) == "Aldric died 0 gp — 1 gp — —"
    ose.open(row.select("a")[1]["href"]).form.send(how="transfer", amount="1 gp", payee=mirel)
    assert ose.purse(mirel) == 1 * GP
    assert "Aldric died" not in ose.page("ledger")


def test_another_can_make_good_what_a_dead_character_owes(ose, aldric):
    wenna = ose.retainer("Wenna", aldric, wage="3 gp")
    ose.advance(1)
    ose.send("succession", aldric, **cells("lot", "release", wenna))
    ose.send("purse", ose.party, how="count", amount="2 gp")
    ose.send("purse", ose.party, how="transfer", amount="2 gp", payee=aldric)
    ose.press("Pay 3 gp", on=ose.page("ledger"))
    assert (ose.owed(wenna), ose.purse(aldric)) == (0, 0)


def test_gear_is_not_bought_for_one_who_has_left(ose, aldric):
    wenna = ose.retainer("Wenna", aldric)
    form = ose.form("gear", ose.service(wenna))
    ose.send("succession", aldric, **cells("lot", "release", wenna))
    assert "no longer in that service" in ose.refused(form, memo="Rope", amount="1 cp").error()


def test_opening_balances_travel_in_the_campaigns_file(ose, spender):
    ose.send("settings", tracks_purses=True, **cells("opening", "50 gp", spender))
    assert assert_it_travels_whole(ose).page("ledger").row("0 Opening balance")
