"""A fault says what it is, to whoever meets it."""

import os
import shutil
from contextlib import contextmanager, suppress

import pytest
from django.core.cache import caches
from django.db import DatabaseError, connection
from django.test import Client
from django.urls import reverse

from campaigns.models import Receipt, User
from tests.game import Game
from tests.server import Instance
from tests.visitor import Visitor

FULL = "The server’s disk is full"
REFUSE_AS_A_FULL_DISK_DOES = """
CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$;
CREATE TRIGGER no_room BEFORE INSERT ON campaigns_act EXECUTE FUNCTION no_room();
CREATE TRIGGER no_room BEFORE INSERT ON cache EXECUTE FUNCTION no_room();
"""


@pytest.fixture(autouse=True)
def _own_data_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path


@contextmanager
def full_database():
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(REFUSE_AS_A_FULL_DISK_DOES)
            make_room = "DROP FUNCTION no_room CASCADE"
        else:
            cursor.execute("PRAGMA max_page_count = 1")  # It stops at the present size.
            with suppress(DatabaseError):
                while True:
                    Receipt.objects.create(digest=os.urandom(8).hex(), location="x" * 4_000)
            make_room = "PRAGMA max_page_count = 1000000"
        try:
            yield
        finally:
            cursor.execute(make_room)


def test_a_full_database_is_named_by_the_page_the_api_and_healthz_until_there_is_room(
    transactional_db, client
):
    game = Game()
    bot = game.bot()
    game.client.raise_request_exception = bot.client.raise_request_exception = False
    with full_database():
        days_passed = 0  # The first few fit in what is left of SQLite's pages.
        while (page := game.post("advance", days=1, paying="all")).status == 303:
            days_passed += 1
            assert days_passed < 200
        reply = bot.call("post", "/advance", key="k" * 64, days=1)
        assert (page.status, reply.status_code) == (507, 507)
        assert FULL in page
        assert FULL in reply.json()["error"]
        health = client.get("/healthz")
        assert (health.status_code, health.text) == (503, "The database’s disk is full.")
        assert f"day {days_passed} " in game.page()
    assert client.get("/healthz").status_code == 200
    game.advance(1)
    assert game.today == days_passed + 1


def test_healthz_sees_a_full_disk_before_any_write_fails(db, client, monkeypatch, tmp_path):
    usage = shutil.disk_usage(tmp_path)._replace(free=4_096)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: usage)
    reply = client.get("/healthz")
    assert (reply.status_code, reply.text) == (503, "The disk is full.")


def test_healthz_sees_a_folder_that_has_become_read_only(db, client, monkeypatch, tmp_path):
    monkeypatch.setattr(os, "access", lambda path, mode: path != tmp_path)  # Root can always write.
    reply = client.get("/healthz")
    assert (reply.status_code, "read-only" in reply.text) == (503, True)


@pytest.mark.parametrize(
    ("name", "content", "line"),
    [
        ("data", b"", "Can’t use {}: File exists"),
        ("data/secret-key", b"\n", "{} is empty."),
        ("data/secret-key", b"\xff\x81", "{} is not text."),
    ],
)
def test_a_data_folder_that_cannot_be_used_is_one_line(tmp_path, name, content, line):
    (path := tmp_path / name).parent.mkdir(exist_ok=True)
    path.write_bytes(content)
    done = Instance(tmp_path, RETINUE_SECRET_KEY="").run("serve")
    (said,) = done.stderr.splitlines()
    assert (done.returncode, line.format(path) in said) == (1, True), said


def test_a_number_that_is_not_one_is_named(tmp_path):
    done = Instance(tmp_path, RETINUE_BACKUPS="-1").run("serve")
    assert done.stderr == "retinue: RETINUE_BACKUPS must be a whole number, not '-1'.\n"


def test_every_error_of_the_api_is_json(ose, monkeypatch):
    client = ose.bot().client
    client.raise_request_exception = False
    replies = {
        400: client.get("/api/v1/campaign", headers={"Host": "elsewhere.example"}),
        404: client.get("/api/v2/campaign"),
        405: client.delete("/api/v1/campaign"),
    }
    monkeypatch.setattr("campaigns.tokens.keys.find", lambda secret: 1 / 0)
    replies[500] = client.get("/api/v1/campaign")
    for status, reply in replies.items():
        assert reply.status_code == status
        assert set(reply.json()) == {"error", "field", "can_overrule"}
        assert int(reply["Content-Length"]) == len(reply.content)
    assert replies[405]["Allow"] == "GET"
    assert "Something broke" in replies[500].json()["error"]


def test_too_high_a_count_of_proxies_lets_people_in_and_tells_the_operator(db, settings, caplog):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = 2
    caches["requests"].clear()
    operator = Visitor(User.objects.create_user("olga", password="wyvern", is_operator=True))
    warning = "RETINUE_PROXIES is 2, but a request came through only 1."
    assert warning not in operator.open(reverse("operator"))

    def sign_in(address, name="olga"):
        client = Client(headers={"X-Forwarded-For": address})
        return client.post(reverse("account_login"), {"login": name, "password": "wyvern"})

    assert [sign_in("203.0.113.9", f"guess{n}").status_code for n in range(31)][-1] == 429
    assert [sign_in(each).status_code for each in ("203.0.113.7", "unknown")] == [302, 302]
    assert caplog.text.count(warning) == 1
    assert warning in operator.open(reverse("operator"))
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = 1
    assert "RETINUE_PROXIES" not in operator.open(reverse("operator"))
