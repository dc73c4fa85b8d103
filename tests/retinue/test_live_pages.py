"""A page's held request is answered when, and only when, its member has something new to see."""

import asyncio

import pytest
from django.db import OperationalError, connection, transaction

from campaigns.models import Campaign, Membership
from retinue.front import live
from tests.retinue.front import Server

pytestmark = pytest.mark.django_db(transaction=True)


class Pages:
    """The front's loop runs only while a test waits, so it never meets a write half made."""

    def __init__(self, runner):
        self.run, self.server = runner.run, Server()

    def hold(self, visitor, after=None, times=1):
        member = visitor.user.memberships.get(campaign=visitor.campaign)
        url = f"/live?after={member.revision if after is None else after}"

        async def begin():
            return [self.server.get(url, {"X-Live-Token": member.live_token}) for _ in range(times)]

        first, *_ = self.run(begin())
        self.wait()
        return first

    def wait(self):
        self.run(asyncio.sleep(0.2))

    def answer(self, page):
        return self.run(page.answer(within=5))


@pytest.fixture
def pages(monkeypatch):
    monkeypatch.setattr(live, "SWEEP", 3600)
    with asyncio.Runner() as runner:
        pages = Pages(runner)
        yield pages

        async def stop():
            pages.server.front.deadlines.stop()
            await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})

        runner.run(stop())


def revision(visitor):
    return visitor.user.memberships.get(campaign=visitor.campaign).revision


def test_an_act_wakes_its_own_table_and_a_secret_one_only_the_gm(play, pages):
    ose, other = play(), play()
    aldric = ose.employer()
    wenna, player = ose.retainer("Wenna", aldric), ose.player(aldric)
    seen, known = revision(player), revision(ose)
    gms, players, strangers = pages.hold(ose), pages.hold(player), pages.hold(other)
    assert not gms.task.done()

    ose.send("shift", wenna, by=-1, reason="Overheard")
    assert pages.answer(gms) == (200, str(known + 1))
    pages.wait()
    assert not players.task.done()

    ose.advance(1)
    assert pages.answer(players) == (200, str(seen + 1))
    assert not strangers.task.done()


def test_a_page_that_is_behind_or_ahead_is_told_at_once(ose, pages):
    for after in (-1, 1_000):
        assert pages.answer(pages.hold(ose, after)) == (200, str(revision(ose)))


def test_a_quiet_table_is_answered_in_the_end_with_the_same_revision(ose, pages, monkeypatch):
    monkeypatch.setattr(live, "HOLD", 1)
    assert pages.answer(pages.hold(ose)) == (200, str(revision(ose)))


def test_a_removed_member_is_cut_off(ose, pages):
    player = ose.player()
    page = pages.hold(player)
    ose.post("remove_member", player.user.memberships.get())
    assert pages.answer(page) == (404, "")


def test_the_sweep_finds_a_change_that_left_no_stamp(ose, pages, monkeypatch):
    monkeypatch.setattr(live, "SWEEP", 0.3)
    player = ose.player()
    page = pages.hold(player)
    player.user.memberships.all().delete()
    assert pages.answer(page) == (404, "")


def test_waiting_pages_are_not_read_again_while_nothing_changes(ose, pages, monkeypatch):
    lookups, look_up = [], Membership.objects.live_revisions
    monkeypatch.setattr(
        Membership.objects, "live_revisions", lambda tokens: lookups.append(1) or look_up(tokens)
    )
    pages.hold(ose, times=500)
    pages.wait()
    assert len(lookups) == 1


def test_held_pages_outlast_a_database_outage(ose, pages, monkeypatch, caplog):
    def refuse(span):
        raise OperationalError("the database is restarting")

    held = pages.hold(ose)
    with monkeypatch.context() as outage:
        outage.setattr(Campaign.objects, "revised_within", refuse)
        pages.wait()  # A look that had begun may still succeed.
        assert pages.answer(pages.hold(ose)) == (503, "")
        ose.advance(1)
    assert pages.answer(held) == (200, str(revision(ose)))
    assert caplog.text.count("the database is restarting") == 1


def test_the_poll_reads_an_index(django_assert_num_queries):
    with django_assert_num_queries(1) as queries:
        Campaign.objects.revised_within(live.RECENT)
    with transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SET LOCAL enable_seqscan = off")  # It would scan a table this small.
        cursor.execute(f"{connection.ops.explain_query_prefix()} {queries[0]['sql']}")
        assert "campaigns_campaign_revised" in str(cursor.fetchall())
