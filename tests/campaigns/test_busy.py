"""A write that can't have its campaign soon says so, and can be sent again."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from threading import Event
from uuid import uuid4

import pytest
from django.db import OperationalError, connection, connections

from campaigns.acts import acting
from campaigns.memberships import move_revisions
from campaigns.models import Membership
from campaigns.models.write_guard import DirectWriteError
from retainers.actions import clock
from tests.visitor import Page

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def _little_patience(settings):
    settings.LOCK_WAIT = 0.05


def in_another_thread(pool, work):
    def run():
        try:
            work()
        finally:
            connections.close_all()

    return pool.submit(run)


@contextmanager
def amid_a_long_act(game):
    """An act that moves the clock by 100 days is being drafted until the block ends."""
    has_begun, may_end = Event(), Event()

    def long_act():
        with acting(game.campaign.id, game.user) as act:
            clock.advance(act, 100)
            has_begun.set()
            may_end.wait(30)

    with ThreadPoolExecutor(1) as pool:
        done = in_another_thread(pool, long_act)
        try:
            assert has_begun.wait(30)
            yield
        finally:
            may_end.set()
            done.result()


def test_a_busy_page_keeps_what_was_typed_and_sends_it_again_once(ose):
    form = ose.form("add_employer")
    with amid_a_long_act(ose):
        page = form.post(name="Aldric <the Bold>")
    assert (page.status, page.response["Retry-After"]) == (503, "2")
    assert "This campaign is busy" in page
    again = page.button("Send it again")
    again.send(key=form.values["key"])
    form.send()
    assert page.soup.select_one("[name=key]")["value"] == form.values["key"]
    assert ose.last_act.number == 3
    assert "Aldric <the Bold>" in ose.last_act.story[0]


def test_with_scripts_a_notice_says_so_and_the_form_stays(ose):
    with amid_a_long_act(ose):
        reply = ose.client.post(ose.url("make_token"), {"key": "a"}, headers={"HX-Request": "true"})
    assert (reply.status_code, reply["HX-Retarget"]) == (503, "#notice")
    assert "This campaign is busy" in Page(ose, reply)


def test_the_api_says_so_and_the_same_key_then_works(ose):
    bot = ose.bot()
    with amid_a_long_act(ose):
        reply = bot.call("post", "/advance", key="once", days=1)
    assert (reply.status_code, reply["Retry-After"]) == (503, "2")
    assert "is busy" in reply.json()["error"]
    for _ in range(2):
        assert bot.call("post", "/advance", key="once", days=1).status_code == 200
    assert ose.now(ose.campaign).today == 101


def test_another_campaign_writes_while_a_long_act_is_drafted(ose, ix):
    with amid_a_long_act(ose):
        assert ix.post("advance", days=1).status == 303


def test_an_act_is_drafted_again_if_the_campaign_changes_under_it(ose, monkeypatch):
    """Only SQLite lets that happen. On PostgreSQL the change waits for the act."""
    move, changes = clock.move, []

    def overtaken_once(*arguments):
        if not changes:
            changes.append(in_another_thread(pool, lambda: move_revisions([ose.campaign.id])))
            wait(changes, timeout=10 if connection.vendor == "sqlite" else 0)
        return move(*arguments)

    monkeypatch.setattr(clock, "move", overtaken_once)
    with ThreadPoolExecutor(1) as pool:
        assert ose.post("advance", days=1).status == 303
    changes[0].result()
    campaign = ose.now(ose.campaign)
    assert (campaign.today, campaign.revision) == (1, 3)


def test_a_write_whose_commit_is_not_confirmed_says_so_and_is_safe_to_send_again(ose, monkeypatch):
    def lose_the_connection():
        commit()
        cause = sqlite3.OperationalError()  # The only fault that counts as an outage on SQLite.
        cause.sqlite_errorcode = sqlite3.SQLITE_BUSY
        raise OperationalError from cause

    commit, form = connection.commit, ose.form("add_employer")
    ose.client.raise_request_exception = False
    with monkeypatch.context() as patch:
        patch.setattr(connection, "commit", lose_the_connection)
        page = form.post(name="Aldric")
    assert (page.status, "isn’t known whether this was saved" in page) == (503, True)
    page.button("Send it again").send(key=form.values["key"])
    assert ose.last_act.number == 2


def test_a_write_while_an_act_is_drafted_is_an_error(ose):
    with pytest.raises(DirectWriteError, match="drafted"), acting(ose.campaign.id, ose.user):
        Membership.objects.update(read_to=1)


def test_a_made_up_campaign_leaves_no_lock_file(ose, settings, tmp_path):
    settings.CAMPAIGN_LOCKS_DIR = tmp_path
    assert ose.client.post(f"/c/{uuid4()}/advance/", {"key": "a"}).status_code == 404
    assert list(tmp_path.iterdir()) == []
