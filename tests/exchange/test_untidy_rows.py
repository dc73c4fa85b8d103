"""Totals, headings, statuses and trades in a roster are read rightly, or the GM is asked."""

from fractions import Fraction

import pytest

from retainers.models import Retainer
from tests.exchange.test_roster_import import bring, named
from tests.exchange.untidy import LEAVE_THE_TOTAL, PAID, answered, names
from tests.game import GP

HALF = Fraction(1, 2)


@pytest.mark.parametrize(
    "row",
    ["Total per day,,,2 gp 8 sp/day", "Daily cost:,,,3 gp/day", ",Aldric Total,,1", ",,Total,3"],
)
def test_a_total_is_nobody(ose, row):
    assert "Row 4 is a total or a note, and is left out." in bring(ose, PAID + row)
    assert names(ose) == ["Tam", "Pell"]


@pytest.mark.parametrize(
    ("row", "label"),
    [("Yhteensä,,,2 gp 8 sp/day", "“Yhteensä” is"), ("Total,Aldric,,3 gp/day", "“Total” is")],
)
def test_what_may_be_a_total_is_asked_about(ose, row, label):
    answered(ose, PAID + row, {label: LEAVE_THE_TOTAL})
    assert names(ose) == ["Tam", "Pell"]


def test_a_heading_is_asked_about_and_holds_for_the_rows_under_it(ose):
    text = PAID + "THE DEAD,,,\nHob,Aldric,Thief,1 gp/day"
    answered(ose, text, {"“THE DEAD” is": "A heading over the dead"})
    ose.advance(2)
    assert names(ose) == ["Tam", "Pell", "Hob"]
    assert [ose.owed(named(ose, name)) for name in ("Pell", "Hob")] == [4 * GP, 0]


@pytest.mark.parametrize(("cell", "share"), [("-", 0), ("—", 0), ("n/a", 0), ("", HALF)])
def test_a_dash_is_no_share(ose, cell, share):
    bring(ose, f"Name,Share\nTam,{cell}")
    assert ose.service(named(ose, "Tam")).share == share


@pytest.mark.parametrize(
    ("row", "status", "notes"),
    [
        ("Tam,Dead (ghoul)", "dead", "Status: Dead (ghoul)"),
        ("Tam,Left (unpaid)", "gone", "Status: Left (unpaid)"),
        ("Tam,†", "dead", "Status: †"),
        ("Tam,Killed by a trap", "dead", "Status: Killed by a trap"),
        ("Tam,Leave (unpaid)", "on leave", ""),
        ("Tam †,", "dead", ""),
        ("Tam (dead),", "dead", ""),
        ("~~Tam~~,Dead", "dead", ""),
    ],
)
def test_those_who_no_longer_serve_are_not_paid(ose, row, status, notes):
    bring(ose, f"Name,Status,Wage\n{row},1 gp/day")
    ose.advance(3)
    tam = named(ose, "Tam")
    assert (tam.status, ose.owed(tam), tam.gm_notes) == (status, 0, notes)


@pytest.mark.parametrize(
    "status", ["Petrified", "Dead?", "Dead (raised)", "Left behind", "Left (at the inn)", "?"]
)
def test_a_status_that_is_not_understood_is_asked_about(ose, status):
    text = f"Name,Status,Wage\nTam,{status},1 gp/day\nPell,,1 gp/day"
    answered(ose, text, {f"“{status}” means": "On unpaid leave"})
    ose.advance(3)
    assert [ose.owed(named(ose, name)) for name in ("Tam", "Pell")] == [0, 3 * GP]


@pytest.mark.parametrize("corner", ["Name", ""])
def test_people_in_columns(ose, corner):
    text = f"{corner},Tam,Pell\nEmployer,Aldric,Mirel\nClass,Thief,Elf\nWage,1 gp/day,x"
    assert "Column C, row 4 (Wage): “x” is not an amount" in (
        ose.form("import_roster").preview(text=text)
    )
    bring(ose, text.replace(",x", ",2 gp/day"))
    served = [ose.service(each) for each in Retainer.of(ose.campaign)]
    assert [(each.retainer.name, each.employer.name, each.wage) for each in served] == [
        ("Tam", "Aldric", 1 * GP),
        ("Pell", "Mirel", 2 * GP),
    ]


def test_usual_headings_are_known_and_any_other_is_remarked_on(ose):
    text = "Name,#,Class/Level,Share of Loot,Hair\nTam,1,Thief/2,1/4,red\nBows,6,Archer,-,"
    assert "to the GM’s notes, unless you say what they are: E (Hair)." in bring(ose, text)
    tam, bows = Retainer.of(ose.campaign)
    assert (tam.sheet["class"], tam.sheet["level"], tam.gm_notes) == ("thief", 2, "Hair: red")
    assert (ose.service(tam).share, tam.heads, bows.heads) == (Fraction(1, 4), 1, 6)


def test_a_number_sign_that_numbers_the_rows_counts_no_heads(ose):
    bring(ose, "#,Name\n1,Tam\n2,Pell\n3,Hob")
    answered(ose, "#,Name\n4,Porters\n10,Archers", {"A (#)": "Head count"})
    assert [each.heads for each in Retainer.of(ose.campaign)] == [1, 1, 1, 4, 10]


@pytest.mark.parametrize(
    ("row", "kind", "share"),
    [
        ("Hob,Man-at-Arms,", "mercenary", 0),
        ("Man-at-Arms,,", "mercenary", 0),
        ("Men at arms,Normal human,", "mercenary", 0),
        ("Bess,Pack mule,", "animal", 0),
        ("Pack mule 2,,", "animal", 0),
        ("Bess the mule,,", "animal", 0),
        ("Heavy cavalry,,10", "mercenary", 0),
        ("Riders,Heavy horse,10", "mercenary", 0),
        ("Hob,Mule driver,", "hireling", 0),
        ("Hob,Torch bearer,", "hireling", 0),
        ("Tom Porter,,", "retainer", HALF),
        ("Archer,Fighter,", "retainer", HALF),
        ("Hob,Ranger,", "retainer", HALF),
    ],
)
def test_a_trade_gives_the_kind_and_so_the_share(ose, row, kind, share):
    bring(ose, f"Name,Class,#\n{row}")
    hire = ose.newest(Retainer)
    assert (hire.kind, ose.service(hire).share, hire.takes_share) == (kind, share, bool(share))


def test_an_unknown_trade_and_a_count_in_a_name_are_asked_about(ose):
    text = "Name,Type,Wage\nHob,Rat catcher,1 sp/day\nten Heavy cavalry,,1 gp/day"
    asked = {
        "“Rat catcher” counts as": "Hireling",
        "“ten Heavy cavalry” is": "10 heads, each on that wage",
    }
    answered(ose, text, asked)
    ose.advance(2)
    assert [(r.name, r.kind, r.heads, ose.owed(r)) for r in Retainer.of(ose.campaign)] == [
        ("Hob", "hireling", 1, 20),
        ("Heavy cavalry", "mercenary", 10, 20 * GP),
    ]


def test_a_porter_who_is_promised_a_share_takes_it(ose):
    bring(ose, "Name,Class,Share\nHob,Porter,1/4")
    assert named(ose, "Hob").takes_share


def test_a_company_takes_no_group(play):
    form = play("blitz").form("import_roster")
    assert "Give each a row" in form.preview(text="Name,Role,Qty\nBows,Archer,3")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Name,gp/day\nTam,5-2", "may be a range"),
        ("Name,XP\nTam,4000/2000", "has two figures"),
        ("Name,Level\nTam,#DIV/0!", "is a spreadsheet’s error"),
        ("Name,Wage\n,2 gp/day", "This row has no name"),
        ("Name,Notes\nTam,Died in the barrow", "The notes say “Died in the barrow”"),
        ("Name,Share\nTam,?", "is not a share"),
        ("Name,Class\nTam,Elf\n\nName,Wage\nPell,1 gp/day", "header of another table"),
    ],
)
def test_what_could_be_misread_is_named(ose, text, message):
    assert message in ose.form("import_roster").preview(text=text)
