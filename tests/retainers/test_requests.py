"""A player asks, the GM answers, and the player hears it with no secret in it."""

import pytest

from campaigns.models import Act
from retainers.models import Expedition, Retainer, Ruling
from rules import limits
from rules.games import system_names
from tests.game import GP, state
from tests.travel import assert_it_travels_whole


class Table:
    """Aldric's player, with Wenna in his service and Pell looking for work."""

    def __init__(self, game):
        self.game, self.aldric = game, game.employer()
        self.wenna, self.pell = (
            game.retainer("Wenna", self.aldric, wage="2"),
            game.candidate("Pell"),
        )
        game.post("reveal", self.pell)
        self.player = game.player(self.aldric)

    def ask(self, route, *rows, **typed):
        self.player.send(route, *rows, **typed)
        return self.game.newest(Ruling)

    def order(self, words="open the tomb"):
        return self.ask("ask_order", self.wenna, words=words)

    def card(self, request):
        return self.game.page("rulings").soup.select_one(f"#ruling-{request.id.hex}")

    def buttons(self, request):
        return [" ".join(each.text.split()) for each in self.card(request).select("button")]

    def heard(self, request):
        found = self.player.page("my_hiring").soup.select_one(f"#request-{request.id.hex} .row")
        return " ".join(found.text.split())


@pytest.fixture
def table(ose):
    return Table(ose)


@pytest.mark.parametrize(("dice", "answer"), [("3 4", "They do it."), ("4 4", "They won’t.")])
def test_an_order_is_rolled_for_and_only_its_outcome_is_heard(ose, table, dice, answer):
    assert "Ask them to…" in table.player.page()
    request = table.order("open the <b>tomb</b>")
    assert "Aldric asks Wenna to “open the <b>tomb</b>”." in ose.page()
    assert "“open the <b>tomb</b>”. waiting for the GM" in table.player.page()
    # 21 of 36 throws of 2d6 come to 7 or less.
    assert table.buttons(request) == ["Loyalty 58%", "They do", "They won’t"]
    ose.advance(1)
    ose.form("grant_request", request, check="loyalty").send(**{f"dice_{table.wenna.id.hex}": dice})
    assert table.heard(request) == answer
    assert answer in table.player.page()


def test_an_offer_opens_the_gms_form_on_its_terms(ose, table):
    request = table.ask("ask_offer", table.pell, wage="3", share="1/4", for_party=True)
    assert table.buttons(request)[0].startswith("Hiring roll ")
    ose.form("grant_request", request).send(dice="5 5")
    served = ose.service(table.pell)
    assert (served.employer, served.leader, served.wage) == (ose.party, table.aldric, 3 * GP)
    assert table.heard(request) == "Hired, for 3 gp/day and ¼ share."


def test_a_refused_offer_is_heard_without_its_dice(ose, table):
    request = table.ask("ask_offer", table.pell)
    ose.form("grant_request", request).send(dice="2 2")
    assert table.heard(request) == "They turned it down."
    assert "Pell has said no already." in table.card(table.ask("ask_offer", table.pell)).text


def test_a_bonus_and_a_raise_are_paid_as_asked(ose, table):
    bonus = table.ask("ask_bonus", table.wenna, amount="5")
    better = table.ask("ask_raise", table.wenna, wage="3")
    ose.send("answer", bonus, choice=0)
    ose.form("grant_request", better).send()
    assert (ose.purse(table.aldric), ose.service(table.wenna).wage) == (-5 * GP, 3 * GP)
    assert table.heard(bonus) == "They were given 5 gp."
    assert "Raise the wage" in ose.refused(table.player.form("ask_raise", table.wenna), wage="3")


@pytest.mark.parametrize("system", system_names())
def test_every_game_grants_every_request_with_one_click_and_undoes_it(play, system):
    table = Table(game := play(system))
    asked = [
        table.order(),
        table.ask("ask_offer", table.pell),
        table.ask("ask_search"),
        table.ask("ask_bonus", table.wenna, amount="1"),
        table.ask("ask_dismissal", table.wenna),
        table.ask("ask_to_go"),
    ]
    if game.campaign.system.pay:
        asked.append(table.ask("ask_raise", table.wenna, wage="900"))
    assert "Propose a dismissal…" in table.player.page().text + table.player.page("my_hiring").text
    page, before = game.page("rulings"), state(game.campaign)
    for request in asked:
        card = page.soup.select_one(f"#ruling-{request.id.hex}")
        for link in card.select("a[data-dialog]"):
            assert game.open(link["href"]).status == 200
        roll = card.select_one("[name=roll]")
        game.post("roll_for_request", request, roll=roll["value"] if roll else "")
        assert game.now(request).answer, request.text
        game.undo()
    assert state(game.campaign) == before


def test_signing_up_ticks_a_retinue_on_the_next_expedition_only(ose, table):
    mirel = ose.employer("Mirel")
    request = table.ask("ask_to_go")
    ose.send("answer", request, choice=0)
    form = ose.form("set_out")
    assert set(form.values["going"]) == {table.aldric.id.hex, table.wenna.id.hex}
    form.send()
    assert table.heard(request) == "Set out."
    ose.settle(ose.newest(Expedition))
    assert mirel.id.hex in ose.form("set_out").values["going"]


def test_either_side_can_take_it_back(ose, table):
    before, request = state(ose.campaign), table.order()
    asking = ose.last_act
    table.player.press("Withdraw")
    assert (ose.rulings, table.heard(request)) == ([], "Withdrawn.")
    assert "settled already" in ose.post("answer", request, choice=0)
    table.player.post("undo", ose.last_act)
    ose.send("answer", request, choice=1)
    assert "Ask the GM" in table.player.post("undo", asking)
    ose.undo()
    assert table.heard(request) == "waiting for the GM Withdraw"
    table.player.post("undo", asking)
    assert state(ose.campaign) == before


@pytest.mark.parametrize(
    "cause", ["dismiss", "mark_dead", "transfer", "terms", "reseated", "removed"]
)
def test_a_request_closes_with_its_cause(ose, table, cause):
    request = table.ask("ask_raise", table.wenna, wage="3")
    if cause == "reseated":
        ose.player(table.aldric)
    elif cause == "removed":
        ose.post("remove_member", table.player.user.memberships.get())
    else:
        typed = {"transfer": {"employer": ose.party}, "terms": {"wage": "4"}}
        ose.send(cause, table.wenna, **typed.get(cause, {}))
        assert table.heard(request) == "Events have overtaken it."
    assert ("Aldric", "") not in ose.rulings
    with ose.writing_nothing():
        assert "settled already" in ose.post("roll_for_request", request)


def test_an_offer_closes_when_its_candidate_is_hidden_and_no_undo_reopens_it(ose, table):
    request = table.ask("ask_offer", table.pell)
    ose.post("hide", table.pell)
    assert ose.rulings == []
    assert table.player.open(table.player.url("ask_offer", table.pell)).status == 404
    ose.undo()
    ose.send("answer", request, choice=1)
    refusal = ose.last_act
    ose.post("hide", table.pell)
    ose.undo(refusal)
    assert ose.rulings == []


def test_a_request_names_its_sum_in_the_coins_of_changed_rules(ose, table):
    table.ask("ask_bonus", table.wenna, amount="5")
    form = ose.form("edit_rules", section="coins")
    form.send(
        overrule=True, **{name: "crown" for name, value in form.values.items() if value == "gp"}
    )
    assert "a bonus of 5 crown" in ose.page("rulings")


def test_requests_have_limits(ose, table):
    form = table.player.form("ask_order", table.wenna)
    assert "200 characters" in ose.refused(form, words="x" * (limits.REQUEST + 1)).error("words")
    for step in range(limits.REQUESTS_WAITING):
        table.order(f"take step {step}")
    assert "asked that already" in ose.refused(form, words="take step 1")
    assert "Up to 10" in ose.refused(form, words="take one more")


def test_another_player_can_neither_ask_for_them_nor_withdraw(ose, table):
    request, other = table.order(), ose.player(ose.employer("Mirel"))
    with ose.writing_nothing():
        assert other.post("ask_order", table.wenna, words="jump").status == 403
        assert other.post("withdraw_request", request).status == 404


def test_a_campaign_file_keeps_requests_but_none_waits_for_a_player_left_behind(ose, table):
    table.ask("ask_offer", table.pell, words="Please")
    copy = assert_it_travels_whole(ose)
    assert (Ruling.of(copy.campaign).requests().count(), copy.rulings) == (1, [])


def test_the_api_asks_grants_and_withdraws(ose, table):
    bot, gm = table.player.bot(), ose.bot()
    bot.post(f"/retainers/{table.wenna.id}/ask-order", words="scout ahead")
    bot.post("/ask-search", source="tavern")
    search, order = gm.get("/rulings")["items"]
    assert order["rolls"] == {"loyalty": "58%"}
    bot.post(f"/requests/{order['id']}/withdraw")
    gm.post(f"/requests/{search['id']}/grant")
    assert Retainer.of(ose.campaign).candidates().filter(revealed=False).exists()
    answers = [each["answer"] for each in bot.get("/requests")["items"]]
    assert answers == ["The search is made. The GM will show you whoever turns up", "Withdrawn"]


def test_an_answer_is_news_to_its_asker_alone_until_it_is_read_or_undone(ose, table):
    def count(player):
        return [tag.text for tag in player.page().soup.select("a[href$='/news/'] .tag")]

    other = ose.player(ose.employer("Brand"))
    for player in (table.player, other):
        player.post("mark_read", ose.last_act)
    first, second, third = (table.order(words) for words in ("dig", "swim", "climb"))
    table.player.post("withdraw_request", third)
    assert count(table.player) == []
    ose.send("answer", second, choice=0)
    ose.send("answer", first, choice=1)
    assert (count(table.player), count(other)) == (["2 new"], [])
    assert "“dig”. They won’t. Aldric asks Wenna to “swim”. They do it." in table.player.page(
        "news"
    )
    assert "“dig”. They won’t. Aldric asks Wenna to “swim”." in table.player.page("my_hiring")
    assert_it_travels_whole(ose)
    ose.undo()
    assert count(table.player) == ["1 new"]
    got_it = table.player.page("news").soup.select_one("[data-on-leaving]")["formaction"]
    table.player.post("mark_read", Act.objects.get(pk=got_it.split("/")[-3]))
    assert count(table.player) == []
    ose.send("answer", table.ask("ask_bonus", table.wenna, amount="5"), choice=0)
    assert count(table.player) == ["1 new"]


def test_a_life_tells_a_player_the_answers_to_their_own_requests(ose, table):
    ose.send("answer", table.order(), choice=1)
    assert "“open the tomb”. Answer: They won’t" in table.player.page("life", table.wenna)
    assert "tomb" not in ose.player().page("life", table.wenna)


def test_those_who_are_only_owed_come_after_those_who_serve(ose, table):
    ose.retainer("Tam", table.aldric)
    ose.advance(1)
    ose.send("dismiss", table.wenna)
    serving, gone = table.player.page().soup.select(".retinue > .card")
    assert (serving.select_one("h2").text.strip(), gone.select_one("h2").text) == ("Tam", "Wenna")
    assert not gone.select(".figures")


def test_a_player_is_warned_of_a_candidate_who_outranks_their_character(ose, table):
    veteran = ose.candidate("Odo", level=9, **{"class": "fighter"})
    ose.post("reveal", veteran)
    assert "of level 9 won’t follow" in table.player.page("ask_offer", veteran)
    assert "won’t follow" not in table.player.page("ask_offer", table.pell)
