"""Undoing an act needs the rights that doing it would need now."""

import pytest

from campaigns.models import Membership
from tests.game import GP


@pytest.fixture
def aldric(ose):
    ose.send("settings", players_manage=True)
    return ose.employer()


@pytest.fixture
def wenna(ose, aldric):
    wenna = ose.retainer("Wenna", aldric, wage="2 gp")
    ose.advance(1)
    return wenna


def is_offered(visitor):
    return bool(visitor.page("journal").soup.select("button[formaction$='/undo/']"))


def is_denied(game, visitor, act):
    bot = visitor.bot()
    with game.writing_nothing():
        on_the_page = visitor.post("undo", act).status
        by_the_api = bot.call("post", f"/journal/{act.id}/undo").status_code
    return (on_the_page, by_the_api, is_offered(visitor)) == (403, 403, False)


def test_a_player_can_undo_only_their_own_last_act(ose, aldric, wenna):
    player, acts = ose.player(aldric), [ose.last_act]
    for hp in ("2", "1"):
        player.send("hit_points", wenna, hp=hp)
        acts.append(ose.last_act)
    assert [player.post("undo", act).status for act in acts[:2]] == [403, 403]
    player.press("Undo", on=player.page("journal"))
    assert ose.now(wenna).hp == 2


def test_a_player_undoes_by_the_api_what_they_did_by_it(ose, aldric, wenna):
    bot = ose.player(aldric).bot()
    paid = bot.post(f"/retainers/{wenna.id}/pay")
    bot.post(f"/journal/{paid['act']['id']}/undo")
    assert ose.owed(wenna) == 2 * GP


@pytest.mark.parametrize("did", ["advance", "bonus", "hit_points"])
def test_a_co_gm_who_is_made_a_player_cannot_undo_their_gm_acts(ose, aldric, wenna, did):
    helper = ose.player(aldric)
    seat = Membership.objects.get(user=helper.user)
    ose.post("set_role", seat, role="gm")
    rows, typed = {
        "advance": ((), {"days": 5}),
        "bonus": ((ose.service(wenna),), {"amount": "1 gp"}),
        "hit_points": ((wenna,), {"hp": "1"}),
    }[did]
    helper.send(did, *rows, **typed)
    assert is_offered(helper)
    ose.post("set_role", seat, role="player")
    assert is_denied(ose, helper, ose.last_act)


DOING = {
    "hit_points": lambda game, player, wenna: player.send("hit_points", wenna, hp="1"),
    "notes": lambda game, player, wenna: player.send("notes", wenna, notes="Tall"),
    "pay": lambda game, player, wenna: player.send("pay", game.service(wenna)),
    "gear": lambda game, player, wenna: player.send(
        "gear", game.service(wenna), memo="Rope", amount="1 gp"
    ),
}
LOSING = {
    "transferred": lambda game, aldric, wenna: game.send(
        "transfer", wenna, employer=game.employer("Mirel")
    ),
    "dismissed": lambda game, aldric, wenna: game.send("dismiss", wenna),
    "switched off": lambda game, aldric, wenna: game.send("settings", players_manage=False),
    "reseated": lambda game, aldric, wenna: game.player(aldric),
}


@pytest.mark.parametrize("how", LOSING)
@pytest.mark.parametrize("did", DOING)
def test_a_player_cannot_undo_what_they_could_no_longer_do(ose, aldric, wenna, did, how):
    player = ose.player(aldric)
    DOING[did](ose, player, wenna)
    act = ose.last_act
    assert is_offered(player)
    LOSING[how](ose, aldric, wenna)
    assert is_denied(ose, player, act)


def test_the_undo_comes_back_with_the_right(ose, aldric, wenna):
    player = ose.player(aldric)
    player.send("notes", wenna, notes="Tall")
    for managing in (False, True):
        ose.send("settings", players_manage=managing)
        assert is_offered(player) == managing
    player.press("Undo", on=player.page("journal"))
    assert ose.now(wenna).notes == ""


def test_a_player_pays_an_old_debt_and_undoes_that(ose, aldric, wenna):
    player, old = ose.player(aldric), ose.service(wenna)
    ose.send("transfer", wenna, employer=ose.employer("Mirel"))
    player.send("pay", old)
    player.press("Undo", on=player.page("journal"))
    assert ose.now(old).owed == 2 * GP


def test_the_notice_of_a_repeated_request_offers_no_undo_once_the_right_is_gone(ose, aldric, wenna):
    player = ose.player(aldric)
    form = player.form("notes", wenna).fill(notes="Tall")
    for managing in (True, False):
        ose.send("settings", players_manage=managing)
        form.post()
        assert ("Undo" in player.page().soup.select_one("#notice").text) == managing


@pytest.mark.parametrize("how", ["transferred", "switched off"])
def test_an_order_is_undone_only_by_one_who_could_still_give_it(blitz, how):
    aldric, mirel = blitz.employer(), blitz.employer("Mirel")
    player, hob = blitz.player(aldric), blitz.retainer("Hob", aldric)
    player.form("order", aldric, order="rename", about=hob.id.hex).send(name="Hobb")
    naming = blitz.last_act
    assert is_offered(player)
    if how == "transferred":
        blitz.send("transfer", hob, employer=mirel)
    else:
        blitz.send("settings", switch_players_command=False)
    assert is_denied(blitz, player, naming)


@pytest.mark.parametrize(
    ("order", "typed"), [("struck", {"hits": 2}), ("transfer", {"command": True})]
)
def test_a_player_undoes_their_own_order_that_took_someone_away(blitz, order, typed):
    aldric, _ = blitz.employer(), blitz.employer("Mirel")
    player, hob = blitz.player(aldric), blitz.retainer("Hob", aldric)
    player.press("Start a fight")
    player.form("order", aldric, order=order, about=hob.id.hex).send(**typed)
    blitz.place("Highmoor")
    player.press("Undo", on=player.page("journal"))
    assert (blitz.service(hob).employer, blitz.service(hob).ended) == (aldric, None)
