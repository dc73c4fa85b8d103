"""A roster as people really keep it is read rightly, or the GM is asked."""

from fractions import Fraction
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError
from openpyxl import Workbook
from openpyxl.styles import Font
from openpyxl.xml.constants import SHEET_MAIN_NS

from retainers.models import Retainer
from tests.exchange.test_roster_files import printed, xlsx
from tests.exchange.test_roster_import import bring, named
from tests.game import GP

HALF = Fraction(1, 2)
LEAVE_THE_TOTAL = "A total or a note, to leave out"


def names(game):
    return [each.name for each in Retainer.of(game.campaign)]


def answered(game, text, answers):
    """Imports the text, which is refused until these questions, by their labels, are answered."""
    form = game.form("import_roster")
    form.preview(text=text)
    page = game.refused(form)
    assert page.error().startswith("Nothing was imported.")
    return answer(page, answers)


def answer(page, answers):
    form = page.form
    for label, option in answers.items():
        select = page.soup.find(id=page.soup.find("label", string=label)["for"])
        form.fill(**{select["name"]: select.find("option", string=option)["value"]})
    shown = form.preview()
    form.send()
    return shown


def upload(game, book):
    book.save(file := BytesIO())
    return game.post("upload_roster", files=SimpleUploadedFile("r.xlsx", file.getvalue()))


def armour_class(game, name):
    retainer = named(game, name)
    line = (
        game.now(game.campaign).system.sheets.retainer_profile(retainer.sheet, retainer.kind).line
    )
    return int(line.split()[1])


PAID = "Name,Employer,Class,Wage\nTam,Aldric,Thief,8 sp/day\nPell,Aldric,Fighter,2 gp/day\n"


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


def test_struck_out_rows_of_a_workbook_are_asked_about_and_its_line_breaks_are_plain(ose):
    book = Workbook()
    sheet = book.active
    sheet.append(["Name", "Wage", "Notes"])
    sheet.append(["Tam", "1 gp/day"])
    sheet.append(["Hob", "1 gp/day"])
    sheet.append(["Pell", "2 gp/day", "a_x000D_\nb"])
    sheet["A2"].font = sheet["B2"].font = sheet["A3"].font = Font(strike=True)
    page = upload(ose, book)
    assert "Row 2, column A (Name): Tam is struck through" in page
    answer(page, {"Tam, struck out, is": "Dead", "Hob, struck out, is": "Not to be imported"})
    ose.advance(3)
    people = [(r.name, r.status, ose.owed(r), r.gm_notes) for r in Retainer.of(ose.campaign)]
    assert people == [("Tam", "dead", 0, ""), ("Pell", "serving", 6 * GP, "a\nb")]


def test_a_struck_out_part_of_a_workbooks_cell_no_longer_holds(ose):
    """As Excel stores it, among the shared strings. openpyxl would write it into the sheet."""
    runs = "<r><rPr><strike/></rPr><t>1 gp</t></r><r><t>2 gp/day</t></r>"
    plain, file = ZipFile(BytesIO(xlsx(["Name", "Wage"], ["Tam", "?"]))), BytesIO()
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    with ZipFile(file, "w") as archive:
        for name in plain.namelist():
            part = plain.read(name).decode()
            part = part.replace('t="inlineStr"><is><t>?</t></is>', 't="s"><v>0</v>')
            listing = f'<Override PartName="/xl/texts.xml" ContentType="{kind}"/></Types>'
            archive.writestr(name, part.replace("</Types>", listing))
        archive.writestr("xl/texts.xml", f'<sst xmlns="{SHEET_MAIN_NS}"><si>{runs}</si></sst>')
    ose.post("upload_roster", files=SimpleUploadedFile("r.xlsx", file.getvalue())).form.send()
    assert ose.service(named(ose, "Tam")).wage == 2 * GP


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


MARKDOWN = r"""## Our people

Some notes, with a comma.

| **Name** | Employer | Wage | Notes |
|:--|---|--:|---|
| **Tam** | [[Aldric]] | *1 gp/day* | tall<br>a\|b |
| [[Wat the Small\|Wat]] | [[People/Aldric]] | ~~1 gp/day~~ 3 * 5 sp/day | snake_case_word |
| [Pell](https://example.com/p) | [[Aldric the Bold|Aldric]] | `2 gp/day` | |
| ~~**Hob**~~ | Aldric | 1 gp/day | |

Last changed on Tuesday
"""


def test_a_markdown_table(ose):
    answered(ose, MARKDOWN, {"Hob, struck out, is": "Gone"})
    assert [
        (r.name, r.status, r.engagement.employer.name, r.engagement.wage, r.gm_notes)
        for r in Retainer.of(ose.campaign)
    ] == [
        ("Tam", "serving", "Aldric", 100, "tall\na|b"),
        ("Wat", "serving", "Aldric", 150, "snake_case_word"),
        ("Pell", "serving", "Aldric", 200, ""),
        ("Hob", "gone", "Aldric", 100, ""),
    ]


def two_tabs():
    book = Workbook()
    book.active.title = "PCs"
    for row in (["Name", "Class", "Level", "HP"], ["Aldric", "Fighter", 3, 20]):
        book.active.append(row)
    hired = book.create_sheet("Hired help")
    for row in (["Name", "Wage"], ["Tam", "1 gp/day"]):
        hired.append(row)
    return book


def test_the_gm_chooses_among_a_workbooks_tabs(ose):
    page = upload(ose, two_tabs())
    assert "The workbook has several sheets. Say which one to read." in page
    answer(page, {"The sheet to read": "Hired help"})
    assert names(ose) == ["Tam"]


def test_the_only_likely_tab_is_read_and_another_can_still_be_chosen(ose):
    book = two_tabs()
    book["Hired help"]["A1"] = None
    page = upload(ose, book)
    assert "Only the sheet “PCs” is read." in page
    answer(page, {"The sheet to read": "Hired help"})
    assert names(ose) == ["Tam"]


def test_the_command_puts_the_pages_questions_and_takes_their_answers(tmp_path):
    two_tabs().save(path := tmp_path / "game.xlsx")
    with pytest.raises(CommandError, match=r"Add --sheet X, where X is PCs \| 'Hired help'"):
        printed(path)
    assert [row["name"] for row in printed(path, "--sheet", "Hired help")] == ["Tam"]
    path.write_bytes(xlsx(["Name", "Status"], ["Tam", "Petrified"]))
    with pytest.raises(CommandError, match="Add --answer status_petrified=X, where X is serving"):
        printed(path)
    assert printed(path, "--answer", "status_petrified=dead")[0]["status"] == "dead"
    with pytest.raises(CommandError, match="“knid=employer” is not one of this file’s choices"):
        printed(path, "--answer", "status_petrified=dead", "--answer", "knid=employer")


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


def test_a_file_in_another_code_page_is_told_that_it_is_not_utf_8(ose):
    file = SimpleUploadedFile("r.csv", "Name\nИлья Жилин".encode("cp1251"))
    with ose.writing_nothing():
        assert "isn’t UTF-8 text. Save it again" in ose.post("upload_roster", files=file)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_usual_encodings_are_read_and_windows_own_is_remarked_on(ose, encoding):
    file = SimpleUploadedFile("r.csv", "Name;Notes\nZoë;½ †\n".encode(encoding))
    page = ose.post("upload_roster", files=file)
    assert "Zoë;½ †" in page
    assert ("read as Western European" in page) == (encoding == "cp1252")


def test_a_spreadsheets_own_ways_with_numbers(ose):
    bring(ose, "Name,gp/day,AC,Owed\nTam,5E-01,9.0,(3)\nPell,2E+00,4.0,3-\nTotal,2.5,13,-6")
    hired = Retainer.of(ose.campaign)
    figures = [(ose.service(r).wage, armour_class(ose, r.name), ose.owed(r)) for r in hired]
    assert figures == [(50, 9, -3 * GP), (200, 4, -3 * GP)]


def test_a_markdown_table_within_a_note_stays_a_note(ose):
    bring(ose, 'Name,Notes\nTam,"a | b\n--|--\n1 | 2"')
    assert named(ose, "Tam").gm_notes == "a | b\n--|--\n1 | 2"


def test_what_suited_one_text_is_not_applied_to_the_next(ose):
    form = ose.form("import_roster")
    form.preview(text="Name,AC,#\nTam,5,1")
    form.preview(text="Name,AC,#\nArchers,16,10")
    form.send()
    assert (armour_class(ose, "Archers"), named(ose, "Archers").heads) == (3, 10)
