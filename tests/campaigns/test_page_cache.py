"""A kept page is served again, but never once it is stale, and never to anyone else."""

import gzip

from django.core.cache import caches
from django.core.cache.backends.locmem import LocMemCache
from django.db.models import F
from django.test import Client

from campaigns.models import Campaign, Membership, direct_writes
from tests.visitor import Visitor


def csrf_token(page):
    return page.soup.select_one("#quick [name=csrfmiddlewaretoken]")["value"]


def seat_of(visitor):
    return Membership.objects.get(user=visitor.user, campaign=visitor.campaign)


def test_an_unchanged_page_is_not_built_again(ose, monkeypatch):
    ose.retainer("Wenna", ose.employer())
    ose.page()
    monkeypatch.setattr("retainers.display.roster.roster", lambda *arguments: 1 / 0)
    assert "Wenna" in ose.page()


def test_a_page_is_kept_for_its_own_address(ose):
    aldric = ose.employer()
    wenna, tam = ose.retainer("Wenna", aldric), ose.retainer("Tam", aldric)
    assert "Wenna" in ose.page("retainer", wenna)
    assert "Wenna" not in ose.page("retainer", tam)
    assert ose.page().row("Tam")
    assert "Nobody matches" in ose.page(q="xyzzy")


def test_no_member_gets_the_page_of_another(play):
    game, other = play(), play()
    aldric, mirel = game.employer("Aldric"), game.employer("Mirel")
    game.retainer("Wenna", aldric)
    game.candidate("Xyzzy")
    first, second = game.player(aldric), game.player(mirel)
    assert "Xyzzy" in game.page("journal")
    assert "Xyzzy" not in first.page("journal")
    assert "Xyzzy" not in game.page("journal", **{"as": aldric})
    assert "Xyzzy" not in other.page("journal")
    assert "Aldric’s retinue" in first.page()
    assert "Aldric’s retinue" not in second.page()


def test_a_change_of_role_shows_even_if_no_revision_moves(ose):
    ose.candidate("Xyzzy")
    helper = ose.player()
    seats = Membership.objects.filter(pk=seat_of(helper).pk)
    seats.update(role=Membership.Role.GM)
    # With the two revisions alike, the role alone tells the pages apart.
    with direct_writes():
        Campaign.objects.filter(pk=ose.campaign.pk).update(public_revision=F("revision"))
    assert "Xyzzy" in helper.page("journal")
    seats.update(role=Membership.Role.PLAYER)
    assert "Xyzzy" not in helper.page("journal")


def test_a_new_name_shows_to_the_gm_and_the_player(ose):
    aldric = ose.employer()
    wenna, player = ose.retainer("Wenna", aldric), ose.player(aldric)
    assert "Wenna" in ose.page()
    assert "Wenna" in player.page("party")
    ose.send("edit_retainer", wenna, name="Gwen")
    ose.send("settings", name="Blackfen")
    assert ose.page().row("Gwen")
    assert "Gwen" in player.page("party")
    assert "Blackfen" in player.page("party")


def test_a_change_of_rules_shows_to_a_player(ose):
    player = ose.player()
    switch, option = next(iter(ose.campaign.system.switches.items()))
    assert f"{option.label} off" in player.page("rules", section="all")
    ose.send("settings", **{f"switch_{switch}": True})
    assert f"{option.label} on" in player.page("rules", section="all")


def test_a_kept_page_has_the_csrf_token_and_the_key_of_this_request(ose):
    ose.employer()
    laptop = ose.page()
    phone = Visitor(ose.user, ose.campaign)
    phone.client = Client(enforce_csrf_checks=True)
    phone.client.force_login(ose.user)
    page = phone.page()
    keys = {each.soup.select_one("#quick [name=key]")["value"] for each in (laptop, page)}
    assert len(keys) == 2
    assert page.button("+1 day").post(csrfmiddlewaretoken=csrf_token(laptop)).status == 403
    assert page.button("+1 day").post().status == 303


def test_a_notice_is_shown_once_and_is_not_kept(ose):
    ose.employer()
    ose.page().button("+1 day").post()
    assert ose.page().soup.select(".toast")
    assert not ose.page().soup.select(".toast")


def test_a_new_release_serves_none_of_the_old_pages():
    """A cache within the process ends with it. A shared one would need the release in its keys."""
    assert isinstance(caches["pages"], LocMemCache)


def test_a_kept_page_is_compressed_with_padding_of_a_random_length(ose):
    ose.employer()
    headers = {"Accept-Encoding": "gzip", "HX-Request": "true"}
    replies = [ose.client.get(ose.url("roster"), headers=headers).content for _ in range(10)]
    assert len({gzip.decompress(reply) for reply in replies}) == 1
    assert len({len(reply) for reply in replies}) > 1
