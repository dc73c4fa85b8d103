"""Encodings, workbooks and Markdown tables are read rightly, or the GM is asked."""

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
from tests.exchange.untidy import answer, answered, names
from tests.game import GP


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


def upload(game, book):
    book.save(file := BytesIO())
    return game.post("upload_roster", files=SimpleUploadedFile("r.xlsx", file.getvalue()))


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


def test_a_markdown_table_within_a_note_stays_a_note(ose):
    bring(ose, 'Name,Notes\nTam,"a | b\n--|--\n1 | 2"')
    assert named(ose, "Tam").gm_notes == "a | b\n--|--\n1 | 2"
