"""A browser that has the roster is sent only what has changed."""

from collections import Counter
from uuid import uuid4

import pytest
from django.db import connection

from tests.game import EVERY_GAME
from tests.machine.anything import Anything
from tests.screen import Screen

AT_THE_TABLE = [
    *("check", "check_retinue", "hit_points", "pay", "pay_retinue", "answer", "shift"),
    *("purse", "stay_behind", "rejoin", "move", "reveal_roll"),
    *("attack", "roll", "add_condition", "dice_box"),
]


class WithScreens(Anything):
    """One screen follows every act, and another catches up after every third."""

    moves = {
        "play_at_the_table": 30,
        "do_anything": 20,
        "pass_time": 3,
        "undo_one_of_the_last_few": 2,
    }

    def start(self):
        super().start()
        self.game.send("settings", tracks_purses=True)
        self.screens = {1: Screen(self.game), 3: Screen(self.game)}
        self.replies, self.acts = Counter(), 0

    def play_at_the_table(self):
        self.on_any_rows(self.rng.choice(AT_THE_TABLE))

    def check(self):
        self.acts += 1
        for every, screen in self.screens.items():
            if self.acts % every == 0:
                parts = screen.refresh()
                self.replies["whole" if parts is None else "partial"] += 1
                screen.assert_up_to_date()

    def undo_everything(self):
        """Other runs do this, and an undo has the whole page sent."""


@pytest.mark.parametrize("system", EVERY_GAME)
def test_after_any_run_of_acts_the_changed_parts_make_the_same_page_as_a_fresh_one(db, system):
    machine = WithScreens(system, seed=system)
    machine.run(steps=60)
    assert min(machine.replies["partial"], machine.replies["whole"]) >= 4, machine.replies


@pytest.fixture
def table(ose):
    """Aldric employs Wenna and Pell, and Mirel employs Hob. Each is owed 3 days at 1 gp."""
    ose.aldric, ose.mirel = ose.employer("Aldric"), ose.employer("Mirel")
    ose.wenna = ose.retainer("Wenna", ose.aldric, wage="1")
    ose.pell = ose.retainer("Pell", ose.aldric, wage="1")
    ose.hob = ose.retainer("Hob", ose.mirel, wage="1")
    ose.advance(3, paying="")
    return ose


def row_id(game, retainer):
    return f"row-{game.service(retainer).id.hex}"


def hit(game, screen, retainer):
    seen = game.now(retainer).hp
    return screen.post(game.url("hit_points", retainer), hp="-1", seen=seen, key=uuid4().hex)


def test_a_hit_is_answered_with_one_row_the_journal_and_a_notice(table):
    screen = Screen(table)
    assert hit(table, screen, table.wenna) == [row_id(table, table.wenna), "recent"]
    assert 'id="notice"' in screen.reply
    assert "Pell" not in screen.reply.partition('id="recent"')[0]
    screen.assert_up_to_date()


def test_a_payment_brings_its_employers_row_and_the_totals_too(table):
    screen = Screen(table)
    parts = screen.post(table.url("pay", table.service(table.hob)), seen=300, key="k")
    heading = f"employer-{table.mirel.id.hex}"
    totals = ["pay-everyone", "pay-ticked"]
    assert parts == [heading, row_id(table, table.hob), *totals, "latest-rulings", "recent"]
    assert "Pay all 6 gp" in screen.reply
    screen.assert_up_to_date()


def test_a_payment_that_no_ruling_is_about_brings_no_rulings(table):
    tam = table.retainer("Tam", table.mirel, wage="1", payday="month")
    table.advance(1, paying="")
    screen = Screen(table)
    parts = screen.post(table.url("pay", table.service(tam)), seen=100, key="k")
    assert row_id(table, tam) in parts
    assert "latest-rulings" not in parts
    screen.assert_up_to_date()


def test_a_part_payment_changes_the_sum_in_an_open_ruling(table):
    tam = table.retainer("Tam", table.mirel, wage="1", payday="week")
    table.advance(40, paying="")
    screen = Screen(table)
    table.send("pay", table.service(tam), amount="1")
    assert "latest-rulings" in screen.refresh()
    assert "39 gp" in screen.reply.partition('id="latest-rulings"')[2].partition('id="recent"')[0]
    screen.assert_up_to_date()


def test_another_device_is_sent_all_that_it_has_missed_and_then_nothing_more(table):
    here, there = Screen(table), Screen(table)
    hit(table, here, table.wenna)
    hit(table, here, table.hob)
    assert there.refresh() == [row_id(table, table.wenna), row_id(table, table.hob), "recent"]
    assert there.refresh() == ["recent"]
    there.assert_up_to_date()


def test_a_grudge_moves_the_odds_in_its_row_as_it_opens_and_as_it_closes(play):
    acks = play("acks")
    wenna = acks.retainer("Wenna", acks.employer(cha=16), wage="12")
    screen = Screen(acks)
    # To pass takes a total of 6: 30 rolls in 36 at +1, and 33 at +2.
    acks.check(wenna, "2 2")
    assert screen.refresh() == [row_id(acks, wenna), "latest-rulings", "recent"]
    assert "<small>83%" in screen.reply
    acks.rule(wenna, "Settled")
    assert screen.refresh() == [row_id(acks, wenna), "latest-rulings", "recent"]
    assert "<small>92%" in screen.reply


@pytest.mark.parametrize(
    "happen",
    [
        pytest.param(lambda game: game.advance(1), id="a day passes"),
        pytest.param(lambda game: game.send("settings", tracks_purses=True), id="settings"),
        pytest.param(lambda game: game.retainer("Tam", game.mirel), id="someone joins"),
        pytest.param(lambda game: game.send("dismiss", game.hob), id="someone leaves"),
        pytest.param(
            lambda game: game.send("transfer", game.hob, employer=game.aldric), id="a transfer"
        ),
        pytest.param(lambda game: game.player(game.aldric), id="a change that is no act"),
        pytest.param(
            lambda game: game.send("purse", game.party, amount="5"), id="the party comes into view"
        ),
    ],
)
def test_the_whole_roster_is_sent_when_rows_cannot_tell_the_change(table, happen):
    screen = Screen(table)
    happen(table)
    assert screen.refresh() is None
    screen.assert_up_to_date()


def test_one_who_has_left_goes_from_the_roster_once_paid(table):
    table.send("dismiss", table.hob, pay=False)
    screen = Screen(table)
    assert screen.page.xpath(".//tr[@class='former']")
    screen.post(table.url("pay", table.service(table.hob)), seen=300, key="k")
    assert not screen.page.xpath(".//tr[@class='former']")


def test_a_screen_that_has_missed_too_much_is_sent_the_whole_roster(table, monkeypatch):
    monkeypatch.setattr("campaigns.acts.changes.MOST_ACTS", 2)
    here, there = Screen(table), Screen(table)
    for _ in range(3):
        assert hit(table, here, table.wenna)
    assert there.refresh() is None


@pytest.mark.parametrize("query", ["q=wenna", "show=hurt", "sort=hp", "page=1"])
def test_a_searched_or_ordered_roster_is_always_sent_whole(table, query):
    plain, searched = Screen(table), Screen(table, f"{table.url('roster')}?{query}")
    assert "X-Shown-Revision" not in searched.headers
    reply = table.client.get(searched.url, headers=plain.headers)
    assert searched.take(reply) is None


@pytest.mark.parametrize("revision", ["", "soon", "-1", "٣", "9" * 9, "9" * 5000])
def test_a_revision_that_was_never_shown_gets_the_whole_roster(table, revision):
    screen = Screen(table)
    headers = screen.headers | {"X-Shown-Revision": revision}
    assert screen.take(table.client.get(screen.url, headers=headers)) is None


def test_a_player_gets_the_same_page_whatever_revision_they_claim(table):
    screen = Screen(table.player(table.aldric))
    assert "X-Shown-Revision" not in screen.headers
    screen.refresh()
    before = screen.reply
    table.check(table.wenna, "1 1")
    for revision in range(table.now(table.campaign).revision + 1):
        headers = screen.headers | {"X-Shown-Revision": str(revision)}
        assert screen.client.get(screen.url, headers=headers).text == before


@pytest.mark.parametrize("route", ["check", "hit_points", "pay"])
def test_an_act_at_the_table_loads_no_more_rows_for_a_longer_roster(table, route):
    def rows_loaded(retainer):
        service, screen, counts = table.service(retainer), Screen(table), []
        values = {
            "check": {"check": "loyalty", f"dice_{retainer.id.hex}": "1 1"},
            "hit_points": {"hp": "-1", "seen": table.now(retainer).hp},
            "pay": {"seen": service.owed},
        }

        def count(execute, sql, params, many, context):
            if sql.startswith("SELECT") and '"retainers_' in sql:
                execute(sql, params, many, context)
                counts.append(len(context["cursor"].fetchall()))
            return execute(sql, params, many, context)

        url = table.url(route, service if route == "pay" else retainer)
        with connection.execute_wrapper(count):
            assert screen.post(url, key=uuid4().hex, **values[route])
        table.undo()
        return sum(counts)

    def add_late_payers(count):
        employer = table.employer(f"Captain of {count}")
        for number in range(count):
            table.retainer(f"Guard {number}", employer, wage="1", payday="week", overrule=True)
        table.advance(40, paying="")

    add_late_payers(3)
    few, asked = rows_loaded(table.hob), len(table.rulings)
    add_late_payers(8)
    assert len(table.rulings) >= asked + 8
    assert rows_loaded(table.hob) == few
