"""Invitations and read-only links close when a GM who knows them stops being one, and only then."""

import re
from urllib.parse import urlsplit

import pytest
from django.test import Client

from campaigns.models import Membership, User
from tests.campaigns.test_memberships import co_gm, seat
from tests.visitor import Visitor, words


def links_on(gm):
    return [each["value"] for each in gm.page("players").soup.select("input[readonly]")]


def make_links(gm, employer):
    """An invitation and a read-only link."""
    before = links_on(gm)
    gm.post("invite")
    gm.post("make_watch_link", employer)
    return [link for link in links_on(gm) if link not in before]


def working(links):
    return [Client().get(link.partition("#")[0]).status_code == 200 for link in links]


def card(page, member):
    return page.soup.find(id=f"member-{member.id}")


def operator():
    return Visitor(User.objects.create_user("op", is_operator=True))


def press_beside(gm, label, member):
    page = gm.page("players")
    button = next(b for b in card(page, member).select("button") if words(b) == label)
    return button["data-confirm"], page.button(label, card(page, member))


def leaving(owner, gm):
    page = gm.open("/")
    return page.text, page.button("Leave for good")


def being_removed(owner, gm):
    return press_beside(owner, "Remove", seat(gm))


def being_demoted(owner, gm):
    return press_beside(owner, "Make a player", seat(gm))


def deleting_the_account(owner, gm):
    page = gm.open("/me/")
    return page.text, page.button("Delete my account").fill(name=gm.user.username)


def being_disabled(owner, gm):
    page = operator().open("/site/")
    return words(page.row(gm.user.username)), page.button("Disable", page.row(gm.user.username))


WAYS_OUT = [leaving, being_removed, being_demoted, deleting_the_account, being_disabled]


@pytest.mark.parametrize("way_out", WAYS_OUT)
def test_a_co_gm_takes_only_their_own_links_with_them_and_it_is_said_first(ose, way_out):
    aldric, helper = ose.employer(), co_gm(ose)
    owners, theirs = make_links(ose, aldric), make_links(helper, aldric)
    assert (links_on(helper), links_on(ose)) == (theirs, owners + theirs)
    warning, button = way_out(ose, helper)
    assert "revokes 1 invitation and 1 read-only link" in warning
    assert button.post().status in {302, 303}
    assert working(owners + theirs) == [True, True, False, False]


@pytest.mark.parametrize("way_out", WAYS_OUT)
def test_a_co_gm_who_has_seen_no_link_takes_none(ose, way_out):
    links = make_links(ose, ose.employer())
    warning, button = way_out(ose, co_gm(ose))
    assert "revokes" not in warning
    assert button.post().status in {302, 303}
    assert working(links) == [True, True]


def test_a_link_that_a_co_gm_asks_to_see_goes_with_them(ose):
    links, helper = make_links(ose, ose.employer()), co_gm(ose)
    helper.press("Show the link", on=helper.page("players"))
    assert links_on(helper) == links[:1]
    helper.open("/").button("Leave for good").post()
    assert "That revoked 1 invitation." in helper.open("/")
    assert working(links) == [False, True]


def test_only_the_owner_is_shown_an_invitation_for_a_co_gm(ose):
    helper = co_gm(ose)
    ose.post("invite", co_gm=1)
    assert helper.post("show_link", Membership.objects.get(user=None)).status == 403
    assert links_on(helper) == []


def test_revoking_an_unused_co_gm_invitation_leaves_every_other_link(ose):
    make_links(ose, ose.employer())
    ose.post("invite", co_gm=1)
    links, page = links_on(ose), ose.page("players")
    page.button("Revoke", card(page, Membership.objects.get(role="gm"))).send()
    assert working(links) == [True, True, False]


def test_a_disabled_owners_links_are_revoked_for_good(ose):
    links, op = make_links(ose, ose.employer()), operator()
    page = op.open("/site/")
    assert "Disabling revokes 1 invitation and 1 read-only link" in page
    page.button("Disable").post()
    assert working(links) == [False, False]
    op.open("/site/").button("Enable").post()
    assert working(links) == [False, False]


def test_a_former_owner_takes_the_links_of_their_time_and_no_later_one(ose):
    aldric, heir = ose.employer(), co_gm(ose)
    earlier = make_links(heir, aldric)
    ose.press("Hand over", on=ose.page("players"))
    later = make_links(heir, aldric)
    assert working(earlier) == [True, True]
    ose.open("/").button("Leave for good").send()
    assert working(earlier + later) == [False, False, True, True]


def test_a_player_stays_when_the_gm_who_invited_them_goes(ose):
    helper, player = co_gm(ose), Visitor(User.objects.create_user("ada"), ose.campaign)
    player.client.post(make_links(helper, ose.employer())[0])
    helper.post("leave_campaign")
    assert "You are at the table" in player.page()


def test_an_operators_invitations_go_with_their_account(db):
    op = operator()
    op.client.post("/site/invite/")
    link, page = re.search(r"http\S+", op.open("/site/").text)[0], op.open("/me/")
    assert "revokes 1 invitation" in page
    page.button("Delete my account").post(name="op")
    assert working([link]) == [False]


def test_in_an_archived_campaign_the_table_can_still_be_changed(ose):
    helper, player = co_gm(ose), ose.player()
    links = make_links(ose, ose.employer())
    ose.bot()
    ose.press("Archive", on=ose.page("settings"))
    for route in ("players", "tokens"):
        assert not ose.page(route).soup.select("main [form=quick]")
    press_beside(ose, "Remove", seat(player))[1].send()
    ose.press("Revoke", on=ose.page("players"))
    ose.press("Hand over", on=ose.page("players"))
    assert player.open(ose.url("roster")).status == 404
    assert (working(links), seat(helper).role) == ([False, True], "owner")


def test_a_kept_journal_forgets_a_player_who_left_and_then_deleted_their_account(ose):
    aldric = ose.employer()
    wenna, player = ose.retainer("Wenna", aldric), ose.player(aldric)
    ose.send("settings", players_manage=True)
    player.send("notes", wenna, notes="Hums")
    player.post("leave_campaign")
    assert player.user.username in ose.page("journal")
    player.open("/me/").button("Delete my account").post(name=player.user.username)
    journal = ose.page("journal")
    assert (player.user.username in journal, "a former member" in journal) == (False, True)


def dies_owing_6_gp(game, **lots):
    """Aldric dies after three days of Wenna at 2 gp, and of Pell for nothing."""
    aldric = game.employer()
    served = {"wenna": game.retainer("Wenna", aldric, wage="2 gp", payday="none")}
    served["pell"] = game.retainer("Pell", aldric, wage="0")
    watcher, player = game.watcher(aldric), game.player(aldric)
    game.advance(3)
    chosen = {f"lot_{each.id.hex}": lots.get(name, "release") for name, each in served.items()}
    game.send("succession", aldric, fate="died", **chosen)
    return aldric, watcher, player


def test_a_read_only_link_follows_whoever_steps_up_and_undo_takes_it_back(ose):
    _, watcher, _ = dies_owing_6_gp(ose, pell="step up", wenna="heir")
    assert "Pell’s retinue" in watcher.open(watcher.address)
    assert "A read-only link to Pell’s retinue" in ose.page("players")
    ose.undo()
    assert "Pell’s retinue" not in watcher.open(watcher.address)
    assert "A read-only link to Aldric’s retinue" in ose.page("players")


def test_a_read_only_link_without_an_heir_says_so_and_can_be_pointed_at_a_new_character(ose):
    aldric, watcher, _ = dies_owing_6_gp(ose)
    page = watcher.open(watcher.address)
    assert ("Aldric has died" in page, "You owe 6 gp" in page) == (True, True)
    mirel = ose.employer("Mirel")
    ose.retainer("Tam", mirel)
    change = ose.page("players").button("Change")
    assert "still in play" in change.post(employer=aldric)
    change.send(employer=mirel)
    page = watcher.open(watcher.address)
    assert ("Mirel’s retinue" in page, "Tam" in page, "has died" in page) == (True, True, False)


@pytest.mark.parametrize("system", ["ose", "blitz"])
def test_a_link_to_a_character_who_left_nothing_behind_offers_no_way_to_sign_in(play, system):
    game = play(system)
    aldric = game.employer()
    watcher = game.watcher(aldric)
    game.send("succession", aldric, fate="retired")
    page = watcher.open(watcher.address)
    assert "Aldric has retired" in page
    assert not page.soup.select("#page a")


def test_a_read_only_links_home_screen_icon_opens_the_link(ose):
    watcher = ose.watcher(ose.employer())
    tag = watcher.open(watcher.address).soup.select("link[rel=manifest]")
    assert [each["crossorigin"] for each in tag] == ["use-credentials"]
    manifest = watcher.client.get(watcher.address + tag[0]["href"]).json()
    start, installed = urlsplit(manifest["start_url"]), Visitor(None)
    assert start.fragment not in installed.open(watcher.address + tag[0]["href"]).html
    installed.client.post(start.path, {"token": start.fragment})
    assert "Aldric’s retinue" in installed.open(start.path)
    assert manifest["icons"][0]["src"] == "/static/icon-192.png"


def test_saving_a_plays_row_leaves_a_player_their_dead_characters_debts(ose):
    _, _, player = dies_owing_6_gp(ose)
    mirel = ose.employer("Mirel")
    ose.page("players").button("Save").send(employers=[str(mirel.id)])
    page = player.page()
    assert ("Mirel’s retinue" in page, "You owe 6 gp" in page) == (True, True)
    ose.page("players").button("Save").send(employers=False)
    assert "Aldric’s retinue" in player.page()


def test_a_dead_characters_debts_can_be_given_to_another_player(ose):
    aldric, _, first = dies_owing_6_gp(ose)
    first.post("leave_campaign")
    second, page = ose.player(), ose.page("players")
    assert "Aldric (died, in debt)" in page
    page.button("Save").send(employers=[str(aldric.id)])
    assert "You owe 6 gp" in second.page()


def test_a_read_only_link_that_follows_an_heir_still_shows_the_dead_characters_debts(ose):
    _, watcher, _ = dies_owing_6_gp(ose, pell="step up")
    page = watcher.open(watcher.address)
    assert ("Pell’s retinue" in page, "You owe 6 gp" in page) == (True, True)
