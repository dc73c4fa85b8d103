"""Armour classes and sums, as people really write them, are read rightly or asked about."""

import pytest

from retainers.models import Retainer
from tests.exchange.test_roster_import import bring, named
from tests.exchange.untidy import answered, armour_class
from tests.game import GP


@pytest.mark.parametrize(
    ("heading", "cells", "shown"),
    [
        ("AC", ("16", "12"), [3, 7]),
        ("AC", ("5", "9"), [5, 9]),
        ("AAC", ("12", "10"), [7, 9]),
        ("AC", ("16 [3]", "3 [16]"), [3, 3]),
    ],
)
def test_an_ascending_ac_is_not_taken_as_descending(ose, heading, cells, shown):
    bring(ose, f"Name,{heading}\nTam,{cells[0]}\nPell,{cells[1]}")
    assert [armour_class(ose, name) for name in ("Tam", "Pell")] == shown


@pytest.mark.parametrize(
    ("system", "cell", "scale", "shown"),
    [
        ("ose", 11, "Ascending: 10 is no armour", 8),
        ("osreign", 5, "Descending: 9 is no armour", 14),
        ("acks", 4, "A bonus: 0 is no armour", 14),
    ],
)
def test_an_ac_that_could_count_either_way_is_asked_about(play, system, cell, scale, shown):
    answered(game := play(system), f"Name,AC\nTam,{cell}", {"AC in this file is": scale})
    assert armour_class(game, "Tam") == shown


def with_pence(game):
    game.form("edit_rules", section="coins").send(code_4="d", name_1="mark", overrule=True)
    return game


@pytest.mark.parametrize(
    ("heading", "cell", "wage", "per"),
    [
        ("Weekly wage", "10 d", 10, "week"),
        ("Wage", "10 d/d", 10, "day"),
        ("Wage", "1 sp 6 d a week", 16, "week"),
        ("Wage (d/week)", "10", 10, "week"),
        ("Wage (sp/d)", "10", 100, "day"),
        ("Monthly pay", "10 marks", 1_000, "month"),
        ("Daily wage", "3 x 5 sp + 2 d", 152, "day"),
    ],
)
def test_a_coin_is_not_taken_for_a_day_or_a_month(ose, heading, cell, wage, per):
    bring(with_pence(ose), f"Name,{heading}\nTam,{cell}")
    served = ose.service(named(ose, "Tam"))
    assert (served.wage, served.per) == (wage, per)


def test_our_own_roster_in_pence_imports_again(play):
    old, new = with_pence(play()), with_pence(play())
    old.retainer("Tam", old.employer(), wage="1 sp 2 d", upkeep="6 d")
    bring(new, text := old.download("roster_csv"))
    assert (new.service(named(new, "Tam")).upkeep, new.download("roster_csv")) == (6, text)


@pytest.mark.parametrize(("mark", "wage"), [("A comma: 1,5", 120_000), ("A point: 1.5", 120)])
def test_a_dot_before_three_digits_is_asked_about_whatever_else_the_file_has(ose, mark, wage):
    answered(ose, "Name,Wage,Share\nTam,1.200 gp/month,0.5", {"The decimal mark is": mark})
    assert ose.service(named(ose, "Tam")).wage == wage


def test_a_spreadsheets_own_ways_with_numbers(ose):
    bring(ose, "Name,gp/day,AC,Owed\nTam,5E-01,9.0,(3)\nPell,2E+00,4.0,3-\nTotal,2.5,13,-6")
    hired = Retainer.of(ose.campaign)
    figures = [(ose.service(r).wage, armour_class(ose, r.name), ose.owed(r)) for r in hired]
    assert figures == [(50, 9, -3 * GP), (200, 4, -3 * GP)]


def test_what_suited_one_text_is_not_applied_to_the_next(ose):
    form = ose.form("import_roster")
    form.preview(text="Name,AC,#\nTam,5,1")
    form.preview(text="Name,AC,#\nArchers,16,10")
    form.send()
    assert (armour_class(ose, "Archers"), named(ose, "Archers").heads) == (3, 10)
