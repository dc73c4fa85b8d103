from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign_setup.demo import story
from exchange.roster_import.reading import ParsedRoster
from retainers.models import Employer, Retainer
from tests.game import EVERY_GAME, GP, Game, new_user, state

SAMPLES = Path(__file__).parents[1] / "samples"
CLEAN = (SAMPLES / "roster-clean.csv").read_text(encoding="utf-8")


def bring(game, text, **chosen):
    form = game.form("import_roster")
    form.preview(text=text)
    page = form.preview(**chosen)
    form.send()
    return page


def named(game, name):
    return Retainer.of(game.campaign).get(name=name)


def test_an_uploaded_file_is_previewed_imported_as_one_act_and_undone(ose):
    before = state(ose.campaign)
    file = SimpleUploadedFile("r.csv", (SAMPLES / "roster-european.csv").read_bytes())
    with ose.writing_nothing():
        page = ose.post("upload_roster", files=file)
    assert "3 retainers , and as new employers Aldric, Mirel" in page
    assert "Left out, above the header: Hirelings of the Grey Company" in page
    page.form.send()
    assert ose.last_act.story[0] == "Imported 3 retainers and 2 employers"
    served = ose.service(named(ose, "Björn"))
    assert (served.employer.name, served.wage, str(served.share)) == ("Aldric", 200, "1/2")
    ose.undo()
    assert state(ose.campaign) == before


def test_nobody_is_billed_for_days_before_the_import(ose):
    ose.advance(400)
    bring(ose, "Name,Employer,Wage,Loyalty,Hired\nTam,Aldric,2 gp/day,9,day 12")
    tam = named(ose, "Tam")
    assert (ose.owed(tam), tam.gm_notes) == (0, "Hired: day 12")
    ose.advance(3)
    ose.send("edit_employer", ose.service(tam).employer, cha=18)
    assert (ose.owed(tam), ose.loyalty(tam), ose.rulings) == (6 * GP, 9, [])


def test_the_dead_earn_nothing_and_a_stated_debt_is_kept(ose):
    bring(ose, "Name,Wage,Status,Owed\nTam,2 gp/day,Dead,3 gp\nPell,1 gp/day,,-1 gp")
    ose.advance(5)
    assert [ose.owed(named(ose, name)) for name in ("Tam", "Pell")] == [3 * GP, 4 * GP]
    assert "Tam" in ose.page("former")


def test_one_bad_row_stops_all_and_the_text_is_kept(ose):
    form, text = ose.form("import_roster"), CLEAN.replace(",1/2,", ",2-Jan,").replace(",9", ",x")
    shown = form.preview(text=text)
    assert "Row 3, column F (Share): “2-Jan” is a date" in shown
    assert "Row 4, column G (Loyalty)" in shown
    page = ose.refused(form)
    assert page.error().startswith("Nothing was imported.")
    assert page.form.values["text"] == text


def test_columns_can_be_reassigned_and_questions_answered(ose):
    aldric = ose.employer("Aldric the Bold")
    form = ose.form("import_roster")
    assert "which one has the names" in form.preview(text="Wer\tLohn\tChef\nTam\t2\tAldric")
    form.preview(has_header=True)
    shown = form.preview(column_A_wer="name", column_B_lohn="wage", column_C_chef="employer")
    assert "has no period" in shown
    assert "Is Aldric the Bold meant?" in shown
    form.preview(per="week", serves_aldric=aldric.id.hex)
    form.send()
    served = ose.service(named(ose, "Tam"))
    assert (served.employer, served.wage, served.per) == (aldric, 2 * GP, "week")


def test_likely_duplicates_are_pointed_out_and_can_be_left_out(ose):
    ose.retainer("björn", ose.employer("ALDRIC"))
    assert "Likely duplicates, by name: Björn (row 3)" in bring(ose, CLEAN, skip_duplicates=True)
    assert ose.last_act.story[0] == "Imported 2 retainers and 1 employer"


def test_an_import_from_a_second_tab_is_shown_again_and_not_made_twice(ose):
    late = ose.form("import_roster")
    late.preview(text=CLEAN)
    bring(ose, CLEAN)
    assert "Likely duplicates" in ose.refused(late)


def test_an_employer_named_once_for_a_block_of_rows(ose):
    ose.retainer("Tam", ose.party)
    text = "Employer,Name\nMirel,Ann\nAldric,Tam\n,Wil"
    assert "No employer is named in row 4" in ose.form("import_roster").preview(text=text)
    bring(ose, text, serves_="above", skip_duplicates=True)
    assert ose.service(named(ose, "Wil")).employer.name == "Aldric"


def test_a_row_can_describe_an_employer(ose):
    bring(ose, "Name,Kind,Employer,Class,Level,CHA\nTam,,Mirel,,,\nMirel,PC,,Thief,5,16")
    sheet = ose.service(named(ose, "Tam")).employer.sheet
    assert (sheet["class"], sheet["level"], sheet["cha"]) == ("thief", 5, 16)
    assert Employer.of(ose.campaign).count() == 2


def test_a_campaigns_limits_hold(ose):
    form = ose.form("import_roster")
    form.preview(text="Name,Employer\n" + "".join(f"R{n},E{n}\n" for n in range(201)))
    assert "at most 200 employers" in ose.refused(form)
    address = ose.url("upload_roster")
    reply = ose.client.generic("POST", address, b"x", CONTENT_LENGTH=str(6 * 2**20))
    assert (reply.status_code, b"5 MB" in reply.content) == (413, True)


def test_queries_do_not_grow_with_the_rows(play):
    def queries(rows):
        form = play().form("import_roster")
        form.preview(text="Name,Employer\n" + "".join(f"R{n},E{n}\n" for n in range(rows)))
        with CaptureQueriesContext(connection) as made:
            form.send()
        inserts = [query for query in made if query["sql"].startswith("INSERT")]
        return len(made) - len(inserts), len(inserts)

    (others_for_few, _), (others, inserts) = queries(3), queries(60)
    assert others == others_for_few
    # SQLite takes 999 values to a statement, which is about 30 of the widest rows.
    assert inserts <= 10


@pytest.mark.parametrize("system", EVERY_GAME)
def test_an_exported_roster_imports_again(play, system):
    gm = new_user()
    old, new = Game(campaign=story.play(gm, system), gm=gm), play(system)
    for name in ("Total", "=1+1", "x;=1+1;'-2", "'@a", "007", '"Red", Tam'):
        old.send("enlist", name=name, employer=old.party, gm_notes="-a\n\tb", overrule=True)
    if old.campaign.system.pay:
        old.send("terms", named(old, "007"), pay_percent=200)
    text = old.download("roster_csv")
    bring(new, text)
    assert new.download("roster_csv") == text


def test_rows_read_by_rules_that_then_changed_are_previewed_again(ose, monkeypatch):
    form = ose.form("import_roster")
    form.preview(text="Name,Wage\nWenna,2 sp/day")
    read = ParsedRoster.__init__

    def read_and_be_overtaken(*arguments):
        monkeypatch.undo()
        read(*arguments)
        ose.form("edit_rules", section="coins").send(value_3=20, overrule=True)

    monkeypatch.setattr(ParsedRoster, "__init__", read_and_be_overtaken)
    page = form.post()
    assert "1 sp/day" in page
    assert "2 sp/day" in ose.refused(page.form)
