"""How the sender takes each of Discord's answers."""

from datetime import timedelta
from time import monotonic

import pytest
from django.db.models.functions import Now

from tests.webhooks.mock_discord import error
from webhooks import delivery
from webhooks.models import Webhook

HANGS_UP = (0, None, {})


@pytest.fixture
def channel(ose, discord):
    """Two hires wait to be posted to it."""
    channel = discord.channel_for(ose)
    for name in ("Ada", "Bel"):
        ose.retainer(name, ose.party, kind="hireling")
    return channel


def names(channel):
    return [title.split()[0] for title in channel.titles()]


def wait_of(channel):
    """In seconds from its last request, which are then taken to have passed."""
    rows = Webhook.objects.filter(discord_id=channel.id)
    (delay,) = rows.delays().values()
    margin = (monotonic() - channel.last_asked) / 2
    rows.update(not_before=Now() - timedelta(seconds=1))
    return pytest.approx(delay.total_seconds() + margin, abs=margin + 0.01)


@pytest.mark.parametrize(
    "limit",
    [
        (429, {"retry_after": 1300.5, "global": False}, {"Retry-After": "1301"}),
        (429, None, {"Retry-After": "1300.5"}),
    ],
)
def test_a_429_is_waited_out_and_order_is_kept(channel, limit):
    channel.mishaps = [limit]
    assert names(channel) == names(channel) == []
    assert (channel.requests, wait_of(channel)) == (["POST"], 1300.5)
    assert names(channel) == ["Ada", "Bel"]


@pytest.mark.parametrize("is_global", [False, True])
def test_only_a_global_limit_holds_up_another_campaign(play, discord, channel, is_global):
    game = play()
    other = discord.channel_for(game)
    game.retainer("Odo", game.party)
    channel.mishaps = [(429, {"retry_after": 30, "global": is_global}, {})]
    channel.read()
    assert names(other) == ([] if is_global else ["Odo"])


def test_the_last_request_that_a_limit_allows_is_followed_by_a_pause(channel):
    headers = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "12.5"}
    channel.mishaps = [(200, {"id": "5"}, headers)]
    channel.read()
    assert (channel.requests, wait_of(channel)) == (["POST"], 12.5)
    assert names(channel) == ["Bel"]


def test_an_outage_is_tried_ever_more_seldom_and_loses_nothing(ose, discord, channel):
    moved = (307, None, {"Location": f"{discord.api}/elsewhere"})
    from_a_proxy = [(status, None, {}) for status in (401, 403, 404, 429)]
    channel.mishaps = [HANGS_UP, error(500, 0), moved, *from_a_proxy, (502, ["junk"], {})]
    for seconds in (1, 2, 4, 8, 16, 32, 60, 60):
        assert (channel.read(), wait_of(channel)) == ([], seconds)
    assert "status 502. Retinue will keep trying." in ose.page("webhooks")
    assert "2 waiting" in ose.page("webhooks")
    assert names(channel) == ["Ada", "Bel"]
    assert "keep trying" not in ose.page("webhooks")
    assert not any("elsewhere" in path for path in discord.paths)


@pytest.mark.parametrize(
    ("change", "told"),
    [({"is_deleted": True}, "has been deleted"), ({"token": "new"}, "no longer accepts")],
)
def test_a_dead_webhook_is_never_used_again_and_only_the_gm_is_told(ose, channel, change, told):
    player, before = ose.player(), ose.now(ose.campaign)
    assert told not in ose.page()
    vars(channel).update(change)
    channel.read()
    assert told in ose.page()
    assert told not in player.page()
    assert ose.now(ose.campaign).public_revision == before.public_revision
    ose.retainer("Cy", ose.party, kind="hireling")
    assert told in ose.post("test_webhook", channel.webhook)
    assert (channel.read(), channel.requests) == ([], ["POST"])


def test_a_new_token_starts_a_stopped_webhook_with_no_backlog(ose, channel):
    channel.token = "new"
    channel.read()
    ose.form("webhooks").send(url=channel.url)
    ose.retainer("Cy", ose.party, kind="hireling")
    assert names(channel) == ["Cy"]
    assert "stopped" not in ose.page()


def test_a_message_that_is_refused_holds_up_no_other(ose, channel):
    channel.mishaps = [None, error(400, 160005)]
    assert names(channel) == ["Ada"]
    assert "the thread is locked" in ose.page("webhooks")
    ose.undo()
    ose.retainer("Cy", ose.party, kind="hireling")
    assert (names(channel), channel.requests) == (["Ada", "Cy"], ["POST"] * 3)


def test_a_message_that_was_deleted_by_hand_stops_nothing(ose, channel):
    channel.read()
    channel.messages.popitem()
    ose.undo()
    ose.retainer("Cy", ose.party, kind="hireling")
    assert names(channel) == ["Ada", "Cy"]
    assert channel.requests == ["POST", "POST", "DELETE", "POST"]


def test_another_senders_claim_holds_until_it_lapses(channel):
    assert Webhook.objects.claim(channel.webhook.id, timedelta(seconds=30))
    assert (names(channel), wait_of(channel)) == ([], 30)
    assert names(channel) == ["Ada", "Bel"]


def test_an_archived_campaign_finishes_posting_and_a_deleted_one_does_not(ose, channel):
    ose.post("delete_campaign")
    assert names(channel) == []
    ose.open("/").button("Restore").post()
    ose.post("archive")
    assert names(channel) == ["Ada", "Bel"]


def test_a_webhook_that_need_not_wait_can_be_claimed_again_at_once(channel):
    pk = channel.webhook.pk
    for _ in range(200):  # Only now and then do both fall in one millisecond.
        webhook = Webhook.objects.claim(pk, delivery.CLAIM_LASTS)
        assert webhook
        delivery._release(webhook)
