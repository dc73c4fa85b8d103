import pytest

from campaigns.acts import Draft, acting
from campaigns.models import Act
from retainers.models import Entry, Retainer
from retainers.sample import story
from retainers.service import sheets
from rules.systems import system_names
from tests.game import GP, new_user, state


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
    assert (ose.now(wenna).gear, ose.now(wenna).notes) == ("", "Tall")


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


def test_a_player_can_undo_only_their_own_last_act(ose, wenna):
    player, gms = ose.player(), ose.last_act
    own = []
    for hp in (2, 1):
        with acting(ose.campaign.id, player.user) as act:
            sheets.set_hit_points(act, ose.now(wenna), hp)
        own.append(act.record)
    assert [player.post("undo", act).status for act in (gms, own[0])] == [403, 403]
    player.press("Undo", on=player.page("journal"))
    assert ose.now(wenna).hp == 2


@pytest.mark.parametrize("system", system_names())
def test_undoing_a_whole_campaign_retraces_each_of_its_states(play, monkeypatch, system):
    states, commit = [], Draft.commit

    def remembering(act):
        before = state(act.campaign)
        commit(act)
        if act.written and act.record.undoable:
            states.append(before)

    monkeypatch.setattr(Draft, "commit", remembering)
    gm = new_user()
    game = play(campaign=story.play(gm, system), gm=gm)
    assert len(states) > 30
    for before in reversed(states):
        game.undo()
        assert state(game.campaign) == before
    assert game.last_act is None
