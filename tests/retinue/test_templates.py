import pytest
from django.conf import settings
from django.template import engines
from django.template.loader import get_template, render_to_string
from jinja2 import UndefinedError, nodes

FOLDER = settings.ASSETS_DIR / "templates"


def test_every_template_compiles_and_has_no_long_line():
    files = [path for path in FOLDER.rglob("*") if path.is_file()]
    assert files
    for path in files:
        get_template(path.relative_to(FOLDER).as_posix())
        assert max(map(len, path.read_text().splitlines())) < 160, path


def test_a_campaigns_page_fills_only_blocks_that_its_layout_has():
    """Jinja drops any other without a word, and the page comes out empty."""
    (engine,) = engines.all()
    offered = engine.env.get_template("campaign.html").blocks.keys()
    for path in FOLDER.rglob("*.html"):
        if '{% extends "campaign.html" %}' in (text := path.read_text(encoding="utf-8")):
            body = engine.env.parse(text).body
            filled = {each.name for each in body if isinstance(each, nodes.Block)}
            assert filled <= offered, f"{path} can fill only {sorted(offered)}."


def test_a_misspelt_name_raises():
    (engine,) = engines.all()
    with pytest.raises(UndefinedError):
        engine.from_string("{% if titel %}{% endif %}").render({"title": "Roster"})


def test_pages_are_escaped_and_mail_is_not():
    page = render_to_string("refused_notice.html", {"message": "<b>&", "again": []})
    context = {"user": {"username": "o'hara"}, "link": "/?a&b", "days": 3}
    mail = render_to_string("account/email/confirm_address_message.txt", context)
    assert "&lt;b&gt;&amp;" in page
    assert "o'hara" in mail
    assert "/?a&b" in mail


def test_the_page_of_a_server_error_needs_no_request():
    assert "Something broke" in render_to_string("500.html")
