"""What was paid ahead in one spell of service counts towards the next with the same employer."""

import pytest

from tests.game import GP, state
from tests.retainers.test_dated_facts import debts
from tests.travel import assert_it_travels_whole


@pytest.fixture
def aldric(ose):
    return ose.employer()


@pytest.fixture
def wenna(ose, aldric):
    """On 1 gp a day from day 0. It is day 10, and she has been paid 30 gp."""
    wenna = ose.retainer("Wenna", aldric, wage="1 gp")
    ose.advance(10)
    ose.send("pay", ose.service(wenna), amount="30")
    return wenna


def test_a_rehire_uses_up_the_credit_before_anything_is_due(ose, aldric, wenna):
    ose.send("dismiss", wenna)
    ose.advance(2)
    assert "The 20 gp that was paid ahead counts towards" in ose.page("rehire", wenna)
    ose.send("rehire", wenna)
    ose.advance(16)
    assert (debts(ose, wenna), ose.rulings) == ([("Aldric", 0), ("Aldric", -4 * GP)], [])
    ose.advance(7, paying="all")
    assert ose.purse(aldric) == -33 * GP
    assert_it_travels_whole(ose)


def test_undoing_the_rehire_puts_the_credit_back(ose, wenna):
    ose.send("dismiss", wenna, day=4)
    before = state(ose.campaign)
    form = ose.form("rehire", wenna)
    assert "The 26 gp that was paid ahead" in form.preview(day=7)
    form.send()
    assert debts(ose, wenna) == [("Aldric", 0), ("Aldric", -23 * GP)]
    ose.undo()
    assert state(ose.campaign) == before


def test_the_credit_waits_for_the_employer_who_paid_it(ose, aldric, wenna):
    ose.send("transfer", wenna, employer=ose.employer("Mirel"))
    ose.advance(3)
    assert debts(ose, wenna) == [("Aldric", -20 * GP), ("Mirel", 3 * GP)]
    assert "counts towards any further service with Aldric." in ose.page("transfer", wenna)
    ose.send("transfer", wenna, employer=aldric)
    assert debts(ose, wenna) == [("Aldric", 0), ("Mirel", 3 * GP), ("Aldric", -20 * GP)]
    ose.send("pay_back", ose.service(wenna))
    assert ose.purse(aldric) == -10 * GP


@pytest.mark.parametrize("cause", ["leave", "away", "pay"])
def test_a_credit_that_comes_after_the_rehire_pays_what_is_late(ose, aldric, cause):
    pell = ose.retainer("Pell", aldric, wage="1 gp", payday="day")
    first = ose.service(pell)
    ose.advance(10, paying="all")
    ose.send("dismiss", pell)
    ose.advance(1)
    ose.send("rehire", pell)
    ose.advance(3)
    assert ose.service(pell).late
    if cause == "leave":
        ose.send("leave", pell, duty="unpaid leave", day=2, until=7)
    elif cause == "away":
        ose.send("away", aldric, day=2, until=7)
    else:
        ose.send("pay", first, amount="5")
    assert debts(ose, pell) == [("Aldric", 0), ("Aldric", -2 * GP)]
    assert (ose.service(pell).late, ose.rulings) == (False, [])


def test_carrying_a_credit_moves_no_purse_of_a_party_that_pays_evenly(ose, aldric):
    guards = ose.retainer("Guards", ose.party, kind="mercenary", heads=3, wage="1 gp", per="day")
    ose.send("pay", ose.service(guards), amount="30")
    ose.send("edit_employer", ose.party, pays_evenly=True)
    ose.send("mark_dead", guards)
    ose.advance(1)
    ose.send("rehire", guards)
    assert (ose.service(guards).owed, ose.purse(ose.party), ose.purse(aldric)) == (
        -30 * GP,
        -30 * GP,
        0,
    )


def test_a_debt_that_was_forgiven_is_never_carried_as_a_payment(ose, aldric):
    pell = ose.retainer("Pell", aldric, wage="1 gp")
    ose.advance(10)
    ose.send("forgive", ose.service(pell))
    ose.send("dismiss", pell, day=4)
    ose.send("rehire", pell)
    assert ose.service(pell).owed == 0
