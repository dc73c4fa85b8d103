"""What a roster says in passing, outside the column for it, is not lost."""

import pytest

from tests.exchange.test_roster_import import bring, named
from tests.exchange.untidy import LEAVE_THE_TOTAL, PAID, answered, names
from tests.game import GP


@pytest.mark.parametrize(
    ("heading", "row", "question"),
    [
        ("Notes", "Dov RIP,Thief,", "“Dov RIP” means"),
        ("Notes", "Dov - deceased,Thief,", "“Dov - deceased” means"),
        ("Notes", "Dov,Thief,dismissed session 3", "“dismissed session 3” means"),
        ("Notes", "Dov,Thief,left the party at dawn", "“left the party at dawn” means"),
        ("Died", "Dov,Thief,Session 4", "An entry under “Died” means"),
        ("Date of death", "Dov,Thief,3 May", "An entry under “Date of death” means"),
        ("Left", "Dov,Thief,x", "An entry under “Left” means"),
    ],
)
def test_a_hint_that_someone_no_longer_serves_is_asked_about(ose, heading, row, question):
    text = f"Name,Class,{heading},Wage\n{row},1 gp/day\nPell,Thief,-,1 gp/day"
    answered(ose, text, {question: "Gone"})
    ose.advance(3)
    assert [ose.owed(named(ose, name)) for name in ("Dov", "Pell")] == [0, 3 * GP]


def test_words_that_only_look_like_an_end(ose):
    text = "Name,Notes,Torches left\nTam the Fallen,,\nDead Eye,left-handed,3"
    answered(ose, text, {"“Tam the Fallen” means": "In service"})
    assert [named(ose, name).status for name in ("Tam the Fallen", "Dead Eye")] == ["serving"] * 2


def test_a_status_beside_the_class(ose):
    bring(ose, "Name,Class\nDov,Fighter 2 (dead)")
    dov = named(ose, "Dov")
    assert (dov.status, ose.campaign.system.sheets.level(dov.sheet)) == ("dead", 2)


@pytest.mark.parametrize("cell", ["Fighter (2nd)", "Dwarf 2nd level", "Thief (2nd-level)"])
def test_a_level_written_as_an_ordinal(ose, cell):
    bring(ose, f"Name,Class\nDov,{cell}")
    assert ose.campaign.system.sheets.level(named(ose, "Dov").sheet) == 2


def test_the_lines_under_a_table_are_asked_about(ose):
    text = PAID + "Bess,,,1 gp/day\nParty fund,,,350 gp\nLast updated 3 Jan,,,"
    page = ose.form("import_roster").preview(text=text)
    assert len(page.soup.select("select[aria-invalid]")) == 3
    answers = dict.fromkeys(["“Party fund” is", "“Last updated 3 Jan” is"], LEAVE_THE_TOTAL)
    answered(ose, text, answers | {"“Bess” is": "Someone to add"})
    assert names(ose) == ["Tam", "Pell", "Bess"]


def test_employers_by_ditto_marks_and_headings(ose):
    rows = ["Name,Employer,Class,HP", "Tam,Aldric,Thief,3", 'Pell,"""",Elf,3', "Hob,ditto,Elf,3"]
    rows += ["Bess,none,Elf,3", "Mirel's retainers,,,", "Dov,,Elf,3"]
    answered(ose, "\n".join(rows), {"“Mirel's retainers” is": "The employer of those below"})
    employers = [ose.service(named(ose, name)).employer.name for name in names(ose)]
    assert employers == ["Aldric", "Aldric", "Aldric", "The party", "Mirel"]


def test_two_tables_side_by_side_are_refused(ose):
    form = ose.form("import_roster")
    form.preview(text="Name,Class,,Name,Class\nTam,Thief,,Pell,Elf")
    assert "Does a second table begin here?" in ose.refused(form).error()


DITTOS = 'Name,Employer,Class\nAnsa,Aldric,Fighter\nBo,",Thief\nCy,",Elf\nDov,”,Elf'


def test_bare_ditto_marks_pasted_from_a_spreadsheet(ose):
    bring(ose, DITTOS.replace(",", "\t"))
    assert names(ose) == ["Ansa", "Bo", "Cy", "Dov"]
    assert {ose.service(named(ose, name)).employer.name for name in names(ose)} == {"Aldric"}


def test_bare_ditto_marks_between_commas_swallow_nobody(ose):
    page = ose.form("import_roster").preview(text=DITTOS)
    assert "Row 3 has a quotation mark alone in a cell" in page
