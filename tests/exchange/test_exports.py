import csv
from io import StringIO

import pytest
from hypothesis import given
from hypothesis import strategies as st

from exchange import spreadsheets
from exchange.exports import markdown
from retainers.models import Expedition


def table(visitor, route, **query):
    text = visitor.download(route, **query)
    assert text.startswith("\N{BYTE ORDER MARK}")
    return list(csv.DictReader(StringIO(text[1:])))


def pieces(page):
    return [box.text for box in page.soup.select("textarea")]


def test_the_three_sheets(ose):
    tam = ose.retainer("=1+1", ose.employer(), wage="2", share="1/7", gm_notes="@spy")
    ose.advance(3)
    ose.send("shift", tam, by=-1, reason="+rude")
    ose.press("Pay all")
    ose.send("bonus", ose.service(tam), amount="9")
    ose.undo()
    (row,) = table(ose, "roster_csv")
    assert (row["Name"], row["GM notes"], row["Loyalty"]) == ("'=1+1", "'@spy", "6")
    assert (row["Wage"], row["Share"]) == ("2 gp/day", "1/7 share")
    ledger = [(r["What"], r["To"], r["Amount"], r["In cp"]) for r in table(ose, "ledger_csv")]
    assert ledger == [(what, "'=1+1", "6 gp", "600") for what in ("Wages earned", "Payment")]
    *_, last = table(ose, "history_csv")
    assert (last["Change"], last["Now"], last["Reason"]) == ("-1", "6", "'+rude")


def test_a_player_gets_their_own_retinue_and_no_secret(ose):
    aldric, mirel = ose.employer(), ose.employer("Mirel")
    for name, employer in (("Tam", aldric), ("Pell", mirel)):
        ose.retainer(name, employer, wage="2", gm_notes="xyzzy")
    ose.advance(1)
    player = ose.player(aldric)
    (row,) = table(player, "roster_csv")
    assert (row["Name"], {"GM notes", "Loyalty", "Goal"} & row.keys()) == ("Tam", set())
    assert [row["To"] for row in table(player, "ledger_csv")] == ["Tam"]
    assert table(ose, "roster_csv", **{"as": aldric}) == [row]


def test_paper_has_a_version_for_the_gm_and_one_for_players(ose):
    ose.retainer("Tam", ose.employer(), gm_notes="xyzzy")
    assert "xyzzy" in ose.page("print_cards")
    for route in ("print_cards", "print_party"):
        assert "Loyalty 7" in ose.page(route)
        handout = ose.page(route, for_players="")
        assert ("Tam" in handout, "xyzzy" in handout, "Loyalty" in handout) == (True, False, False)


def test_markdown_has_no_secret_no_mention_and_nothing_undone(ose):
    tam = ose.retainer("@everyone <@1> **x**", ose.employer(), wage="2")
    ose.candidate("Xyzzy")
    ose.send("bonus", ose.service(tam), amount="5", memo="Xyzzy")
    ose.undo()
    ose.settle(days=2, coins="90")
    for page in (ose.page("journal_markdown"), ose.page("recap_markdown", ose.newest(Expedition))):
        (text,) = pieces(page)
        assert "@\N{ZERO WIDTH SPACE}everyone \\<@\N{ZERO WIDTH SPACE}1\\> \\*\\*x" in text
        assert "90 gp" in text
        assert not any(word in text for word in ("Xyzzy", "oyalty", "Undone"))
    assert "everyone" not in "".join(pieces(ose.page("journal_markdown", since=3, until=9)))


@given(st.lists(st.text("a *\\😀", min_size=1).map(lambda text: text * 150), max_size=6))
def test_pieces_fit_a_message_and_lose_nothing(lines):
    lines = [f"-{markdown.escape_markdown(line)}" for line in lines]
    cut = markdown.split_into_messages(lines)
    assert all(len(piece.encode("utf-16-le")) <= 4_000 for piece in cut)
    assert "".join("".join(cut).split()) == "".join("".join(lines).split())


@given(st.text("'=+-@1/ a\t", max_size=5))
def test_guarded_text_starts_no_formula_and_comes_back(text):
    assert not spreadsheets.escape_formula(text).lstrip().startswith(tuple("=+-@"))
    assert spreadsheets.unescape_formula(spreadsheets.escape_formula(text)) == text


@pytest.mark.parametrize("separator", ",;\t")
def test_no_cell_is_a_formula_whatever_a_spreadsheet_splits_at(ose, separator):
    ose.retainer("x;=1+1;", ose.employer('y;"=2+2'), gm_notes="a\n=3+3\t@b; -4")
    text = ose.download("roster_csv")
    assert '"x;\'=1+1;"' in text
    rows = csv.reader(StringIO(text[1:], newline=""), delimiter=separator)
    assert [c for row in rows for c in row if c.lstrip('" ').startswith(tuple("=+-@"))] == []
