"""Every act has a kind, and other apps hear of it once it is committed."""

from uuid import uuid4

import pytest
from django.db import connection, transaction

from campaigns.acts import act_committed, acting, rehearsing
from campaigns.models import Act, Place
from campaigns.upgrades.act_kinds import kind_of
from retainers.actions.clock import advance


def kinds(game):
    return list(Act.of(game.campaign).reverse().values_list("kind", flat=True))


def test_an_evening_is_recorded_by_kind(ose):
    wenna = ose.retainer("Wenna", ose.party, wage="2")
    ose.candidate("Pell")
    ose.send("hit_points", wenna, hp="1")
    ose.advance(1)
    ose.press("Pay all")
    ose.undo()
    ose.send("set_out")
    ose.send("add_clock", name="The mere rises")
    assert kinds(ose) == [
        *("setup", "service", "hiring", "sheet", "time"),
        *("money", "undo", "expedition", "prep"),
    ]


def test_an_action_that_calls_another_keeps_its_own_kind(ose):
    wenna = ose.retainer("Wenna", ose.party)
    ose.check(wenna, "6 6")
    ose.rule(wenna, "Flees")
    assert kinds(ose)[-2:] == ["check", "ruling"]


def test_an_act_with_no_kind_is_an_error(ose):
    def forget_the_kind():
        with acting(ose.campaign.id, ose.user) as act:
            act.add(Place(name="Mere"))
            act.tell("Mere was found")

    with ose.writing_nothing(), pytest.raises(RuntimeError, match="“Mere was found” has no kind"):
        forget_the_kind()


def test_players_are_not_told_an_acts_kind(ose):
    with pytest.raises(TypeError, match="may not see"):
        Act.of(ose.campaign).public("kind")


@pytest.mark.parametrize(
    ("story", "kind"),
    [
        (["Hallowmere began"], "setup"),
        (["The rules were changed: A check of your own"], "setup"),
        (["Aldric hired Wenna for 2 gp/day"], "hiring"),
        (["Aldric paid 25 gp to post a notice in Greyford"], "hiring"),
        (["Wenna went on paid leave, as of day 3"], "service"),
        (["Pell died: He paid no heed"], "service"),
        (["Wenna froze at the door"], "service"),
        (["Wenna went from 6 to 0 of 6 HP"], "sheet"),
        (["Sefa spent 3 Service Marks"], "sheet"),
        (["Wenna’s loyalty check: fails"], "check"),
        (["Wenna: Loyalty rises to 8 (Was paid well)"], "check"),
        (["Aldric’s Pool: 2 hits and a Straight"], "order"),
        (["Wenna fled", "Ruling: Wenna failed a check. Answer: Flees."], "ruling"),
        (["Aldric spent 3 gp on gear for Wenna"], "money"),
        (["1 day passed"], "time"),
        (["The first barrow came back after 2 days, with 90 gp"], "expedition"),
        (["The mere rises: 2 of 8"], "prep"),
        (["Undone: Aldric paid Wenna 2 gp"], "undo"),
    ],
)
def test_an_act_of_the_first_release_gets_its_kind_from_its_story(story, kind):
    assert kind_of(story) == kind


@pytest.fixture
def heard():
    acts = []

    def listen(act, **signal):
        acts.append((act.kind, act.story[0], connection.in_atomic_block))

    act_committed.connect(listen)
    yield acts
    act_committed.disconnect(listen)


@pytest.mark.django_db(transaction=True)
def test_an_act_is_heard_of_once_and_only_after_its_commit(ose, heard):
    key = uuid4().hex
    for _ in range(2):
        assert ose.client.post(ose.url("advance"), {"days": 2, "key": key}).status_code == 303
    assert heard == [("time", "2 days passed", False)]


@pytest.mark.django_db(transaction=True)
def test_what_was_never_stored_is_never_heard_of(ose, heard):
    with rehearsing(ose.user.memberships.get()) as act:
        advance(act, 1)
    ose.refused(ose.form("advance"), days=-1)
    ose.send("edit_place", ose.town)
    with transaction.atomic():
        ose.advance(1)
        transaction.set_rollback(True)
    assert heard == []


def test_a_receiver_that_fails_is_logged_and_stops_nothing(
    ose, request, caplog, django_capture_on_commit_callbacks
):
    def fail(**signal):
        raise ConnectionError("The other end is down")

    act_committed.connect(fail)
    request.addfinalizer(lambda: act_committed.disconnect(fail))
    heard = request.getfixturevalue("heard")
    with django_capture_on_commit_callbacks(execute=True):
        ose.advance(2)
    assert (ose.today, len(heard)) == (2, 1)
    assert "The other end is down" in caplog.text
