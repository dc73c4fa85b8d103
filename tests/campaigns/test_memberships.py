import re
from datetime import timedelta

import pytest
from django.apps import apps
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from campaigns import archiving
from campaigns.accounts import closing
from campaigns.models import Campaign, Membership, User
from tests.campaigns.test_accounts import NEW_ACCOUNT
from tests.game import GP, new_user, state
from tests.travel import imported
from tests.visitor import Page, Visitor, words


def seat(visitor):
    return visitor.user.memberships.get(campaign=visitor.campaign)


def co_gm(game):
    game.press("Invite a co-GM", on=game.page("players"))
    link = game.page("players").soup.select("[aria-label='Invitation link']")[-1]["value"]
    visitor = Visitor(new_user("co"), game.campaign)
    visitor.client.post(link)
    return visitor


def live(member):
    return Client().get("/live", headers={"X-Live-Token": member.live_token})


@pytest.fixture
def operator(db):
    return Visitor(User.objects.create_user("op", is_operator=True))


def test_the_operator_invites_a_gm_once_and_can_revoke_a_link(operator):
    def invite():
        operator.client.post("/site/invite/")
        return re.search(r"http\S+", operator.open("/site/").text)[0]

    revoked = invite()
    operator.open("/site/").button("Revoke").post()
    link = invite()
    assert Client().post(link, NEW_ACCOUNT).url == "/"
    assert not User.objects.get(username="ada").is_operator
    assert [Client().get(each).status_code for each in (link, revoked)] == [404, 404]


def test_the_operators_page_lists_names_and_no_secrets_and_disables_an_account(operator, ose):
    ose.retainer("Wenna", ose.party, gm_notes="xyzzy")
    page, member = operator.open("/site/"), seat(ose)
    assert f"Hallowmere Old-School Essentials · owned by {ose.user} · 1 member" in page
    assert not {"Wenna", "xyzzy"} & set(page.text.split())
    page.button("Disable").post()
    assert (ose.open("/").status, live(member).status_code) == (302, 404)
    operator.open("/site/").button("Enable").post()
    assert live(member).status_code == 200
    assert operator.client.post("/site/disable/", {"user": "op"}).status_code == 404


def test_a_co_gm_runs_the_game_but_not_the_table(ose):
    helper, another, player = co_gm(ose), co_gm(ose), ose.player()
    helper.send("advance", days=1)
    ose.post("invite", co_gm=1)
    assert not helper.page("players").soup.select("[aria-label='Invitation link']")
    for route, rows, values in (
        ("invite", (), {"co_gm": 1}),
        ("set_role", (seat(player),), {"role": "gm"}),
        ("remove_member", (seat(another),), {}),
        ("remove_member", (seat(ose),), {}),
        ("archive", (), {}),
        ("delete_campaign", (), {}),
    ):
        with ose.writing_nothing():
            assert helper.post(route, *rows, **values).status == 403, route
    assert helper.post("remove_member", seat(player)).status == 303


def test_a_demoted_gm_loses_the_secrets_at_once(ose):
    helper = co_gm(ose)
    ose.candidate("Xyzzy")
    before = seat(helper)
    assert "Xyzzy" in helper.page("journal")
    ose.press("Make a player", on=ose.page("players"))
    assert "Xyzzy" not in helper.page("journal")
    assert live(before).status_code == 404


def test_a_campaign_is_handed_over_and_never_left_without_an_owner(ose):
    helper = co_gm(ose)
    assert "without its owner" in ose.post("leave_campaign")
    ose.post("invite")
    unclaimed = Membership.objects.get(user=None)
    assert "working account" in ose.post("set_role", unclaimed, role="owner")
    assert seat(ose).is_owner
    ose.press("Hand over", on=ose.page("players"))
    assert (seat(ose).role, seat(helper).role) == ("gm", "owner")
    ose.open("/").button("Leave for good").send()
    assert ose.open(ose.url("roster")).status == 404


def test_an_archived_campaign_can_be_read_but_not_changed(ose):
    ose.press("Archive", on=ose.page("settings"))
    assert "archived" in ose.refused(ose.form("advance"))
    ose.press("Bring back", on=ose.page("settings"))
    ose.advance(1)


def test_a_deleted_campaign_is_gone_for_all_and_restorable_by_its_owner(ose):
    ose.retainer("Wenna", ose.party, wage="1")
    player, before = ose.player(), state(ose.campaign)
    ose.press("Delete the campaign", on=ose.page("settings"))
    assert [each.open(ose.url("roster")).status for each in (ose, player)] == [404, 404]
    assert (live(seat(player)).status_code, "Hallowmere" in player.open("/")) == (404, False)
    restore = ose.open("/").button("Restore")
    assert player.client.post(restore.action).status_code == 404
    restore.post()
    assert state(ose.campaign) == before
    assert player.page()


def rows_of(campaign):
    owned = (m for m in apps.get_models() if any(f.name == "campaign" for f in m._meta.fields))
    return sum(model._base_manager.filter(campaign=campaign.id).count() for model in owned)


def test_after_thirty_days_a_deleted_campaign_is_purged_and_no_other_is_touched(play):
    gm = Visitor(new_user())
    for _ in range(2):
        gm.open("/").button("Look around a sample").post()
    doomed, kept = Campaign.objects.all()
    before = rows_of(kept)
    Campaign.objects.filter(pk=doomed.pk).update(deleted=timezone.now() - timedelta(days=30))
    assert "Restore" not in gm.open("/")
    archiving.purge_expired()
    assert (rows_of(doomed), rows_of(kept), Campaign.with_incomplete.count()) == (0, before, 1)


def test_deleting_an_account_takes_lone_campaigns_and_leaves_shared_ones(ose):
    helper, player = co_gm(ose), ose.player()
    helper.send("advance", days=1)
    helper.open("/").button("Look around a sample").post()

    def delete(visitor, name=None):
        sent = {"delete": 1, "name": name or visitor.user.username}
        return Page(visitor, visitor.client.post("/me/", sent))

    assert "Hand it over or delete it first" in delete(ose)
    assert "not your user name" in delete(helper, "someone")
    assert delete(helper).status == 302
    assert list(Campaign.objects.all()) == [ose.campaign]
    assert "a former member" in player.page("journal")
    assert not User.objects.filter(pk=helper.user.pk).exists()


@pytest.mark.parametrize("proxies", [0, 1])
def test_a_forged_forwarding_header_does_not_evade_the_sign_in_limit(db, settings, proxies):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = proxies

    def attempt(n, real="203.0.113.7"):
        headers = {"X-Forwarded-For": f"198.51.100.{n}, {real}"}
        sent = {"login": f"guess{n}", "password": "wrong"}
        return b"Too many" in Client().post("/account/sign-in/", sent, headers=headers).content

    assert [attempt(n) for n in range(12)][9:] == [False, True, True]
    assert attempt(99, real="203.0.113.8") == (not proxies)


def test_a_read_only_link_shows_one_retinue_live_until_it_is_revoked(ose):
    aldric, mirel = ose.employer(), ose.employer("Mirel")
    ose.retainer("Wenna", aldric)
    ose.retainer("Other", mirel)
    ose.send("settings", players_manage=True)
    watcher, member = ose.watcher(aldric), Membership.objects.get(role="watcher")
    page = watcher.open(watcher.address)
    assert ("Wenna" in page, "Other" in page) == (True, False)
    assert not page.soup.select("#page a, #page button")
    assert "noindex" in page.response["X-Robots-Tag"]
    assert live(member).status_code == 200
    assert ose.page("players").soup.select_one(".qr svg path")

    stranger = Visitor(None)
    assert "Wenna" not in stranger.open(watcher.address)
    assert stranger.client.post(watcher.address, {"token": "guess"}).status_code == 404
    ose.press("Revoke", on=ose.page("players"))
    assert (watcher.open(watcher.address).status, live(member).status_code) == (404, 404)


def test_view_as_player_shows_what_the_player_sees(ose):
    aldric = ose.employer()
    ose.retainer("Wenna", aldric, wage="1")
    ose.candidate("Xyzzy")
    ose.advance(1)
    player = ose.player(aldric)
    for route in ("roster", "my_pay", "my_hiring", "journal", "party", "expeditions"):
        pretended = ose.page(route, **{"as": aldric})
        theirs = player.page(route).soup.main
        for control in theirs.select(
            "a[data-dialog], button[form], #requests"
        ):  # A viewer has none.
            control.extract()
        assert words(pretended.soup.main) == words(theirs)
        assert all(
            f"as={aldric.id}" in tab["href"]
            for tab in pretended.soup.select(".top nav a:not(.push)")
        )
    assert not ose.player().page("roster", **{"as": aldric}).soup.select("main .facts")


def test_players_can_be_let_manage_their_own_retinue_without_moving_a_secret(osreign):
    aldric = osreign.employer()
    wenna, hidden = osreign.retainer("Wenna", aldric, wage="2"), osreign.candidate()
    player = osreign.player(aldric)
    osreign.advance(1)
    assert "Pay 2 gp" not in player.page()
    osreign.send("settings", players_manage=True)
    player.press("Pay 2 gp")
    player.send("gear", osreign.service(wenna), memo="Rope", amount="1", reward=True)
    player.send("hit_points", wenna, hp="-1")
    player.send("notes", wenna, notes="Hums", gm_notes="Forged")
    wenna = osreign.now(wenna)
    assert (osreign.gear(wenna), wenna.hp, wenna.notes, wenna.gm_notes) == ("Rope", 2, "Hums", "")
    assert (osreign.purse(aldric), osreign.loyalty(wenna)) == (-3 * GP, 0)
    assert player.post("notes", hidden).status == 404


@pytest.mark.parametrize("route", ["remove_member", "set_role"])
def test_a_former_co_gm_cannot_come_back_by_a_link_that_they_kept(ose, route):
    second = co_gm(ose)
    second.post("invite")
    kept = second.page("players").soup.select_one("[aria-label='Invitation link']")["value"]
    ose.post(route, seat(second), role="player")
    assert second.client.post(kept).status_code == 404


def test_enabling_an_account_again_does_not_revive_its_sessions(operator):
    phone = Visitor(new_user())
    for more in ({}, {"enable": 1}):
        operator.client.post(reverse("set_disabled"), {"user": phone.user.username} | more)
    assert phone.open("/").status == 302


def test_without_mail_no_reset_is_offered(db):
    assert "/account/reset/" not in Visitor(None).open(reverse("account_login")).html


def test_deleting_an_account_leaves_a_namesake_in_a_strangers_imported_campaign(ose, play):
    ose.employer()
    copy, name = imported(play("ose"), ose.download("export_campaign")), ose.user.username
    closing.delete_account(ose.user)
    assert name in copy.page("journal")
