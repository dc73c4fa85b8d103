import pytest

from campaign_setup.demo import story
from campaigns.acts import Draft
from campaigns.models import Act, direct_writes
from retainers.models import Entry, Retainer
from tests.game import EVERY_GAME, GP, new_user, state


@pytest.fixture
def wenna(ose):
    return ose.retainer("Wenna", ose.employer(), wage="2 gp")


def blocked(game, act):
    with game.writing_nothing():
        page = game.post("undo", act)
    assert page.status == 422
    return page


def test_a_wrong_payment_is_undone_and_later_checks_stand(ose, wenna):
    others = [ose.retainer(name, ose.party) for name in ("Ann", "Bo")]
    ose.advance(1)
    ose.press("Pay", beside=wenna)
    payment = ose.last_act
    for other in others:
        ose.check(other, "6 6")
    ose.undo(payment)
    assert ose.owed(wenna) == 2 * GP
    assert ose.rulings == [("Ann", "nerve"), ("Bo", "nerve")]


def test_what_is_undone_is_struck_through_and_not_deleted(ose, wenna):
    ose.advance(1)
    ose.undo()
    assert "1 day passed" in ose.page("journal").soup.select_one(".undone").text
    assert "Wages earned" in ose.page("ledger").soup.select_one("tr.undone").text
    ose.undo()
    assert Entry.of(ose.campaign).count() == 1
    assert Retainer.with_voided.get(pk=wenna.pk).voided
    assert ose.open(ose.url("retainer", wenna)).status == 404


def test_a_later_change_to_the_same_field_is_named(ose, wenna):
    ose.send("hit_points", wenna, hp="2")
    wound = ose.last_act
    ose.send("hit_points", wenna, hp="1")
    assert "Wenna went from 2 to 1" in blocked(ose, wound)


def test_a_later_change_to_another_field_is_no_obstacle(ose, wenna):
    ose.send("edit_retainer", wenna, gear="Rope")
    gear = ose.last_act
    ose.send("edit_retainer", wenna, notes="Tall")
    ose.undo(gear)
    assert (ose.gear(wenna), ose.now(wenna).notes) == ("", "Tall")


def test_a_later_use_of_a_created_row_is_named(ose):
    aldric = ose.employer()
    joining = ose.last_act
    ose.retainer("Wenna", aldric)
    assert "Wenna entered the service of Aldric" in blocked(ose, joining)


def test_a_dismissal_cannot_be_undone_from_under_the_days_that_followed(ose, wenna):
    ose.send("dismiss", wenna)
    dismissal = ose.last_act
    ose.advance(5)
    assert "5 days passed" in blocked(ose, dismissal)


def test_the_clock_cannot_be_put_back_to_before_a_hiring(ose):
    ose.advance(5)
    days = ose.last_act
    ose.retainer("Wenna", ose.party)
    assert "Wenna entered" in blocked(ose, days)


def test_one_who_was_hired_cannot_be_hidden_again_by_undo(ose):
    ose.employer()
    wenna = ose.candidate()
    ose.post("reveal", wenna)
    reveal = ose.last_act
    ose.offer(wenna, "5 5")
    assert "Aldric hired Wenna" in blocked(ose, reveal)


def test_an_undo_is_final(ose, wenna):
    hiring = ose.last_act
    ose.undo()
    assert "undone already" in blocked(ose, hiring)
    assert "can’t be undone" in blocked(ose, Act.of(ose.campaign).first())


def test_a_bonus_keeps_the_clock_from_going_back_under_it(ose):
    wenna = ose.retainer("Wenna", ose.employer(), wage="0")
    ose.advance(5)
    days = ose.last_act
    ose.send("bonus", ose.service(wenna), amount="3 gp")
    assert "(day 5)" in blocked(ose, days)
    ose.undo()
    ose.undo(days)
    assert ose.today == 0


DATING = {
    "a ledger row": lambda game, wenna, pell: game.send("bonus", game.service(wenna), amount="3"),
    "a score": lambda game, wenna, pell: game.send("shift", wenna, by=1, reason="A kind word"),
    "a ruling": lambda game, wenna, pell: game.send("hit_points", wenna, hp="0"),
    "a mark": lambda game, wenna, pell: game.offer(pell, "1 1"),
    "a leave": lambda game, wenna, pell: game.send("leave", wenna),
    "a term": lambda game, wenna, pell: game.send("terms", wenna, wage="3 gp"),
}


@pytest.mark.parametrize("dated", DATING)
def test_nothing_dated_is_left_in_the_future(ose, dated):
    wenna, pell = ose.retainer("Wenna", ose.employer(), wage="0"), ose.candidate("Pell")
    ose.advance(5)
    days = ose.last_act
    DATING[dated](ose, wenna, pell)
    assert ose.last_act.story[0] in blocked(ose, days)


@pytest.mark.parametrize("dated", ["a ledger row", "a score", "a ruling", "a mark"])
def test_nor_is_it_when_its_stored_footprint_says_nothing_of_the_date(ose, dated):
    wenna, pell = ose.retainer("Wenna", ose.employer(), wage="0"), ose.candidate("Pell")
    ose.advance(5)
    days = ose.last_act
    DATING[dated](ose, wenna, pell)
    later = ose.last_act
    bare = {name: later.footprint[name] for name in ("added", "before", "refers_to")}
    with direct_writes():
        Act.objects.filter(pk=later.pk).update(footprint=bare | {"relies": [], "pins": []})
    assert later.story[0] in blocked(ose, days)
    ose.undo(later)
    ose.undo(days)


def test_an_act_that_dated_nothing_goes_back_with_the_clock(ose, wenna):
    ose.advance(5)
    days = ose.last_act
    ose.send("edit_retainer", wenna, gear="Rope")
    ose.undo(days)
    assert (ose.today, ose.owed(wenna), ose.gear(wenna)) == (0, 0, "Rope")
    entry = ose.page("journal").soup.select_one(f"#act-{ose.last_act.id}")
    assert "day 0" in entry.select_one(".when").text


@pytest.mark.parametrize("system", EVERY_GAME)
def test_undoing_a_whole_campaign_retraces_each_of_its_states(play, monkeypatch, system):
    states, commit = [], Draft.commit

    def remembering(act, writes):
        before = state(act.campaign)
        commit(act, writes)
        if act.record.undoable:
            states.append(before)

    monkeypatch.setattr(Draft, "commit", remembering)
    gm = new_user()
    game = play(campaign=story.play(gm, system), gm=gm)
    assert len(states) > 30
    for before in reversed(states):
        game.undo()
        assert state(game.campaign) == before
    assert game.last_act is None
