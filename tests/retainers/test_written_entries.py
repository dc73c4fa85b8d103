import pytest
from markdown_it import MarkdownIt

from campaigns.journal.markdown import as_html
from exchange.exports.entry_markdown import safe_lines
from exchange.exports.markdown import escape_markdown
from retainers.models import WrittenEntry
from rules import limits
from tests.campaigns.test_secrecy import live
from tests.visitor import parse

UNRULY = (
    "<b>bold</b> @everyone [a](javascript:alert(1)) [b](JAVASCRIPT&colon;x) [c](/c/) <data:x>\n"
    "![d](https://example.org/@here.png) <img src=x> `<i>`\n\n<script>x</script>"
)


def write(game, author, route="write_entry", *rows, **typed):
    author.send(route, *rows, **typed)
    return game.newest(WrittenEntry)


def test_markdown_formats_but_holds_no_html_image_or_odd_link():
    tags = [each.tag for each in parse(as_html("# A\n**b** *c*\n- d\n> e")).find("body").iter()]
    assert tags == ["body", "h4", "p", "strong", "em", "ul", "li", "blockquote", "p"]
    body = parse(as_html(UNRULY)).find("body")
    assert {each.tag for each in body.iter()} == {"body", "p", "br", "a", "code"}
    assert body.xpath("//a/@href") == ["https://example.org/@here.png"]
    assert "<b>bold</b> @everyone [a](javascript:alert(1))" in "".join(body.itertext())


def test_exported_markdown_keeps_its_formatting_and_pings_nobody():
    tidy = "**We** ran *home*, [far](https://example.org/a)\n\n1. One\n   - Two\n\n> Three"
    assert "\n".join(safe_lines(tidy, escape_markdown)) == tidy
    unruly = "\n".join(safe_lines(UNRULY, escape_markdown))
    assert "@everyone" not in unruly
    assert "@here" not in unruly
    trusting = parse(MarkdownIt("commonmark").render(unruly)).find("body")
    assert {each.tag for each in trusting.iter()} == {"body", "p", "a"}
    assert trusting.xpath("//a/@href") == ["https://example.org/%40here.png"]


def test_an_entry_is_in_the_journal_its_search_its_export_and_the_api(ose):
    wenna, player = ose.retainer("Wenna", ose.party), ose.player()
    write(ose, player, title="The <i>ford</i>", text="She **held** the Brücke.", about=[wenna])
    for reader in (ose, ose.player()):
        page = reader.page("journal", q="brucke ford")
        assert "The <i>ford</i> She held the Brücke. Wenna" in page.text.replace(" .", ".")
        assert page.soup.select_one(".prose strong").text == "held"
        assert "Nothing in the journal matches" in reader.page("journal", q="bridge")
    assert "She **held** the Brücke." in player.page("journal_markdown")
    (entry,) = ose.bot().get("/entries", about=wenna.id)["items"]
    assert (entry["author"], entry["about"][0]["name"]) == (player.user.username, "Wenna")


def test_a_secret_entry_moves_only_its_authors_and_the_gms_pages(ose):
    author, other = ose.player(), ose.player()
    others_revision, seen = live(other).content, {live(author).content}

    def author_reads(words):
        assert live(author).content not in seen
        seen.add(live(author).content)
        assert live(other).content == others_revision
        assert words not in other.page("journal")
        return words in author.page("journal")

    entry = write(ose, author, text="I pocketed it", secret=True)
    assert author_reads("I pocketed it")
    assert "I pocketed it" in ose.page("journal")
    assert "pocketed" not in ose.page("journal_markdown")
    ose.send("edit_entry", entry, text="You were seen")
    assert author_reads("You were seen")
    ose.undo()
    assert author_reads("I pocketed it")
    author.press("Undo", on=author.page("journal"))
    assert not author_reads("I pocketed it")


def test_only_its_author_and_the_gm_can_change_an_entry(ose):
    author, other = ose.player(), ose.player()
    secret, public = (write(ose, author, text="Words", secret=each) for each in (True, False))
    with ose.writing_nothing():
        for route in ("edit_entry", "remove_entry"):
            assert other.post(route, secret, text="Mine").status == 404
            assert other.post(route, public, text="Mine").status == 403
    author.bot().post(f"/entries/{secret.id}", title="Named")
    assert (ose.now(secret).text, ose.now(secret).public) == ("Words", False)
    assert author.post("remove_entry", secret).status == 303
    assert ose.post("remove_entry", public).status == 303
    assert "Words" not in ose.page("journal")


@pytest.mark.parametrize(
    ("written", "first", "second"),
    [
        ({"text": "All is well"}, {"secret": True}, {"text": "It is Pell"}),
        ({"text": "It is Pell", "secret": True}, {"text": "All is well"}, {"secret": False}),
    ],
)
def test_no_undo_publishes_words_that_were_only_ever_secret(ose, written, first, second):
    entry, player = write(ose, ose, **written), ose.player()
    ose.send("edit_entry", entry, **first)
    earlier = ose.last_act
    ose.send("edit_entry", entry, **second)
    refusal = ose.post("undo", earlier)
    assert "It is Pell" not in player.page("journal")
    assert "Later acts build on" in refusal


def test_an_entry_that_is_made_secret_leaves_no_word_behind(ose):
    player = ose.player()
    entry = write(ose, ose, title="Traitor", text="It is Pell")
    assert "It is Pell" in player.page("journal")
    ose.send("edit_entry", entry, secret=True)
    for page in (player.page(), player.page("journal"), player.page("journal_markdown")):
        assert "Traitor" not in page
        assert "Pell" not in page
    assert not player.page("journal", q="traitor").soup.select("article")


def test_a_stale_edit_is_refused(ose):
    entry = write(ose, ose, text="First")
    form = ose.form("edit_entry", entry)
    ose.send("edit_entry", entry, secret=True)
    assert "has changed since" in ose.refused(form, text="Second").error()


@pytest.mark.parametrize("limit", ["ENTRIES", "ENTRIES_OF_A_PLAYER"])
def test_entries_have_limits_of_length_and_number(ose, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 1)
    author = ose if limit == "ENTRIES" else ose.player()
    too_long = ose.refused(author.form("write_entry"), text="a" * 10_001)
    assert too_long.error("text") == "The limit is 10000 characters."
    write(ose, ose.player(), text="Another’s don’t count", secret=True)
    entry = write(ose, author, text="One")
    assert "at most 1 entries" in ose.refused(author.form("write_entry"), text="Two").error()
    author.post("remove_entry", entry)
    write(ose, author, text="Two")


def test_an_entry_cannot_be_about_a_hidden_candidate(ose):
    spy, form = ose.candidate("Spy"), ose.player().form("write_entry")
    assert "Spy" not in ose.refused(form, text="Who?", about=[spy])
