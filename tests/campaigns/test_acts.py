"""One way to write."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign_setup.demo import story
from campaigns.acts import acting, store
from campaigns.models import Act, Place
from retainers.models import Employer
from rules.games import system_names
from tests.game import new_user


def test_an_act_records_who_did_what_on_which_day(ose):
    ose.advance(3)
    ose.employer("Aldric")
    act = ose.last_act
    assert (act.actor, act.day, act.story) == (ose.user.username, 3, ["Aldric joined the party"])
    assert "Aldric joined the party" in ose.page("journal")


def test_an_act_that_fails_halfway_leaves_nothing(ose):
    def add_a_place_and_a_broken_employer():
        with acting(ose.campaign.id, ose.user) as act:
            act.add(Place(name="Nowhere"))
            act.add(Employer(name=None, sheet={}))
            act.tell("Half of this can be written")

    with ose.writing_nothing(), pytest.raises(Exception, match=r"(?i)null"):
        add_a_place_and_a_broken_employer()


def test_saving_a_form_unchanged_is_not_an_act(ose):
    aldric = ose.employer()
    with ose.writing_nothing():
        ose.send("edit_employer", aldric)


def test_changing_a_second_copy_of_a_row_is_caught(ose):
    aldric = ose.employer()
    with acting(ose.campaign.id, ose.user) as act:
        act.change(aldric, purse=0)
        with pytest.raises(RuntimeError, match="another copy"):
            act.change(ose.now(aldric), purse=1)


@pytest.mark.parametrize("system", system_names())
def test_a_whole_campaign_writes_game_state_only_through_acts(db, monkeypatch, system):
    """With the acts' own writer made to sign its statements, no others may be found."""
    run = store._run
    monkeypatch.setattr(store, "_run", lambda sql, *rest: run(f"{sql} -- act", *rest))
    gm = new_user()
    with CaptureQueriesContext(connection) as queries:
        campaign = story.play(gm, system)
    writes = [q["sql"] for q in queries if re.search(r"(^|: )(INSERT|UPDATE|DELETE)", q["sql"])]
    outside = [re.search(r'"(\w+)"', sql)[1] for sql in writes if not sql.endswith("-- act")]
    assert outside == ["campaigns_campaign", "campaigns_membership"]
    assert Act.of(campaign).count() == campaign.revision > 30
