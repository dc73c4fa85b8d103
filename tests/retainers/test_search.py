"""Search, filters and order; jumping to someone; and a player's news."""

import pytest

from tests.visitor import words


@pytest.fixture
def party(ose):
    aldric, mirel = ose.employer(), ose.employer("Mirel")
    ose.retainer("Zoë", aldric, wage="1", score_loyalty=9, trade="Scout")
    tam = ose.retainer("Tam", aldric, wage="90", per="month", score_loyalty=5)
    ose.retainer("Bishop", mirel, kind="animal")
    ose.retainer("Pell", mirel, wage="2", score_loyalty=4)
    ose.send("hit_points", tam, hp=1)
    ose.advance(1)
    return ose


def names(page):
    return [words(link) for link in page.soup.select("tr[id] th > a, .cards h2")]


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ({"q": "ZOE"}, ["Zoë"]),
        ({"q": "scout aldric"}, ["Zoë"]),
        ({"q": "mirel"}, ["Bishop", "Pell"]),
        ({"q": "nobody"}, []),
        ({"show": "hurt"}, ["Tam"]),
        ({"show": "animal"}, ["Bishop"]),
        ({"show": "owed", "sort": "wage"}, ["Tam", "Zoë", "Pell"]),
        ({"sort": "score"}, ["Pell", "Bishop", "Tam", "Zoë"]),
        ({"sort": "name"}, ["Bishop", "Pell", "Tam", "Zoë"]),
        ({"sort": "gone", "show": "\0"}, ["Zoë", "Tam", "Bishop", "Pell"]),
    ],
)
def test_the_roster(party, query, found):
    assert names(party.page(**query)) == found


def test_a_search_offers_no_button_for_those_it_hides_and_survives_an_act(party):
    page = party.page(q="zoe")
    assert [words(button) for button in page.soup.select("main [name=seen][form]")] == ["Pay 1 gp"]
    assert "Pay 4 gp" in words(party.page(q="aldric").row("Aldric"))
    here = {"HX-Request": "true", "HX-Current-URL": party.url("roster", q="zoe")}
    reply = party.client.post(party.url("advance"), {"days": 1, "key": "k"}, headers=here)
    assert ("Zoë" in reply.text, "Tick Pell" in reply.text) == (True, False)


def test_a_long_roster_is_paged_and_searched_as_a_whole(party, monkeypatch):
    monkeypatch.setattr("retainers.display.roster_rows.PAGE", 3)
    first = party.page()
    second = party.open(party.url("roster") + first.soup.find("a", string="Next")["href"])
    assert (names(first), names(second)) == (["Zoë", "Tam", "Bishop"], ["Pell"])
    assert ("Mirel" in second, "Next" in second) == (True, False)
    assert names(party.page(q="pell")) == ["Pell"]


def test_candidates(ose):
    ose.candidate("Ann", wage="3", gear="A lute")
    ose.post("reveal", ose.candidate("Bo", wage="1"))
    ose.candidate("Cy", wage="2")
    for query, found in (
        ({}, ["Cy", "Bo", "Ann"]),
        ({"q": "lute"}, ["Ann"]),
        ({"show": "hidden", "sort": "name"}, ["Ann", "Cy"]),
        ({"sort": "wage"}, ["Bo", "Cy", "Ann"]),
    ):
        assert names(ose.page("hiring", **query)) == found


def titles(page):
    return [words(title) for title in page.soup.select("article .heading b")]


def test_the_journal_is_searched_and_paged_either_way(ose):
    zoe = ose.retainer("Zoë", ose.party)
    ose.check(zoe, "1 1")
    for _ in range(30):
        ose.post("advance", days=1)
    ose.check(zoe, "2 2")
    rolls = ose.page("journal", q="zoe", show="rolls")
    assert [words(die) for die in rolls.soup.select(".die")] == ["2", "2", "1", "1"]
    first = ose.page("journal", q="passed", sort="oldest")
    second = ose.open(ose.url("journal") + first.soup.find("a", string="Later")["href"])
    assert (len(titles(first)), len(titles(second))) == (25, 5)
    assert "day 30" in second
    assert titles(ose.player().page("journal", q="zoe")) == ["Zoë entered the service of the party"]


def test_jumping_finds_anyone_and_enter_goes_to_the_best(party):
    party.candidate("Atama")
    assert [words(a) for a in party.page("jump", q="tam").soup.select("#found a")] == [
        "Tam with Aldric",
        "Atama candidate",
    ]
    assert "Scout" in party.open(party.open(party.url("jump", q="zoe", go="")).response.url)
    assert names(party.open(party.open(party.url("jump", q="mir", go="")).response.url)) == [
        "Bishop",
        "Pell",
    ]


def test_jumping_finds_the_pages_that_this_game_has(party, play):
    assert party.open(party.url("jump", q="ledg", go="")).response.url == party.url("ledger")
    assert "Nothing has that name" in play("blitz").page("jump", q="ledg")
