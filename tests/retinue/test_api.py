import re
from uuid import uuid4

import pytest
import schemathesis
from django.core import signals
from django.core.handlers.wsgi import WSGIHandler
from django.db import close_old_connections
from hypothesis import given, settings
from schemathesis import checks

from campaigns.models import Token, User
from tests.game import EVERY_GAME, GP
from tests.routes import API_ROUTES, furnish
from tests.visitor import Bot, Visitor

ENOUGH = {
    "/employers": {"name": "Ada"},
    "/retainers": {"name": "Ada", "employer": uuid4().hex},
    "/places/{place_id}/search": {"source": "tavern"},
    "/retainers/{retainer_id}/offer": {"employer": uuid4().hex},
    "/retainers/{retainer_id}/factors": {"factors": {}},
    "/retainers/{retainer_id}/hp": {"hp": "-1"},
    "/retainers/{retainer_id}/items": {"item": "Rope"},
    "/holders/{holder_id}/items": {"item": "Rope"},
    "/holders/{holder_id}/hand-over": {"to": uuid4().hex, "items": {}},
    "/items/{item_id}/sell": {"amount": "1"},
    "/import": {"text": "Ada"},
    "/import/preview": {"text": "Ada"},
    "/retainers/{retainer_id}/roll": {"check": "save_death"},
    "/retainers/{retainer_id}/conditions": {"name": "dazed"},
    "/retainers/{retainer_id}/end-condition": {"name": "dazed"},
    "/retainers/{retainer_id}/spells": {"names": {}},
    "/saves": {"retainers": [uuid4().hex], "check": "save_death"},
    "/damage": {"retainers": [uuid4().hex], "damage": 1},
    "/dice": {"formula": "d6"},
    "/join-requests/approve": {"requests": []},
    "/join-requests/turn-away": {"requests": []},
    "/advance": {"days": 1},
    "/archive": {"archived": False},
    "/members/read-only-link": {"employer": uuid4().hex},
    "/members/{member_id}/shows": {"employer": uuid4().hex},
    "/webhooks": {"url": "https://discord.com/api/webhooks/2/made-up"},
    "/webhooks/{webhook_id}": {"name": "News"},
    "/entries": {"text": " "},
    "/expeditions/{expedition_id}/march": {"who": uuid4().hex, "row": "front"},
    "/expeditions/{expedition_id}/down": {"who": uuid4().hex},
    "/expeditions/{expedition_id}/loot": {"found": "5"},
    "/expeditions/{expedition_id}/move-loot": {"item": uuid4().hex, "to": None},
    "/expeditions/{expedition_id}/strike-foe": {"name": "Rats", "xp": 5},
    "/expeditions/{expedition_id}/check": {"check": "loyalty"},
    "/rules": {"sections": {}},
    "/split": {"hoard": "5"},
    "/rulings/{ruling_id}/answer": {"choice": 0},
    "/ask-search": {"source": "tavern"},
    "/retainers/{retainer_id}/ask-order": {"words": "open the tomb"},
    "/retainers/{retainer_id}/ask-bonus": {"amount": "1"},
    "/retainers/{retainer_id}/xp": {"xp": 5},
    "/retainers/{retainer_id}/bonus": {"amount": "5"},
    "/retainers/{retainer_id}/pay-back": {"amount": "5"},
}


NOT_IN_OSREIGN = {
    "/budgets",
    "/employers/{employer_id}/company",
    "/retainers/{retainer_id}/foundry",
}


def statuses(bot, ids):
    return {
        (verb, path): bot.call(verb, path.format(**ids), **ENOUGH.get(path, {})).status_code
        for verb, path in API_ROUTES
    }


def test_an_evening_by_the_api(ose):
    bot = ose.bot()
    table = bot.get("/campaign")
    (aldric,) = bot.post("/employers", name="Aldric", sheet={"cha": 13, "level": 3})["employers"]
    found = bot.post(f"/places/{table['places'][0]['id']}/search", source="tavern")["retainers"]
    assert [each["id"] for each in bot.get("/retainers", status="candidate")["items"]] == found
    terms = {"employer": aldric, "wage": "2 gp", "per": "day", "upkeep": "0", "share": "1/2"}
    offer = bot.post(f"/retainers/{found[0]}/offer", dice=[4, 4], **terms)
    assert offer["act"]["rolls"][0]["outcome"] == "accept"
    hired = f"/retainers/{found[0]}"

    bot.post(f"{hired}/shift", by=1, reason="A gift")
    (roll,) = bot.post(f"{hired}/check", dice=[5, 5], options={"modifier": 0})["act"]["rolls"]
    assert (roll["outcome"], roll["dice"], roll["odds"]["pass"]) == ("fail", [5, 5], "5/6")
    (ruling,) = bot.get("/rulings")["items"]
    bot.post(f"/rulings/{ruling['id']}/answer", choice=len(ruling["answers"]) - 1)
    assert [each["score"] for each in bot.get(f"{hired}/history")["items"]] == [9, 9, 8, 8]

    bot.post("/advance", days=7)
    assert bot.get(hired)["service"]["owed"] == {"minor": 14 * GP, "text": "14 gp"}
    assert bot.call("post", f"{hired}/pay", seen=1).json()["field"] == "seen"
    bot.post(f"{hired}/pay", amount="4")
    assert bot.post("/pay", seen=10 * GP)["ledger"][0]["amount"]["minor"] == 10 * GP
    split = bot.post("/split", hoard="300 gp")
    assert [row["amount"]["text"] for row in split["ledger"]] == ["200 gp", "100 gp"]
    bot.post(f"/journal/{split['act']['id']}/undo")
    assert bot.get("/ledger")["items"][0]["undone"]
    alone = bot.post("/split", hoard="300 gp", shares={aldric: None})["ledger"]
    assert [(row["target"], row["amount"]["text"]) for row in alone] == [("Aldric", "300 gp")]


@pytest.mark.parametrize("system", EVERY_GAME)
def test_every_game_hires_and_checks(play, system):
    game = play(system)
    bot, aldric = game.bot(), game.employer()
    (tam,) = bot.post("/retainers", name="Tam", employer=str(aldric.id))["retainers"]
    pell = game.candidate("Pell")
    bot.post(f"/retainers/{pell.id}/offer", employer=str(aldric.id), roll=False, overrule=True)
    assert [each["name"] for each in bot.get("/retainers")["items"]] == ["Tam", "Pell"]
    assert [each["id"] for each in bot.get("/retainers", name="TÁM")["items"]] == [tam]
    shifted = bot.call("post", f"/retainers/{tam}/shift", by=1, reason="Why not").json()
    if game.campaign.system.scores.tracks:
        assert shifted["act"]["lines"]
    else:
        assert shifted["error"] == "There is no score to shift."
    if game.campaign.system.scores.checks:
        assert bot.client.generic("POST", f"/api/v1/retainers/{tam}/check").json()["act"]["rolls"]


def test_a_key_counts_once_and_a_refusal_does_not_spend_it(ose):
    bot, tam = ose.bot(), ose.retainer("Tam", ose.employer())
    check = f"/retainers/{tam.id}/check"
    assert bot.call("post", check, key="k", dice=[7, 1]).json()["field"] == "dice"
    first = bot.post(check, key="k")
    with ose.writing_nothing():
        assert bot.post(check, key="k") == first
        assert bot.call("post", "/advance", key="k", days=1).status_code == 409


def test_a_refusal_names_its_field_and_a_limit_can_be_overruled(ose):
    bot, aldric = ose.bot(), str(ose.employer().id)
    tam = {"name": "Tam", "employer": aldric}
    with ose.writing_nothing():
        for sent, field in (
            ({"wage": "lots"}, "wage"),
            ({"wage": 200}, "wage"),
            ({"scores": {"loyalty": 99}}, "scores.loyalty"),
            ({"sheet": {"wings": 2}}, "wings"),
            ({"employer": uuid4().hex}, "employer"),
            ({"colour": "red"}, "colour"),
        ):
            reply = bot.call("post", "/retainers", **tam | sent)
            assert (reply.status_code, reply.json()["field"]) == (422, field)
        assert bot.call("post", "/retainers", sheet={"level": 5}, **tam).json()["can_overrule"]
    lines = bot.post("/retainers", sheet={"level": 5}, overrule=True, **tam)["act"]["lines"]
    assert "Overruled by the GM" in lines[-1]


@pytest.mark.parametrize("path", ["/retainers", "/ledger", "/journal"])
def test_pages_follow_on_without_a_gap(ose, path):
    for n in range(5):
        ose.retainer(f"Tam {n}", ose.party, wage="1", kind="hireling")
    ose.advance(1)
    bot = ose.bot(writes=False)
    page, walked = bot.get(path, limit=2), []
    while walked.extend(page["items"]) or page["next"]:
        page = bot.get(path, limit=2, cursor=page["next"])
    assert len(walked) >= 5
    assert walked == bot.get(path)["items"]


def test_each_route_gives_each_caller_their_rights(play, osreign):
    ids, other = furnish(osreign), play("osreign")
    watching, outsider, player = osreign.bot(writes=False), other.bot(), osreign.player().bot()
    with osreign.writing_nothing():
        for stranger in (Bot("retinue_unknown"), Bot("é")):
            assert set(statuses(stranger, ids).values()) == {401}
        assert osreign.client.get("/api/v1/campaign").status_code == 401
        for (verb, path), status in statuses(watching, ids).items():
            assert status != 422, f"{path} needs a valid body in ENOUGH."
            read = 404 if path in NOT_IN_OSREIGN else 200
            assert status == (read if verb == "get" else 403), path
        for (_, path), status in statuses(outsider, ids).items():
            assert status == 404 or "{" not in path, path
        open_to_players = {"/campaign", "/employers", "/retainers", "/ledger", "/journal", "/rules"}
        open_to_players |= {"/news", "/prices", "/holders/{holder_id}"}
        open_to_players |= {"/entries", "/fallen", "/retainers/{retainer_id}/life"}
        open_to_players |= {"/expeditions", "/expeditions/{expedition_id}"}
        open_to_players |= {"/accounts", "/actions", "/clocks", "/party", "/requests"}
        for (verb, path), status in statuses(player, ids).items():
            expected = 200 if verb == "get" and path in open_to_players else 403
            if path == "/news/{act_id}/read":
                expected = 200
            if (verb, path) == ("post", "/entries"):
                expected = 422  # They may write, but not nothing.
            is_unknown = path in {"/retainers/{retainer_id}", "/retainers/{retainer_id}/rolls"}
            is_unknown |= path == "/requests/{request_id}/withdraw"  # It is someone else's.
            assert status == (404 if is_unknown or path in NOT_IN_OSREIGN else expected), path


def test_a_player_who_manages_pays_and_undoes_only_their_own(ose):
    aldric = ose.employer()
    tam, pell = (ose.retainer("Tam", each, wage="2") for each in (aldric, ose.employer("Mirel")))
    ose.send("settings", players_manage=True)
    ose.advance(1)
    bot = ose.player(aldric).bot()
    assert bot.call("post", f"/retainers/{pell.id}/pay").status_code == 403
    assert bot.call("post", f"/retainers/{ose.candidate().id}/pay").status_code == 404
    paid = bot.post(f"/retainers/{tam.id}/pay")
    assert ose.owed(tam) == 0
    bot.post(f"/journal/{paid['act']['id']}/undo")
    assert ose.owed(tam) == 2 * GP


def test_a_token_is_hashed_and_ends_with_whatever_it_rests_on(ose):
    players = [ose.player() for _ in range(3)]
    bots = [player.bot() for player in (*players, ose)]
    assert bots[0].token not in str(list(Token.objects.values())) + players[0].page("tokens").html

    def working():
        return [bot.call("get", "/campaign").status_code == 200 for bot in bots]

    players[0].press("Revoke", on=players[0].page("tokens"))
    ose.post("remove_member", players[1].user.memberships.get())
    User.objects.filter(pk=players[2].user.pk).update(is_active=False)
    assert working() == [False, False, False, True]
    ose.post("delete_campaign")
    assert not any(working())


def test_the_docs_are_open_to_all_and_local(client):
    page = Visitor(None).open("/api/v1/docs")
    assert all(path in page for _, path in API_ROUTES)
    assert not re.search(r'(src|href)="(https?:)?//', page.html)
    assert client.get("/api/v1/openapi.json").json()["openapi"].startswith("3.")
    assert client.post("/api/v1/nothing").status_code == 404


@pytest.fixture
def ids_and_token(osreign):
    return furnish(osreign), osreign.bot().token


@pytest.fixture
def served(ids_and_token):
    """The site, leaving the test's transaction open. Django's own client would undo that."""
    for signal in (signals.request_started, signals.request_finished):
        signal.disconnect(close_old_connections)
    site = WSGIHandler()
    yield lambda environ, start: site(environ | {"REMOTE_ADDR": "127.0.0.1"}, start)
    for signal in (signals.request_started, signals.request_finished):
        signal.connect(close_old_connections)


def test_schemathesis_finds_no_failure(ids_and_token, served):
    (ids, token), tried = ids_and_token, set()
    schema = schemathesis.openapi.from_wsgi("/api/v1/openapi.json", served)
    holding = [checks.not_a_server_error, checks.status_code_conformance]
    holding += [checks.response_schema_conformance]
    for operation in (found.ok() for found in schema.get_all_operations()):
        modes = (
            operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode
        )

        @settings(max_examples=16)
        @given(next(modes) | next(modes))
        def fuzz(case):
            case.path_parameters = {name: str(ids[name]) for name in case.path_parameters or ()}
            if isinstance(case.body, dict) and "employer" in case.body:
                case.body["employer"] = str(ids["employer_id"])
            case.headers = {**(case.headers or {}), "Authorization": f"Bearer {token}"}
            case.headers["Accept-Encoding"] = "identity"
            reply = case.call()
            case.validate_response(reply, checks=holding)
            tried.add(reply.status_code)

        fuzz()
    assert {200, 422} <= tried
