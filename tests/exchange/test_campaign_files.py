import json
import re
from pathlib import Path
from random import Random

import pytest
from django.apps import apps
from django.db import transaction

from campaign_setup.demo import story
from campaigns.models import Act, Campaign, GameRow, Record
from exchange.campaign_file import format
from retainers.models import Employer, Expedition, Retainer
from tests.game import EVERY_GAME, Game, new_user
from tests.travel import assert_it_travels_whole, imported, upload
from tests.visitor import Visitor

SAMPLES = Path(__file__).parents[1] / "samples"
IDS = re.compile(r"[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}")


def demo(system):
    gm = new_user()
    return Game(campaign=story.play(gm, system), gm=gm)


def every_page(game):
    """The text of each page that reads the campaign's rows."""
    routes = ["roster", "hiring", "prep", "journal", "rulings", "former", "rules", "party"]
    routes += ["ledger", "shares", "expeditions", "settle_afterwards", "advance", "print_cards"]
    addresses = [game.url(route) for route in (*routes, "roster_csv", "ledger_csv", "history_csv")]
    for route, model in (("retainer", Retainer), ("company", Employer), ("expedition", Expedition)):
        addresses += [game.url(route, row) for row in model.of(game.campaign)]
    pages = [game.open(address) for address in addresses]
    return [(page.status, IDS.sub("", page.text).replace("Undo ", "")) for page in pages]


@pytest.mark.parametrize("system", EVERY_GAME)
def test_each_demo_travels_whole_and_reads_the_same(db, system):
    game = demo(system)
    copy = assert_it_travels_whole(game)
    assert every_page(copy) == every_page(game)
    copy.advance(9)
    copy.undo()
    assert copy.faults == []


def test_two_bobs_one_dead_with_notes_and_a_reversed_payment(ose):
    aldric = ose.employer()
    first, _ = (ose.retainer("Bob", aldric, wage="2", gm_notes=note) for note in ("spy", "true"))
    ose.advance(3)
    ose.press("Pay all")
    ose.undo()
    ose.send("mark_dead", first)
    copy = assert_it_travels_whole(ose)
    bobs = Retainer.of(copy.campaign).values_list("status", "gm_notes", "engagement__owed")
    assert list(bobs) == [("dead", "spy", 600), ("serving", "true", 600)]
    assert copy.page("ledger").soup.select("tr.undone")


def test_house_rules_and_the_calendar_travel(ose):
    ose.send("calendar", week=8, months="Frost, 40\nThaw, 40", month="Thaw")
    ose.form("edit_rules", section="coins").send(name_0="mite")
    copy = assert_it_travels_whole(ose)
    assert "mite" in copy.page("rules", section="all")
    assert (copy.campaign.calendar.week, copy.campaign.date) == (8, ose.now(ose.campaign).date)


def test_accounts_tokens_and_undo_data_stay_behind(ose):
    player, bot = ose.player(ose.employer()), ose.bot()
    ose.post("invite")
    text = ose.download("export_campaign")
    for word in (player.user.username, bot.token, "footprint", "live_token", "member", "digest"):
        assert word not in text
    assert not IDS.search(text)
    copy = imported(Visitor(new_user()), text)
    assert [each.user for each in copy.campaign.members.all()] == [copy.user]
    assert not Act.of(copy.campaign).filter(undoable=True).exists()


def test_a_players_revision_does_not_count_the_secret_acts_of_an_import(ose):
    plain = imported(ose, ose.download("export_campaign")).campaign
    ose.candidate()
    secretive = imported(ose, ose.download("export_campaign")).campaign
    assert secretive.revision > plain.revision
    assert secretive.public_revision == plain.public_revision


def test_every_kind_of_game_row_is_in_the_format():
    kinds = {model for model in apps.get_models() if issubclass(model, Act | GameRow | Record)}
    assert kinds == set(format.TABLES.values())


@pytest.mark.parametrize(
    ("name", "retainers", "words"),
    [("ose", 3, "Wenna"), ("ix", 3, "Dedication"), ("blitz", 3, "Knight 5")],
)
def test_files_of_format_1_still_open(db, name, retainers, words):
    """Every later release must pass this, with these very files."""
    text = (SAMPLES / f"campaign-v1-{name}.json").read_text(encoding="utf-8")
    game = imported(Visitor(new_user()), text)
    assert Retainer.of(game.campaign).filter(status="serving").count() == retainers
    assert any(words in text for _, text in every_page(game))
    kept, again = json.loads(text), json.loads(game.download("export_campaign"))
    gear = [text for each in kept["retainers"] if (text := each.pop("gear"))]
    assert ", ".join(each["name"] for each in again["items"]) == ", ".join(gear)
    for table in ("ledger", "scores", "acts", "retainers"):
        assert all(
            old.items() <= new.items() for old, new in zip(kept[table], again[table], strict=True)
        )


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda text: text[:-40], "not a whole JSON file"),
        (lambda text: "[" * 5_000, "not a whole JSON file"),
        (lambda text: '{"name": "Tam"}', "not a Retinue campaign"),
        (lambda text: text.replace('"version":2', '"version":3'), "from a newer Retinue"),
        (lambda text: text.replace('"owed":600', '"owed":5'), "stored as 5 cp, but the ledger"),
        (lambda text: text.replace('"wage":200', '"wage":"200"'), "engagements/1.wage"),
        (lambda text: text.replace('"Wenna"', r'"Wen\u0000na"'), "NUL"),
        (lambda text: text.replace('"is_party":false', '"is_party":true'), "one party"),
        (lambda text: text.replace('"system_key":"ose"', '"system_key":"go"'), "no game called"),
    ],
)
def test_a_bad_file_is_refused_and_nothing_is_kept(ose, edit, message):
    ose.retainer("Wenna", ose.employer(), wage="2")
    ose.advance(3)
    page = upload(ose, edit(ose.download("export_campaign")))
    assert (page.status, Campaign.objects.count()) == (422, 1)
    assert message in page


def test_a_file_cannot_name_a_row_of_another_campaign(play):
    mine, theirs = play(), play()
    outsider = theirs.employer()
    mine.retainer("Wenna", mine.employer())
    text = mine.download("export_campaign")
    with theirs.writing_nothing():
        pointing = text.replace('"employer":"employers/2"', f'"employer":"{outsider.id}"')
        assert "No row in the file has that id" in upload(mine, pointing)
        copy = imported(mine, text.replace("employers/2", str(outsider.id)))
    assert outsider not in Employer.of(copy.campaign)


def test_a_file_past_the_limit_is_refused_unread(ose):
    reply = ose.client.generic("POST", "/import/", b"x", CONTENT_LENGTH=str(101 * 2**20))
    assert (reply.status_code, b"100 MB" in reply.content) == (413, True)


def _places(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(min(len(value), 3)):
            yield from _places(value[key], (*path, key))


@pytest.mark.parametrize("name", ["ose", "ix", "blitz"])
def test_a_damaged_file_is_refused_or_else_works(db, name):
    text = (SAMPLES / f"campaign-v1-{name}.json").read_text(encoding="utf-8")
    rng, visitor, refused = Random(name), Visitor(new_user()), 0
    junk = [None, "", "x", 0, -1, 10**9, 10**30, True, False, [], {}, "retainers/1", "employers/1"]
    for *path, last in rng.sample(list(_places(json.loads(text)))[1:], 60):
        part = document = json.loads(text)
        for key in path:
            part = part[key]
        part[last] = rng.choice(junk)
        with transaction.atomic():
            page = upload(visitor, json.dumps(document))
            refused += page.status == 422
            if page.status != 422:
                game = Visitor(visitor.user, Campaign.objects.get())
                for route in ("roster", "ledger", "journal", "party"):
                    game.page(route)
                assert game.post("advance", days=8, paying="all").status in {303, 422}
            transaction.set_rollback(True)
    assert 30 < refused < 60
