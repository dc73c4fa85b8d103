"""Where two facts meet: on one day, across the end of service, or in an undo."""

import pytest

from retainers.models import Engagement
from tests.game import GP
from tests.house_rules.test_house_rules import edit
from tests.retainers.test_dated_facts import debts
from tests.travel import assert_it_travels_whole


@pytest.fixture
def wenna(ose):
    """With Aldric on 1 gp a day from day 0, and it is day 40."""
    wenna = ose.retainer("Wenna", ose.employer(), wage="1 gp", payday="none")
    ose.advance(40)
    return wenna


def test_a_prepaid_day_at_less_than_the_ordinary_rate_costs_nothing(ix):
    guard = ix.retainer("Guard", ix.employer(), wage="10", reward="season")
    edit(ix, "hazard_pay", percent_1="50")
    ix.advance(4, hazard=50)
    assert ix.owed(guard) == 0


def test_moving_a_transfer_off_the_day_of_hiring_leaves_the_first_employer_the_wage(ose, wenna):
    ose.send("transfer", wenna, employer=ose.employer("Mirel"), day=0)
    ose.send("dates", wenna, began=10)
    assert debts(ose, wenna) == [("Aldric", 10 * GP), ("Mirel", 30 * GP)]


@pytest.mark.parametrize(
    ("day", "typed", "owed"), [(25, {"wage": "2 gp"}, 30), (35, {}, 5), (25, {}, 5 + 20)]
)
def test_a_rehire_is_on_the_terms_in_its_form_from_its_day(ose, wenna, day, typed, owed):
    ose.send("terms", wenna, wage="2 gp", day=30)
    ose.send("dismiss", wenna, day=20)
    ose.send("rehire", wenna, day=day, **typed)
    assert debts(ose, wenna) == [("Aldric", 20 * GP), ("Aldric", owed * GP)]


def test_past_terms_of_one_who_left_on_their_first_day_change_only_what_was_typed(ose, wenna):
    ose.send("transfer", wenna, employer=ose.employer("Mirel"), wage="2 gp", day=20)
    ose.send("dismiss", wenna, day=20)
    ose.send("terms", wenna, upkeep="1 sp", day=10)
    assert Engagement.of(ose.campaign).first().owed == 21 * GP


def test_undoing_a_dismissal_never_makes_due_what_has_been_paid_since(ose):
    pell = ose.retainer("Pell", ose.employer(), wage="1 gp")
    ose.advance(10)
    ose.send("dismiss", pell)
    dismissal = ose.last_act
    ose.send("pay_everyone")
    with ose.writing_nothing():
        assert "Aldric paid 10 gp to Pell" in ose.post("undo", dismissal)
    ose.undo()
    ose.undo(dismissal)
    assert (ose.now(pell).status, ose.owed(pell)) == ("serving", 10 * GP)


def test_undoing_a_dismissal_never_brings_someone_back_without_their_scores(ose):
    mule = ose.retainer("Mule", ose.employer(), kind="animal")
    ose.send("dismiss", mule)
    dismissal = ose.last_act
    ose.send("edit_retainer", mule, kind="hireling")
    with ose.writing_nothing():
        assert "Mule’s sheet was edited" in ose.post("undo", dismissal)
    ose.send("rehire", mule)
    assert_it_travels_whole(ose)


@pytest.mark.parametrize("typed", [{"pay_percent": 200}, {"wage": "2 gp"}, {"upkeep": "1 gp"}])
def test_a_term_entered_for_an_earlier_spell_stops_at_the_rehire(ose, wenna, typed):
    ose.send("dismiss", wenna, day=20)
    ose.send("rehire", wenna, day=30)
    ose.send("terms", wenna, day=15, **typed)
    assert debts(ose, wenna) == [("Aldric", 25 * GP), ("Aldric", 10 * GP)]


@pytest.mark.parametrize("order", [1, -1])
def test_paid_leave_within_unpaid_leave_is_said_to_earn_nothing(ose, wenna, order):
    first, second = [
        {"duty": "unpaid leave", "day": 10, "until": 20},
        {"duty": "paid leave", "day": 12, "until": 25},
    ][::order]
    ose.send("leave", wenna, **first)
    form = ose.form("leave", wenna)
    said = "From day 12 until day 20 Wenna is on both paid and unpaid leave, and earns nothing."
    assert said in form.preview(**second)
    form.send()
    assert said in ose.page("journal")
    assert ose.owed(wenna) == 30 * GP
    assert "both" not in ose.form("leave", wenna).preview(duty="paid leave", day=1, until=10)
