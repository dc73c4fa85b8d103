"""Twin campaigns that differ only in their secrets must look the same to a player."""

import re
from uuid import uuid4

import pytest

from campaigns.models import Act, Clock, Mark, Place, Roll
from retainers.models import Employer, Engagement, Expedition, Item, Retainer, Ruling, WrittenEntry
from tests.game import EVERY_GAME, ONE_OF_EACH_ENGINE
from tests.routes import API_ROUTES, GM_ROUTES, ROUTES, address_of
from tests.visitor import Visitor
from webhooks.models import Kind

VARIES = re.compile(
    r"[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}"
    r'|"id":[0-9]+|"next":"[0-9]+"|/arms/[0-9]+'
    r'|(csrfmiddlewaretoken" value|data-live-token)="[^"]*"|(gm|player)-[0-9a-f]{6}'
)
OFFER_DICE = {"osric": ("100", "20", "1")}
NOT_ABOUT_A_CAMPAIGN = {route for route, ids in ROUTES.items() if not ids}


def live(visitor):
    token = visitor.user.memberships.get(campaign=visitor.campaign).live_token
    return visitor.client.get("/live", headers={"X-Live-Token": token})


def ids_in(player):
    """A row for each kind of id, secret or not. Where the campaign has none, an id of nothing."""
    campaign = player.campaign
    served = Engagement.of(campaign).first()
    rows = {
        "campaign_id": campaign,
        "table_id": campaign,
        "deleted_id": campaign,
        "retainer_id": served.retainer,
        "engagement_id": served,
        "holder_id": served.retainer,
        "item_id": Item.of(campaign).first(),
        "act_id": Act.of(campaign).filter(public=True).first(),
        "member_id": player.user.memberships.get(campaign=campaign),
        "entry_id": WrittenEntry.of(campaign).last(),
        "request_id": Ruling.of(campaign).requests().first(),
        "token_id": None,
        "job_id": None,
        "webhook_id": None,
        "watch_id": None,
    }
    for model in (Employer, Expedition, Place, Clock, Mark, Roll, Ruling):
        rows[f"{model._meta.model_name}_id"] = model.of(campaign).last()
    ids = {name: row.id if row else uuid4() for name, row in rows.items()}
    return ids | dict.fromkeys(("token", "uidb36", "key", "arms"), "0")


def all_a_player_can_get(player):
    player.own_bot = getattr(player, "own_bot", None) or player.bot()
    seen = {"live": live(player).content, "home": VARIES.sub("", player.open("/").html)}
    known = ids_in(player)
    if watcher := getattr(player, "watcher", None):
        seen["link"] = VARIES.sub("", watcher.open(watcher.address).html)
    routes = ROUTES.keys() - NOT_ABOUT_A_CAMPAIGN
    if player.campaign.system_key not in ONE_OF_EACH_ENGINE:
        routes -= GM_ROUTES  # They refuse a player before their view runs.
    for route in routes:
        for headers in ({}, {"HX-Request": "true"}):
            reply = player.client.get(address_of(route, known), headers=headers)
            seen[route, bool(headers)] = (
                reply.status_code,
                VARIES.sub("", reply.getvalue().decode()),
            )
    for word in ("xyzzy", "loyalty", "wenna"):
        found = player.page("journal", q=word, show="secret", sort="oldest")
        seen["search for", word[::-1]] = VARIES.sub("", str(found.soup.select("article")))
    for verb, path in API_ROUTES:
        for status in ("serving", "candidate", "former") if verb == "get" else ():
            reply = player.own_bot.call(verb, path.format(**known), status=status)
            seen[path, status] = reply.status_code, VARIES.sub("", reply.content.decode())
    return seen


def _requests_are_answered(game, player, wenna, secrets):
    """She won't, by the dice or by the GM's word. Another player's requests are secrets too."""
    other = game.player(game.employer("Mirel"))
    player.send("ask_order", wenna, words="open the tomb")
    asked = game.newest(Ruling)
    if secrets and game.campaign.system_key == "ose":
        game.form("grant_request", asked, check="loyalty").send(**{f"dice_{wenna.id.hex}": "6 6"})
    else:
        game.send("answer", asked, choice=1)
    if secrets:
        other.send("ask_to_go", words="xyzzy")
        game.send("answer", game.newest(Ruling), choice=1)
    player.send("ask_bonus", wenna, amount="1")


def an_evening(game, secrets):
    """The same evening in plain sight. With `secrets`, much more goes on behind the screen."""
    word = "xyzzy" if secrets else ""
    game.send("settings", switch_wages=True, players_manage=True)
    scores_are_secret = any(not t.public for t in game.campaign.system.scores.tracks.values())
    aldric = game.employer(gm_notes=word)
    player, neighbour = game.player(aldric), game.player()
    player.watcher = game.watcher(aldric)
    start = 3 if secrets else 2
    wenna = game.retainer(
        "Wenna",
        aldric,
        wage="2",
        gm_notes=word,
        goal=word,
        fear=word,
        tie=word,
        score_loyalty=start,
        gear="6 torches",
    )
    pell = game.candidate("Pell", gm_notes=word)
    game.post("reveal", pell)
    _requests_are_answered(game, player, wenna, secrets)
    if secrets:
        search = game.form("search", game.town, source="tavern")
        search.send(**{"cost": "0"} if "cost" in search.values else {})  # A payment is public.
        spy = game.candidate("Xyzzy the Spy")
        game.send("edit_candidate", spy, gear=word)
        game.send("equip", spy, item=f"3 {word} darts")
        game.post("use_up", game.newest(Item))
        game.post("pass_over", spy)
        game.send("edit_retainer", wenna, gm_notes=f"{word} again")
        game.send("edit_employer", aldric, gm_notes="plugh")
        for by in (-9, 1) if scores_are_secret else ():
            game.send("shift", wenna, by=by, reason=word)
        game.undo()
        for key, track in game.campaign.system.scores.sums.items():
            picks = {spec.key: spec.choices[1][0] for spec in track.pick_specs(key)}
            game.send("factors", wenna, **picks)
        game.send("add_clock", name=word, outcome=word)
        game.send("prepare", thread=word)
        game.post("between_sessions")
        for check in game.campaign.system.scores.checks_for("retainer"):
            game.form("check", wenna, check=check.key).send(modifier=-20, banes=20)
        neighbour.send("write_entry", title=word, text=word, about=[wenna], secret=True)
        game.send("edit_entry", game.newest(WrittenEntry), text=f"{word} again")
        game.send("write_entry", text=word, about=[wenna, aldric], secret=True)
        game.post("remove_entry", game.newest(WrittenEntry))
        game.undo()
    game.send("write_entry", text=word or "A draft", about=[wenna], secret=True)
    game.send("edit_entry", game.newest(WrittenEntry), text="Told at last", secret=False)
    game.send("add_clock", name="In plain sight", outcome=word, public=True)
    game.post("tick", game.newest(Clock))
    worst, good, best = OFFER_DICE.get(game.campaign.system_key, ("1 1", "5 5", "6 6"))
    if secrets and game.campaign.system.hiring:
        game.offer(game.candidate("Xyzzy Again"), worst)
    game.send("offer", pell, dice=best if secrets else good, modifier=int(secrets))
    game.send("equip", wenna, item="Rope", price="1", terms="given", reward=secrets)
    game.advance(3)
    game.send("bonus", game.service(wenna), amount="5", reward=secrets)
    game.press("Pay all")
    game.send("dismiss", pell)
    game.settle(days=2, coins="90", modifier=-20 if secrets else 0)
    if secrets:
        game.send("write_report", game.newest(Expedition), text=word, about=[wenna], secret=True)
    neighbour.send("write_report", game.newest(Expedition), text="We came home", about=[wenna])
    return player


@pytest.mark.parametrize("system", EVERY_GAME)
def test_twins_that_differ_only_in_secrets_look_the_same(play, system):
    plain, secretive = (
        all_a_player_can_get(an_evening(play(system), each)) for each in (False, True)
    )
    assert "Wenna" in plain["roster", False][1]
    assert "Wenna" in plain["roster_csv", False][1]
    assert "Wenna" in plain["/retainers", "serving"][1]
    assert "6 torches" in plain["stores", False][1]
    assert "Told at last" in plain["life", False][1]
    assert "We came home" in plain["journal", False][1]
    assert "They won’t" in plain["my_hiring", False][1]
    assert secretive == plain
    assert "xyzzy" not in str(secretive).lower()


@pytest.mark.parametrize("system", ONE_OF_EACH_ENGINE)
def test_twins_that_differ_only_in_secrets_post_the_same(play, discord, system):
    """A channel for each few kinds, since which kind an act is could give a secret away too."""
    posted = []
    for secrets in (False, True):
        game = play(system)
        channels = [discord.channel_for(game, kinds=Kind.values[n::5]) for n in range(5)]
        an_evening(game, secrets)
        posted.append([[VARIES.sub("", text) for text in each.read()] for each in channels])
    plain, secretive = posted
    assert "Wenna entered the service of Aldric" in str(plain)
    assert secretive == plain
    assert "xyzzy" not in str(secretive).lower()


def all_a_waiting_stranger_can_get(game, known):
    stranger = game.applicant("Aldric")
    addresses = {route: address_of(route, known) for route in ROUTES.keys() - NOT_ABOUT_A_CAMPAIGN}
    addresses |= {"home": "/", "link": f"{game.table_link()}?another", "signed out": None}
    token = game.table_link().split("/")[-2]
    seen = {}
    for route, address in addresses.items():
        page = stranger.open(address) if address else Visitor(None).open(game.table_link())
        seen[route] = page.status, VARIES.sub("", page.html.replace(token, ""))
    return seen


def test_a_stranger_who_waits_sees_the_same_of_a_busy_campaign_and_an_empty_one(play):
    busy, empty = play(), play()
    known = ids_in(an_evening(busy, secrets=True))
    own = dict.fromkeys(("campaign_id", "deleted_id", "table_id"), empty.campaign.id)
    empty.send("settings", switch_wages=True)
    seen = all_a_waiting_stranger_can_get(busy, known)
    assert "You have asked to play" in seen["waiting"][1]
    assert seen == all_a_waiting_stranger_can_get(empty, known | own)


def test_a_route_with_a_new_kind_of_id_stops_the_sweep(ose, monkeypatch):
    ose.retainer("Wenna", ose.party)
    monkeypatch.setitem(ROUTES, "dragon", ("campaign_id", "dragon_id"))
    with pytest.raises(LookupError, match="dragon needs dragon_id"):
        all_a_player_can_get(ose.player())


def test_a_secret_act_cannot_be_found_by_its_id(ose):
    player = ose.player()
    ose.candidate()
    assert player.open(player.url("journal", after=ose.last_act)).status == 404
    assert player.post("undo", ose.last_act).status == 404


def test_a_player_who_posts_a_score_changes_nothing(ose):
    aldric = ose.employer()
    wenna, player = ose.retainer("Wenna", aldric), ose.player(aldric)
    with ose.writing_nothing():
        for route in ("edit_retainer", "shift", "hit_points"):
            assert player.post(route, wenna, loyalty=3, by=3, reason="x", hp=1).status == 403


def test_what_happens_in_plain_sight_is_public(ose):
    aldric = ose.employer()
    wenna, player = ose.retainer("Wenna", aldric), ose.player(aldric)
    ose.check(wenna, "6 6")
    ose.rule(wenna, "Flees")
    journal = player.page("journal")
    assert "Wenna fled" in journal
    assert "loyalty" not in journal.text.lower()


def test_the_gm_can_show_a_roll(ose):
    wenna, player = ose.retainer("Wenna", ose.party), ose.player()
    ose.check(wenna, "2 3")
    ose.press("Show players")
    assert "Rolled 2 and 3. Stays true." in player.page("journal")
    assert "against" not in player.page("journal")


def test_loyalty_in_words_moves_a_players_page_only_when_the_word_changes(ose):
    aldric = ose.employer()
    wenna, player = ose.retainer("Wenna", aldric), ose.player(aldric)
    ose.send("settings", loyalty_shown="words")
    before = all_a_player_can_get(player)
    ose.send("shift", wenna, cause="loyalty.saved")
    assert all_a_player_can_get(player) == before
    ose.send("shift", wenna, cause="loyalty.saved")
    assert "faithful" in player.page()
    ose.send("settings", loyalty_shown="exact")
    assert "Loyalty 9" in player.page()
    ose.send("settings", loyalty_shown="hidden")
    assert "Loyalty 9" not in player.page()


def test_asking_for_a_secret_field_as_public_is_an_error(ose):
    with pytest.raises(TypeError, match="may not see"):
        Retainer.of(ose.campaign).public("gm_notes")
    assert not hasattr(Act.of(ose.campaign).public()[0], "story")
    assert not Roll.of(ose.campaign).public().exists()


def test_the_live_check_is_one_query_and_sees_a_removed_member(ose, django_assert_num_queries):
    player = ose.player()
    seat = player.user.memberships.get()
    before = int(live(player).content)
    ose.advance(1)
    with django_assert_num_queries(1):
        reply = player.client.get("/live", headers={"X-Live-Token": seat.live_token})
    assert int(reply.content) == before + 1
    ose.post("remove_member", seat)
    assert player.client.get("/live", headers={"X-Live-Token": seat.live_token}).status_code == 404
    assert player.open(player.url("roster")).status == 404
