from datetime import timedelta
from io import BytesIO
from uuid import uuid4

import pytest
from django.urls import reverse
from django.utils import timezone

from campaigns.models import Campaign, Membership, Token, direct_writes
from tests.game import Game
from tests.visitor import Page

NO_ROOM = "An account can own 2 campaigns, and yours has no room for another."


@pytest.fixture
def full(ose, settings):
    """A GM who owns Hallowmere and one other campaign, and can own no more."""
    settings.MAX_CAMPAIGNS = 2
    assert start(ose).status == 302
    return ose


def send(visitor, route, *arguments, **values):
    url = reverse(route, args=arguments)
    return Page(visitor, visitor.client.post(url, {"key": uuid4().hex} | values))


def start(visitor, **values):
    return send(visitor, "home", name="Another", system_key="ose", **values)


def owned(visitor):
    return Campaign.objects.owned_by(visitor.user).count()


def test_no_page_makes_a_campaign_past_the_quota(full):
    file = BytesIO(full.download("export_campaign").encode())
    for page in (
        start(full),
        send(full, "sample", system_key="ose"),
        send(full, "import_campaign", file=file),
    ):
        assert page.status == 422
        assert NO_ROOM in page
    assert Campaign.with_incomplete.count() == 2


def test_the_operator_can_raise_the_quota_and_a_double_click_uses_its_last_place_once(
    full, settings
):
    settings.MAX_CAMPAIGNS = 3
    assert [start(full, key="twice").status for _ in range(2)] == [302, 302]
    assert owned(full) == 3


def test_a_deleted_campaign_counts_until_it_is_past_restoring(full):
    full.post("delete_campaign")
    assert NO_ROOM in start(full)
    with direct_writes():
        Campaign.objects.exclude(deleted=None).update(deleted=timezone.now() - timedelta(days=31))
    assert start(full).status == 302


def test_an_account_over_its_quota_can_still_play_and_restore(full, settings):
    settings.MAX_CAMPAIGNS = 1
    full.post("delete_campaign")
    assert send(full, "restore_campaign", full.campaign.pk).status == 302
    full.advance(3)
    assert (full.today, owned(full)) == (3, 2)


def test_a_campaign_is_handed_only_to_someone_with_room(full, settings):
    other = Game()
    seat = Membership.objects.create(campaign=other.campaign, user=full.user, role="gm")
    assert f"{full.user}’s has no room" in other.post("set_role", seat, role="owner")
    assert (owned(full), owned(other)) == (2, 1)
    settings.MAX_CAMPAIGNS = 3
    other.post("set_role", seat, role="owner")
    assert (owned(full), owned(other)) == (3, 0)


def test_invitations_and_read_only_links_share_a_quota_that_expiry_does_not_free(ose, settings):
    settings.MAX_LINKS = 2
    aldric, links = ose.employer(), ose.campaign.members.filter(user=None)
    ose.player(aldric)
    ose.post("invite")
    ose.post("make_watch_link", aldric)
    links.update(created=timezone.now() - timedelta(days=15))
    for page in (ose.post("invite"), ose.post("make_watch_link", aldric)):
        assert "The limit is 2 unused invitations and read-only links" in page
    ose.post("remove_member", links.get(role="player"))
    assert ose.post("invite").status == 303
    assert links.count() == 2


def test_the_quota_of_tokens_is_the_operators(ose, settings):
    settings.MAX_TOKENS = 1
    ose.bot()
    assert "The limit is 1 token." in ose.post("make_token")
    assert Token.objects.count() == 1
