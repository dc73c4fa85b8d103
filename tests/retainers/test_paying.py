from uuid import uuid4

import pytest
from django.db import IntegrityError, connection, transaction

from campaigns.models import direct_writes
from retainers.models import Employer, Engagement, Entry, Retainer
from tests.game import GP, Game
from tests.visitor import words


@pytest.fixture
def wenna(osreign):
    """Hired on day 1, so that her paydays are days 8, 15 and so on."""
    osreign.advance(1)
    return osreign.retainer("Wenna", osreign.employer(), wage="2 gp")


def test_pay_is_not_late_on_payday_but_is_the_day_after(osreign, wenna):
    osreign.advance(7)
    assert osreign.rulings == []
    osreign.advance(1)
    osreign.advance(20)
    assert osreign.rulings == [("Wenna", "late_pay")]
    assert "pay late" in words(osreign.page().row("Wenna"))


@pytest.mark.parametrize(
    ("answer", "status", "owed"),
    [("Leaves", "gone", 16), ("Pay 16 gp", "serving", 0), ("Waive", "serving", 16)],
)
def test_late_pay_is_for_the_gm_to_rule_on(osreign, wenna, answer, status, owed):
    osreign.advance(8)
    osreign.rule(wenna, answer)
    assert (osreign.now(wenna).status, osreign.owed(wenna)) == (status, owed * GP)
    osreign.advance(1)
    assert osreign.rulings == []


def test_paying_from_the_roster_settles_the_ruling(osreign, wenna):
    osreign.advance(8)
    osreign.press("Pay all")
    assert osreign.rulings == []


def test_short_pay_on_payday_is_raised_at_once(osreign, wenna):
    osreign.advance(7)
    osreign.send("pay", osreign.service(wenna), amount="10 gp")
    assert (osreign.owed(wenna), osreign.rulings) == (4 * GP, [("Wenna", "late_pay")])


def test_wages_paid_ahead_put_off_lateness_until_they_run_out(osreign, wenna):
    osreign.send("pay", osreign.service(wenna), amount="30 gp")
    assert "30 gp ahead" in osreign.page()
    osreign.advance(21)
    assert (osreign.owed(wenna), osreign.rulings) == (12 * GP, [])


def test_an_advance_previews_what_falls_due_and_can_pay_it(osreign, wenna):
    form = osreign.form("advance")
    assert "Pay will be late or short for Wenna" in form.preview(days=10)
    assert "Aldric 20 gp 14 gp 14 gp 6 gp" in form.preview(paying="due")
    form.send()
    assert (osreign.owed(wenna), osreign.rulings) == (6 * GP, [])


def test_a_bonus_leaves_the_debt_alone_and_can_raise_loyalty(osreign, wenna):
    osreign.advance(1)
    osreign.send("bonus", osreign.service(wenna), amount="20 gp", memo="Held the bridge")
    assert (osreign.owed(wenna), osreign.loyalty(wenna)) == (2 * GP, 1)
    assert "Bonus Held the bridge Aldric Wenna 20 gp" in osreign.page("ledger")


def test_nothing_cannot_be_paid(osreign, wenna):
    form = osreign.form("pay", osreign.service(wenna))
    assert "owed nothing" in osreign.refused(form).error()
    assert "more than nothing" in osreign.refused(form, amount="0").error("amount")


@pytest.mark.parametrize(
    "statement",
    ["UPDATE retainers_entry SET amount = 1", "DELETE FROM retainers_entry"],
)
def test_the_database_refuses_to_alter_the_ledger(osreign, wenna, statement):
    osreign.advance(1)
    with pytest.raises(IntegrityError, match="never edited"), transaction.atomic():
        connection.cursor().execute(statement)


@pytest.mark.parametrize(
    ("fault", "constraint"),
    [
        ({"amount": 0}, "above_zero"),
        ({"retainer_id": None}, "both_sides"),
        ({"kind": "x"}, "both_sides"),
    ],
)
def test_the_database_refuses_a_row_of_nothing_or_with_one_side(osreign, wenna, fault, constraint):
    osreign.advance(1)
    row = Entry.objects.values().get() | {"id": None} | fault
    with pytest.raises(IntegrityError, match=constraint), transaction.atomic(), direct_writes():
        Entry.objects.create(**row)


def test_the_audit_reports_every_balance_and_score_that_was_tampered_with(osreign, wenna):
    osreign.advance(1)
    with transaction.atomic(), direct_writes():
        Engagement.objects.update(owed=1)
        Employer.objects.filter(is_party=True).update(purse=5)
        Retainer.objects.update(scores={"loyalty": 3})
        assert osreign.faults == [
            "The party’s purse is stored as 5 cp, but the ledger gives 0 gp.",
            "What is owed to Wenna in the service of Aldric is stored as 1 cp, "
            "but the ledger gives 2 gp.",
            "Wenna’s loyalty is stored as 3, but its history gives 0.",
        ]
        transaction.set_rollback(True)


def test_the_audit_finds_a_ledger_row_of_no_engagement(db):
    game = Game("ose")
    game.retainer("Wenna", game.party, wage="1")
    game.advance(1)
    stray = Entry.of(game.campaign).first()
    stray.id, stray.engagement_id = None, uuid4()
    with direct_writes():
        stray.save()
    assert game.faults == [
        f"The ledger has rows for engagement {stray.engagement_id}, "
        "which this campaign does not have."
    ]
