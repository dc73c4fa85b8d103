"""Everything is found through its campaign. Routes come from the URLconf, so none is missed."""

import re
from uuid import uuid4

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import path, reverse

from campaigns.models import User
from retainers.models import Employer
from tests.routes import ACT_ROUTES, ROUTES, address_of, by_name, furnish
from tests.visitor import Visitor, post

CAMPAIGN_ROUTES = {name: ids for name, ids in ROUTES.items() if "campaign_id" in ids}
FOR_PLAYERS = {
    *("roster", "my_pay", "party", "journal", "expeditions", "expedition"),
    *("rules", "download_rules", "exports", "roster_csv", "ledger_csv", "tokens"),
    *("life", "memorial"),
    *("print_cards", "print_party", "journal_markdown", "recap_markdown", "stores", "gear_of"),
    *("my_hiring", "news"),
}
FOR_ANYONE = {"healthz", "sign_in_by_link", "sign_up_by_link", "set_up", "join", "watch"} | {
    f"account_{page}" for page in ("login", "logout", "signup", "inactive")
}
FOR_ANYONE |= {"join_table", "licences", "arms"}
FOR_ANYONE |= {route for route in ROUTES if "reset" in route or route.startswith("tools_")}


@pytest.fixture
def ids(osreign):
    return furnish(osreign)


def statuses(visitor, address):
    sent = {"key": uuid4().hex}
    previewed = post(visitor.client, address, sent | {"preview": 1})
    replies = (visitor.client.get(address), post(visitor.client, address, sent), previewed)
    return {reply.status_code for reply in replies}


def test_a_route_that_the_sweeps_would_miss_is_an_error():
    def view(request, **ids):
        raise NotImplementedError

    twins = [path("a/", view, name="a"), path("a/<uuid:dragon_id>/", view, name="a")]
    for patterns in ([path("nameless/", view)], twins):
        with pytest.raises(LookupError, match="needs a name of its own"):
            by_name(patterns)
    with pytest.raises(LookupError, match="roster needs campaign_id"):
        address_of("roster", {})


def test_a_stranger_finds_nothing_even_if_they_run_the_site_and_wait_to_join(osreign, ids):
    stranger = osreign.applicant("Aldric", User.objects.create_user("operator", is_operator=True))
    with osreign.writing_nothing():
        for route in CAMPAIGN_ROUTES:
            assert statuses(stranger, address_of(route, ids)) == {404}, route


def test_only_the_operator_reaches_the_sites_pages(osreign, ids):
    for route in ("operator", "invite_gm", "revoke_invitation", "set_disabled"):
        assert statuses(osreign, address_of(route, ids)) == {403}, route


@pytest.mark.parametrize("holds_a_link", [False, True])
def test_every_view_needs_a_sign_in_unless_it_opts_out(osreign, ids, holds_a_link):
    visitor = (
        osreign.watcher(Employer.objects.get(pk=ids["employer_id"]))
        if holds_a_link
        else Visitor(None)
    )
    for route in ROUTES.keys() - FOR_ANYONE:
        for send in (visitor.client.get, visitor.client.post):
            assert send(address_of(route, ids)).url.startswith(reverse("account_login")), route


@pytest.mark.parametrize("is_theirs", [False, True])
@pytest.mark.parametrize("players_manage", [False, True])
def test_a_player_is_refused_all_but_their_own_pages(osreign, ids, is_theirs, players_manage):
    osreign.send("settings", players_manage=players_manage)
    player = osreign.player(*Employer.objects.filter(pk=ids["employer_id"])[: int(is_theirs)])
    expected = dict.fromkeys(CAMPAIGN_ROUTES, frozenset({403})) | dict.fromkeys(
        FOR_PLAYERS, frozenset({200, 405})
    )
    expected |= {"undo": {403, 405}, "company": {404, 405}, "foundry_actor": {404, 405}}
    expected |= {"redraw_arms": {403, 405}, "redraw_employer_arms": {403, 405}}
    expected |= {"make_token": {200, 405}, "revoke_token": {404, 405}, "mark_read": {204, 405}}
    if players_manage:
        expected["march"] = {204, 422}  # It names nobody.
        expected["dice_box"] = {200, 422}
    if is_theirs and players_manage:
        expected["movement"] = {200, 422}
        expected |= dict.fromkeys(("pay", "gear", "hit_points", "notes"), frozenset({200, 422}))
        expected |= dict.fromkeys(("equip", "hand_over", "sell_item"), frozenset({200, 422}))
        expected |= {"edit_item": {200, 422}, "item_menu": {200, 405}, "take_up": {405, 422}}
        expected["put_away"] = {303, 405}
        expected |= dict.fromkeys(("add_condition", "spells"), frozenset({200, 422}))
        expected |= dict.fromkeys(("end_condition", "cast_spell"), frozenset({405, 422}))
        expected["restore_attributes"] = {405, 422}
        for route in ("use_up", "drop_item", "attack", "roll"):  # They act with nothing typed.
            del expected[route]
    else:
        buttons = ("item_menu", "take_up", "put_away", "use_up", "drop_item")
        buttons += ("end_condition", "cast_spell", "restore_attributes")
        expected |= dict.fromkeys(buttons, frozenset({403, 405}))
    expected |= {"write_entry": {200, 422}, "write_report": {200, 422}, "remove_entry": {403, 405}}
    if is_theirs:
        expected |= {"epitaph": {204, 422}, "employer_epitaph": {204, 422}}
    expected["withdraw_request"] = {404, 405}
    if is_theirs:
        expected |= dict.fromkeys(("ask_order", "ask_bonus", "ask_raise"), frozenset({200, 422}))
        expected["ask_offer"] = {204, 422}  # They serve already.
        for route in ("ask_search", "ask_to_go", "ask_dismissal"):  # Nothing need be typed.
            del expected[route]
    del expected["leave_campaign"]
    for route in ("redraw_arms", "redraw_employer_arms") if is_theirs else ():
        del expected[route]  # They have no form, so any POST is an act.
    with osreign.writing_nothing():
        assert {route: statuses(player, address_of(route, ids)) for route in expected} == expected


def test_rows_of_another_campaign_are_not_found_even_by_its_gm(play, osreign, ids):
    other = play("osreign", gm=osreign.user)
    mixed = ids | {"campaign_id": other.campaign.id}
    with osreign.writing_nothing(), other.writing_nothing():
        for route, names in CAMPAIGN_ROUTES.items():
            if len(names) > 1:
                assert statuses(osreign, address_of(route, mixed)) - {405} == {404}, route


def test_ids_from_another_campaign_are_refused_in_a_form(play):
    mine, theirs = play(), play()
    mine.employer()
    outsider = theirs.employer("Outsider")
    enlist = mine.form("enlist").fill(name="Wenna")
    assert mine.refused(enlist, employer=outsider).error("employer")
    assert mine.refused(enlist, employer=mine.party, leader=outsider).error("leader")
    notice = mine.form("search", mine.town, source="notice")
    assert mine.refused(notice, payer=outsider).error("payer")
    assert "Nobody is taking" in mine.refused(mine.form("shares"), hoard="5", taking=[outsider])
    assert "has left" in mine.refused(mine.form("set_out"), going=[outsider])
    assert mine.post("invite", employers=outsider.id).status == 404
    assert "Select a valid choice" in mine.page("ledger", person=outsider)


def test_get_never_writes_and_never_fails(osreign, ids):
    with CaptureQueriesContext(connection) as queries:
        for route in ROUTES:
            assert osreign.client.get(address_of(route, ids)).status_code < 500, route
    # PostgreSQL reads a long result through a cursor.
    statements = {re.sub(r"^DECLARE .*? FOR ", "", each["sql"]).split()[0] for each in queries}
    assert statements - {"SAVEPOINT", "RELEASE"} == {"SELECT"}


@pytest.mark.parametrize("junk", ["", "-1", "9" * 30, "\0", "<b>", "١٢"])
def test_junk_in_every_field_never_fails(osreign, ids, junk):
    for route in ACT_ROUTES:
        page = osreign.open(address_of(route, ids) + "?check=loyalty&source=notice")
        fields = set(page.tree.xpath("//*[@id='page-form']//@name", smart_strings=False))
        form = page.form if fields else None
        for name in fields - {"key", "csrfmiddlewaretoken"}:
            reply = post(osreign.client, form.action, form.values | {name: junk, "preview": "1"})
            assert reply.status_code in {200, 204, 422}, (route, name)
        sent = dict.fromkeys(fields, junk) | {"key": uuid4().hex}
        assert post(osreign.client, address_of(route, ids), sent).status_code < 500, route


def test_a_post_without_its_csrf_token_is_refused(ose):
    client = Client(enforce_csrf_checks=True)
    client.force_login(ose.user)
    with ose.writing_nothing():
        assert client.post(ose.url("advance"), {"days": 1, "key": "k"}).status_code == 403


def test_next_never_leaves_the_campaign(ose):
    reply = ose.form("advance").send(next="https://example.org/").response
    assert reply.url == ose.url("roster")
