"""The API's actions by name, and its routes for members."""

from urllib.parse import urlencode
from uuid import uuid4

import pytest

from campaigns import memberships
from campaigns.models import Membership
from campaigns.tokens import keys
from retinue.api.action_table import ACTIONS
from rules.games import load_system, system_names
from tests.game import GP
from tests.retinue.test_query_counts import CountingClient
from tests.routes import GM_ROUTES, ROUTES, furnish
from tests.tour import inputs
from tests.tour.stage import Stage, accounts, sample_campaign
from tests.visitor import Bot

ID_NAMES = {"service": "engagement_id"}


def subject(action, pk, service):
    about = {"about": str(pk)} if action.about else {}
    return about | ({"among": [str(service)]} if action.among == "chosen" else {})


def game_for(action):
    """The first that has a use for it."""
    games = ("ose", *system_names())
    return next(key for key in games if not inputs.lacks(every_option(key), action.page))


def every_option(key):
    return load_system(key, frozenset(load_system(key).switches))


@pytest.mark.parametrize("system", sorted({game_for(action) for action in ACTIONS.values()}))
def test_each_action_is_described_done_and_undone(db, system):
    gm, player = accounts()
    stage = Stage(sample_campaign(gm, player, system, 10), gm, player, CountingClient)
    bot = Bot(keys.issue(stage.campaign.members.get(user=gm), uuid4().hex, "Bot", read_only=False))
    for name, action in ACTIONS.items():
        if game_for(action) != system:
            continue
        row = stage.rows[inputs.ABOUT.get(action.page, ROUTES[action.page][-1])]
        sent = subject(action, row.pk, stage.retinue[0].retainer_id)
        chosen = inputs.query(stage, action.page)
        form = bot.get(f"/actions/{name}?{urlencode(sent | chosen, doseq=True)}")
        fields = {each["name"]: each for each in form["fields"]}
        typed = {k: v for k, v in inputs.typed(stage, action.page).items() if k in fields}
        for key, field in fields.items():
            if field["required"] and field["choices"] and not field["default"]:
                typed.setdefault(key, next(iter(field["choices"])))
        done = bot.post(f"/actions/{name}", fields=chosen | typed, overrule=True, **sent)
        assert done["act"], name
        bot.post(f"/journal/{done['act']['id']}/undo", overrule=True)


def test_each_action_has_the_rights_of_its_page(play, osreign):
    ids = furnish(osreign)
    watching, player = osreign.bot(writes=False), osreign.player().bot()
    outsider = play("osreign").bot()
    with osreign.writing_nothing():
        for name, action in ACTIONS.items():
            id_name = ID_NAMES.get(action.about, f"{action.about}_id")
            assert ROUTES[action.page][1:] == ((id_name,) if action.about else ()), name
            path, sent = f"/actions/{name}", subject(action, ids.get(id_name), ids["engagement_id"])
            assert watching.call("post", path, **sent).status_code == 403, name
            assert player.call("post", path, **sent).status_code == 403, name
            assert player.call("get", path, **sent).status_code == 403, name
            if sent:
                assert outsider.call("post", path, **sent).status_code == 404, name


def test_a_player_who_manages_does_what_their_pages_do(ose):
    aldric = ose.employer()
    tam, pell = ose.retainer("Tam", aldric), ose.retainer("Pell", ose.employer("Mirel"))
    ose.send("edit_retainer", tam, gm_notes="A spy.")
    ose.send("settings", players_manage=True)
    bot, path = ose.player(aldric).bot(), "/actions/edit-notes"
    assert ACTIONS["edit-notes"].page not in GM_ROUTES
    assert "spy" not in str(bot.get(path, about=tam.id))
    bot.post(path, about=str(tam.id), fields={"notes": "Snores."})
    assert (ose.now(tam).notes, ose.now(tam).gm_notes) == ("Snores.", "A spy.")
    assert bot.call("post", path, about=str(tam.id), fields={"gm_notes": ""}).status_code == 422
    assert bot.call("post", path, about=str(pell.id), fields={"notes": "x"}).status_code == 403


def test_an_action_names_what_is_wrong_counts_once_and_can_be_overruled(ose):
    bot, tam = ose.bot(), ose.retainer("Tam", ose.employer(), wage="2 gp", per="day")
    about, novice = {"about": str(tam.id)}, ose.employer("Novice", level=1)
    hob = ose.retainer("Hob", ose.employer("Mirel", level=5), level=3, wage="0")
    too_high = {"about": str(hob.id), "fields": {"employer": str(novice.id)}}
    with ose.writing_nothing():
        for name, sent, field in (
            ("change-terms", {}, "about"),
            ("change-terms", about | {"fields": {"wage": "lots"}}, "wage"),
            ("change-terms", about | {"fields": {"wings": 2}}, "wings"),
            ("change-terms", about | {"among": []}, "among"),
            ("stay-behind", about | {"fields": {"day": 1}}, "day"),
            ("pay-service", about | {"fields": {"in_part": "no"}}, "in_part"),
            ("dismiss-several", {}, "among"),
        ):
            reply = bot.call("post", f"/actions/{name}", **sent)
            assert (reply.status_code, reply.json()["field"]) == (422, field)
        assert bot.call("post", "/actions/fly").status_code == 404
        assert bot.call("post", "/actions/transfer", **too_high).json()["can_overrule"]
    bot.post("/actions/transfer", overrule=True, **too_high)
    assert ose.service(hob).employer == novice

    fee = about | {"fields": {"amount": "3 gp"}}
    assert bot.post("/actions/earn-fee", key="k", **fee) == bot.post(
        "/actions/earn-fee", key="k", **fee
    )
    ose.advance(2)
    service = bot.get("/accounts")["services"][0]
    assert service["owed"]["minor"] == (3 + 2 * 2) * GP


def test_a_company_is_read_with_the_orders_that_it_can_be_given(play):
    game = play("blitz")
    aldric, bot = game.employer(), game.bot()
    game.retainer("Tam", aldric)
    board = bot.get(f"/employers/{aldric.id}/company")
    assert [card["name"] for group in board["groups"] for card in group["cards"]] == ["Tam"]
    order = {"order": board["commands"][0]["order"]}
    assert bot.post("/actions/give-order", about=str(aldric.id), fields=order)["act"]


def test_a_gm_invites_seats_and_removes(ose):
    aldric, mirel, bot = str(ose.employer().id), str(ose.employer("Mirel").id), ose.bot()
    invited = bot.post("/members", employers=[aldric])["items"][-1]
    assert (invited["plays"], invited["url"] in ose.page("players").html) == ([aldric], True)
    seated = bot.post(f"/members/{invited['id']}/seat", employers=[mirel])["items"][-1]
    assert seated["plays"] == [mirel]
    link = bot.post("/members/read-only-link", employer=aldric)["items"][-1]
    assert bot.post(f"/members/{link['id']}/shows", employer=mirel)["items"][-1]["shows"] == mirel
    bot.post(f"/members/{link['id']}/remove")
    (owner,) = bot.post(f"/members/{invited['id']}/remove")["items"]
    assert bot.call("post", f"/members/{owner['id']}/remove").status_code == 422
    ose.post("set_role", ose.player().user.memberships.get(), role="owner")
    assert bot.call("post", "/archive", archived=True).status_code == 403


def test_no_token_gives_a_way_in_as_a_gm_and_a_read_only_one_gives_none(ose):
    bot, reader = ose.bot(), ose.bot(writes=False)
    assert bot.call("post", "/members", co_gm=True).status_code == 422
    memberships.invite(ose.campaign.members.get(), Membership.Role.GM)
    bot.post("/members")
    shown = [(each["role"], bool(each["url"])) for each in bot.get("/members")["items"]]
    assert shown == [("owner", False), ("gm", False), ("player", True)]
    assert [each["url"] for each in reader.get("/members")["items"]] == [None] * 3
