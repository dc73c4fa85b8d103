"""Reading rosters as people save them. No campaign is needed for that."""

import json
import resource
import subprocess
import sys
from datetime import datetime
from fractions import Fraction
from io import BytesIO, StringIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from django.core.management import CommandError, call_command
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from exchange.roster_import import files
from exchange.roster_import.reading import Choices, ParsedRoster
from rules.games import load_system, system_names
from rules.refusal import Refusal
from tests.server import ROOT

SAMPLES = Path(__file__).parents[1] / "samples"
THE_THREE = [
    ("Tam Reed", "Aldric", 0, {"minor": 50, "per": "day"}, "0", 7),
    ("Björn", "Aldric", 1, {"minor": 200, "per": "day"}, "1/2", 8),
    ("Zoë Marsh", "Mirel", 2, {"minor": 3_000, "per": "month"}, "1", 9),
]


def read(file, system="ose", **choices):
    game = load_system(system)
    text, _ = files.as_text([file.encode() if isinstance(file, str) else file], game)
    return ParsedRoster(text, game, choices)


def only(text, **options):
    roster = read(text, **options)
    assert roster.faults() == []
    (recruit,) = roster.recruits
    return recruit


def printed(path, *options):
    out = StringIO()
    call_command("read_roster", path, "--system", "ose", *options, stdout=out, stderr=StringIO())
    return json.loads(out.getvalue())


def essentials(rows):
    return [
        tuple(row[key] for key in ("name", "employer", "level", "wage", "share", "loyalty"))
        for row in rows
    ]


def xlsx(*rows, **cells):
    book, file = Workbook(), BytesIO()
    for row in rows:
        book.active.append(row)
    for address, value in cells.items():
        book.active[address] = value
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize("name", ["roster-clean.csv", "roster-european.csv", "roster-pasted.txt"])
def test_each_sample_gives_the_same_three(name):
    assert essentials(printed(SAMPLES / name)) == THE_THREE


def test_a_workbook_gives_them_too_from_the_sheet_that_has_them(tmp_path):
    book = Workbook()
    book.active.append(["Session", "Loot"])
    sheet = book.create_sheet("Hirelings")
    sheet["B3"], sheet["Z900"].number_format = "The Grey Company", "0%"
    sheet = [
        ["Name", "PC", "Lvl", "Daily wage (sp)", "Share", "Loyalty"],
        ["Tam Reed", "Aldric", 0, 5, 0, 7.0],
        ["Björn", "Aldric", 1, 20, 0.5, 8],
        ["Zoë Marsh", "Mirel", 2, "30 gp/month", 1, 9],
    ]
    for n, row in enumerate(sheet, start=5):
        for column, value in enumerate(row, start=2):
            book["Hirelings"].cell(n, column, value)
    book.save(tmp_path / "game.xlsx")
    assert essentials(printed(tmp_path / "game.xlsx")) == THE_THREE


def test_the_command_gives_null_for_what_is_left_out_and_fails_on_a_problem(tmp_path):
    (path := tmp_path / "r.csv").write_text("Name,Wage\nTam,\n")
    assert essentials(printed(path)) == [("Tam", None, None, None, None, None)]
    path.write_text("Name,Wage\nTam,2 gp\n")
    with pytest.raises(CommandError, match=r"(?s)Row 2, column B \(Wage\): .* no period.*--per"):
        printed(path)
    assert printed(path, "--per", "week")[0]["wage"] == {"minor": 200, "per": "week"}


@pytest.mark.parametrize(
    ("header", "cell", "wage", "per"),
    [
        ("Wage", "1 gp 5 sp a week", 150, "week"),
        ("Wage", "½ gp/day", 50, "day"),
        ("gp/day", "1/2", 50, "day"),
        ("Monthly pay", "1,250", 125_000, "month"),
        ("Fee (sp per adventure)", "12", 120, "adventure"),
        ("WAGE [silver/wk]", "3 gp", 300, "week"),
        ("Wage", "none", 0, "day"),
    ],
)
def test_wages(header, cell, wage, per):
    terms = only(f"Name\t{header}\nTam\t{cell}").terms
    assert (terms.wage, terms.per) == (wage, per)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Name,Share\nTam,2-Jan", "Row 2, column B (Share): “2-Jan” is a date"),
        ("Name,Share\nTam,01/02/2027", "is a date"),
        ("Name,Share\nTam,46389", "looks like a date"),
        (xlsx(["Name", "Share"], ["Tam", datetime(2027, 1, 2)]), "is a date"),
        ("Name,Share\nTam,50", "50% or 50 shares"),
        ("Name;gp/day\nTam;0,5\nPell;1,250", "Row 3, column B (gp/day): Is “1,250” 1250, or"),
        ("Name;gp/day\nTam;1.250", "Say which decimal mark"),
        ("Name,Loyalty\nTam,70\nPell,70", "Rows 2 and 3, column B (Loyalty): “70” doesn’t fit"),
        ("Name,Level\n,2", "Row 2: This row has no name"),
        ("Name,gp/day,Level\nTam,0,5,1", "more cells than the header"),
        ("Tam,Aldric\nPell,Mirel", "Say which one has the names"),
        (f"Name\n{'x' * 121}", "The limit is 120 characters"),
    ],
)
def test_what_is_wrong_or_unclear_is_named(text, message):
    assert message in " ".join(read(text).faults())


def test_the_gm_settles_the_decimal_mark():
    text = "Name;gp/day\nTam;1,250"
    assert [only(text, decimal=mark).terms.wage for mark in ",."] == [125, 125_000]


@pytest.mark.parametrize(
    ("file", "message"),
    [
        (b"", "no rows"),
        (b"Name,Level\n", "only a header"),
        (b'Name,Notes\nTam,"tall\nPell,short\n', "Row 2 has a quotation mark"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x01\x81\x8d", "not text or xlsx"),
        ("Name\nИлья Жилин\n".encode("cp1251"), "isn’t UTF-8 text. Save it again as “CSV UTF-8”"),
        ("Name\nTam\n".encode("utf-16-le"), "isn’t UTF-8"),
        ("Name\n太郎\n".encode("shift_jis"), "isn’t UTF-8"),
        (xlsx(["Name"], ["Tam"])[:-200], "not a whole xlsx"),
        (b'{"name": "Plate mail", "type": "armor", "data": {}}', "not a Foundry actor"),
        (b'{"name": "Tam", ', "not whole JSON"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_file_that_cannot_be_read_is_refused(file, message):
    with pytest.raises(Refusal, match=message):
        read(file)


def test_what_has_no_place_goes_to_the_notes():
    tam = only(
        'Name,Class,Alignment,Notes,Status,Armour,\nTam,Porter,Law,"a\nb",limps,Mithril,!',
        status_limps="serving",
    )
    assert (tam.kind, tam.sheet["trade"], tam.status) == ("hireling", "Porter", "serving")
    assert (
        tam.record["gm_notes"]
        == "a\nb\nAlignment: Law\nStatus: limps\nArmour: Mithril\nColumn G: !"
    )


def test_the_usual_combat_columns_fill_the_sheet():
    tam = only("|Name|Class|HP|AC|DEX|\n|--|--|--|--|--|\n| Tam | Fighter 2 | 5/9 | 4 | 13 |")
    profile = load_system("ose").sheets.retainer_profile(tam.sheet, tam.kind)
    assert (profile.title, profile.hp_max, tam.record["hp"]) == ("Fighter 2", 9, 5)
    assert profile.line.startswith("AC 4 ")


def test_pasted_quotes_totals_and_repeated_headers():
    roster = read('Name\tLevel\n"Red" Tam\t1\nName\tLevel\nPell\t2\nTotal\t3')
    assert [each.name for each in roster.recruits] == ['"Red" Tam', "Pell"]
    assert roster.remarks() == ["Row 5 is a total or a note, and is left out."]


@pytest.mark.parametrize("typed", ["MU2", "Magic user (2)", "Lvl 2 Magic-User", "2nd level mu"])
def test_a_class_and_its_level_in_one_cell(typed):
    for text in (f"Name\tClass\nTam\t{typed}", f"Name\tClass\tLevel\nTam\t{typed}\t2"):
        tam = only(text)
        assert (
            load_system("ose").sheets.retainer_profile(tam.sheet, tam.kind).title == "Magic-user 2"
        )
    assert "another column says 3" in read(f"Name\tClass\tLevel\nTam\t{typed}\t3").faults()[0]


def test_a_workbooks_formats_merged_cells_and_second_header_row():
    book, file = Workbook(), BytesIO()
    sheet = book.active
    sheet.append(["PC", "Name", "HP", None, "Wage/day", "Share (%)", "Alive?"])
    sheet.append([None, None, "Cur", "Max"])
    sheet.append(["Aldric", "Tam", 3, 8, 5, 1 / 3, "yes"])
    sheet.append([None, "Wil", 0, 4, 1, None, "no"])
    sheet["E3"].number_format, sheet["F3"].number_format = '0" sp"', "0%"
    for cells in ("A1:A2", "B1:B2", "C1:D1", "A3:A4"):
        sheet.merge_cells(cells)
    book.save(file)
    tam, wil = read(file.getvalue()).recruits
    assert (tam.terms.wage, tam.terms.share, tam.sheet["hp_max"]) == (50, Fraction(1, 3), 8)
    assert (wil.employer, wil.status) == ("Aldric", "dead")


@pytest.mark.parametrize(
    ("row", "remark"),
    [
        ("Hob,Ranger,2,,", "“Ranger” is no class in this game"),
        ("Hob,Thief,1,0,", "For the dead"),
        ("Hob,Thief,1,,8", "column E (Morale): It has no place"),
        ("Spares,,,,", "If it is a heading"),
    ],
)
def test_what_may_not_be_meant_is_remarked_on(row, remark):
    rows = ["Name,Class,Level,HP,Morale", "Tam,Thief,1,4,", row, "Sum,Elf,1,4,", "Pell,Elf,1,4,"]
    roster = read("\n".join(rows))
    (said,) = roster.remarks()
    assert (remark in said, len(roster.recruits), roster.faults()) == (True, 4, [])


def actor(layout="system", **changes):
    payload = {
        "details": {"class": "Fighter", "level": "2", "xp": {"value": 2100, "share": 100}},
        "hp": {"value": "7", "max": 11},
        "ac": {"value": 9, "mod": 0},
        "scores": {"dex": {"value": 13}, "cha": {"value": 0}, "luck": {"value": 4}},
        "retainer": {"enabled": True, "loyalty": 9, "wage": "1gp/day"},
    }
    payload["details"]["biography"] = "<p>Tall &amp; <b>grim</b></p><p>Snores</p>"
    items = [
        {"name": "Chainmail", "type": "armor", layout: {"ac": {"value": 5}, "equipped": True}},
        {"name": "Shield", "type": "armor", layout: {"ac": 1, "type": "shield", "equipped": True}},
        {"name": "Plate mail", "type": "armor", layout: {"ac": 3, "equipped": False}},
        {"name": "Torch", "type": "item", layout: {"quantity": {"value": 6}}},
        {"name": "Listen", "type": "ability", layout: {}},
    ]
    return {"name": "Hob", "type": "character", layout: payload | changes, "items": items}


@pytest.mark.parametrize("layout", ["system", "data"])
def test_a_foundry_retainer(layout):
    hob = only(json.dumps(actor(layout)))
    profile = load_system("ose").sheets.retainer_profile(hob.sheet, hob.kind)
    assert (profile.title, profile.line[:4], profile.hp_max) == ("Fighter 2", "AC 3", 11)
    assert (hob.record["hp"], hob.sheet["xp"], hob.scores) == (7, 2100, {"loyalty": 9})
    assert (hob.terms.wage, hob.terms.share, "share" in hob.given) == (100, Fraction(1, 2), False)
    assert hob.record["gear"] == "Chainmail, Shield, Plate mail, Torch ×6"
    assert hob.record["gm_notes"] == "Tall & grim\nSnores\nSpells and abilities: Listen"


def test_several_actors_come_as_retainers_or_employers():
    game, hero = load_system("ose"), actor(retainer={"enabled": False, "loyalty": None})
    text, _ = files.as_text([json.dumps(each).encode() for each in (actor(), [hero])], game)
    for chosen, kinds in (("", ["retainer", "employer"]), ("retainer", ["retainer"] * 2)):
        assert [
            each.kind for each in ParsedRoster(text, game, Choices(kind=chosen)).recruits
        ] == kinds
    with pytest.raises(Refusal, match="acks system"):
        read(json.dumps(actor() | {"_stats": {"systemId": "acks"}}))


def armoured(chain, shield, **changes):
    hob = actor(scores={}, **changes)
    hob["items"][0]["system"] |= chain
    hob["items"][1]["system"] |= shield
    return json.dumps(hob)


def stat_line(recruit, system="ose"):
    return load_system(system).sheets.retainer_profile(recruit.sheet, recruit.kind).line


@pytest.mark.parametrize(
    ("chain", "shield", "changes", "ac"),
    [
        ({"ac": {"value": 0}, "aac": {"value": 14}}, {"ac": 0, "aac": 1}, {}, "4 [15]"),
        ({"ac": 9, "aac": 14}, {"ac": 9, "aac": 1}, {}, "4 [15]"),
        ({"ac": 5, "aac": 10}, {"ac": 1, "aac": 10}, {}, "4 [15]"),
        ({"ac": 5, "aac": 14}, {"ac": 1, "aac": 1}, {"aac": {"mod": 2}}, "2 [17]"),
    ],
)
def test_a_foundry_world_may_keep_either_armour_class(chain, shield, changes, ac):
    file = armoured(chain, shield, **changes)
    assert ac in files.as_text([file.encode()], load_system("ose"))[0]
    assert stat_line(only(file)).startswith(f"AC {ac[0]} ")


def test_foundry_armour_whose_two_figures_disagree_is_asked_about():
    file = armoured({"ac": 5, "aac": 16}, {"ac": 1, "aac": 1})
    assert "The two figures of “4 [17]” disagree" in read(file).faults()[0]
    assert stat_line(only(file, ac="ascending")).startswith("AC 2 ")


def test_a_foundry_mule_is_an_animal_with_its_ascending_ac():
    payload = {"hp": {"max": 9}, "ac": {"value": 0}, "aac": {"value": 12}}
    mule = only(json.dumps({"name": "Mule", "type": "monster", "system": payload}))
    assert (mule.kind, mule.terms.share, stat_line(mule)[:4]) == ("animal", 0, "AC 7")


def test_foundrys_links_leave_their_words():
    notes = "Owes @UUID[Actor.x1]{Mirel} [[/r 2d6]] gp @UUID[Compendium.a.b] @Actor[x2]{Wat}"
    hob = only(json.dumps(actor(details={"notes": notes})))
    assert hob.record["gm_notes"].startswith("Owes Mirel 2d6 gp Wat\n")


def _bomb(part, size):
    file = BytesIO(xlsx(["Name"], ["Tam"]))
    with ZipFile(file, "a", ZIP_DEFLATED) as archive:
        archive.writestr("xl/more.xml", part * (size // len(part)))
    return file.getvalue()


PAST_A_LIMIT = {
    "5 MB": lambda: b"Name\n" + b"x" * 5 * 2**20,
    "5,000 rows": lambda: b"Name\n" + b"a\n" * 2_000_000,
    "5,000 rows in a roster.": lambda: b"Name\n" + b"a\n" * 5_001,
    "200 columns": lambda: b"Name" + b",a" * 2_000_000,
    "Row 2 passes the limit of 200 columns": lambda: xlsx(["Name"], ["Tam"], XFD2="x"),
    "a cell in row 1,048,576": lambda: xlsx(["Name"], ["Tam"], A1048576="x"),
    "Row 1048576 passes": lambda: xlsx(["Name"], ["Tam"], XFD1048576="x"),
    "100,000 characters": lambda: b"|Name|\n|-|\n|" + b"*a " * 1_000_000,
    "50 MB": lambda: _bomb(b" ", 51 * 2**20),
    "XML tags": lambda: _bomb(b"<c/>", 40 * 2**20),
}


@pytest.mark.parametrize("message", PAST_A_LIMIT)
def test_past_a_limit_the_refusal_names_it_within_a_cap_on_memory(tmp_path, message):
    def capped():
        resource.setrlimit(resource.RLIMIT_DATA, (250 * 2**20,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (15, 15))

    (path := tmp_path / "roster").write_bytes(PAST_A_LIMIT[message]())
    command = [sys.executable, ROOT / "manage.py", "read-roster", path, "--system", "ose"]
    done = subprocess.run(command, capture_output=True, text=True, preexec_fn=capped)
    assert (done.returncode, message in done.stderr) == (1, True), done.stderr


HEADINGS = [
    *("Name", "Employer", "Class", "Level", "Wage", "Pay (sp/day)", "Share (%)", "Loyalty", "HP"),
    *("AC", "Kind", "Status", "Upkeep", "Owed", "Skills", "Picks", "Guild", "Bond", "Weapon"),
    *("Heads", "Reputation", "XP"),
]
CELLS = st.text(max_size=8) | st.from_regex(
    r'[-0-9.,/%" ]{0,6}( ?gp)?(/day)?|PC|mule', fullmatch=True
)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | CELLS,
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["value", "max", "xp", "class", "dex", "mod"]), inner)
    ),
    max_leaves=5,
)


def is_read_or_refused(file, system):
    try:
        roster = read(file, system)
    except Refusal as refusal:
        return bool(refusal.message)
    game = load_system(system)
    sound = [each for each in roster.recruits if each.kind != "employer"]
    return all(game.sheets.retainer_profile(each.sheet, each.kind).hp_max > 0 for each in sound)


@settings(max_examples=300)
@given(
    st.sampled_from(list(system_names())),
    st.lists(st.sampled_from(HEADINGS), min_size=4, max_size=4),
    st.lists(st.lists(CELLS, min_size=5, max_size=5), min_size=1, max_size=3),
    st.sampled_from("\t,;"),
)
def test_any_table_is_read_or_refused(system, headings, rows, separator):
    text = "\n".join(map(separator.join, [["Name", *headings], *rows]))
    assert is_read_or_refused(text, system)


@given(st.binary(max_size=60), st.sampled_from([b"", b"Name\n", b"PK\x03\x04", b"{"]))
def test_any_bytes_are_read_or_refused(junk, start):
    assert is_read_or_refused(start + junk, "ose")


@given(st.dictionaries(st.sampled_from(["details", "hp", "ac", "scores", "retainer"]), JSON))
def test_any_actor_is_read_or_refused(changes):
    assert is_read_or_refused(json.dumps(actor(**changes)), "ose")
