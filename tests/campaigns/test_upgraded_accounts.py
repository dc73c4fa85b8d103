"""Accounts of release 0.1 keep their sessions, and all open even if their names clash."""

import gzip
import json
import sqlite3
from contextlib import closing

import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher

from tests import released
from tests.campaigns.tabs import Tab, signed_in
from tests.server import Instance

pytestmark = pytest.mark.processes

NAMES = ["Émile", "émile"]
RELEASED_SECRET_KEY = "the-key-of-a-sample-instance-that-was-never-served-to-anyone"
RELEASED_SESSION = (
    ".eJxVi0sOwiAQQO_C2hCYDghdehEyjIM0RjRSVo13V5MudPs-m0o01ppGl2dazmpWVh1-WSa-SvsKptuDlkvrmpjvo61d"
    "71Kf9ujvrNTrZzMTBIO2CAFAKZNzGSMHwwVdMTlEoQDF5gjeHsELCpHx2aJnBAluNur1Bo04NTw"
    ":1xkhuA:-uVwc_laZswUmONaSxJCI-Cvot9y7ylCHyfB1wDryVE"
)
"""What release 0.1 stored, with that key, when Gwen of the sample database signed in."""


def clashing(template):
    """Two more accounts like `template`, with one address, each with a password of its own."""
    for pk, name in enumerate(NAMES, start=100):
        password = PBKDF2PasswordHasher().encode(f"secret {pk}", "salt" * 6, iterations=1)
        yield template | {
            "id": pk,
            "username": name,
            "password": password,
            "email": "e@example.org",
        }


def released_database(folder):
    instance = Instance(folder, DATABASE_URL="")
    released.put_database_in(instance)
    with closing(sqlite3.connect(folder / "data" / "retinue.sqlite3")) as database, database:
        database.row_factory = sqlite3.Row
        for row in clashing(dict(database.execute("SELECT * FROM campaigns_user").fetchone())):
            values = ", ".join(f":{name}" for name in row)
            database.execute(
                f"INSERT INTO campaigns_user ({', '.join(row)}) VALUES ({values})", row
            )
    return instance


def restored(folder, backup):
    instance = Instance(folder)
    done = instance.run("restore", backup)
    assert done.returncode == 0, done.stderr
    return instance


def released_backup(folder):
    lines = [json.loads(line) for line in released.unpacked("backup").splitlines()]
    at = next(n for n, line in enumerate(lines) if "campaigns.User" in str(line))
    first = dict(zip(lines[at]["columns"], lines[at + 1], strict=True))
    lines[at + 1 : at + 1] = [list(row.values()) for row in clashing(first)]
    text = "".join(json.dumps(line) + "\n" for line in lines)
    (folder / "old.gz").write_bytes(gzip.compress(text.encode()))
    return restored(folder, folder / "old.gz")


def upgraded_and_then_moved(folder):
    (folder / "old").mkdir()
    done = released_database(folder / "old").run("backup", folder / "new.gz")
    assert done.returncode == 0, done.stderr
    return restored(folder, folder / "new.gz")


@pytest.mark.parametrize("source", [released_database, released_backup, upgraded_and_then_moved])
def test_each_of_two_namesakes_still_signs_in_as_themselves(tmp_path, source):
    site = source(tmp_path)
    site.environment["RETINUE_SIGNUP"] = "open"

    def who(name, password):
        page = Tab(site).submit("/account/sign-in/", login=name, password=password)
        return [each.text for each in page.soup.select("header .push")]

    with site.serving():
        assert [who("Émile", "secret 100"), who("émile", "secret 101")] == [["Émile"], ["émile"]]
        assert [who("ÉMILE", "secret 100"), who("éMILE", "secret 101")] == [["Émile"], ["émile"]]
        assert who("Émile", "secret 101") == []
        assert "émile" in signed_in(site, "émile").open("/").text
        passwords = dict.fromkeys(("password1", "password2"), "torch and tinder")
        third = Tab(site).submit("/account/sign-up/", username="ÉMILE", **passwords)
        assert "already exists" in third.text
    kept = site.ask(
        "list(User.objects.filter(pk__gte=100).values_list('email', 'email_confirmed'))"
    )
    assert kept == [["e@example.org", False]] * 2


def test_someone_who_signed_in_under_the_release_stays_signed_in(tmp_path):
    site = Instance(tmp_path, DATABASE_URL="", RETINUE_SECRET_KEY=RELEASED_SECRET_KEY)
    released.put_database_in(site)
    with closing(sqlite3.connect(tmp_path / "data" / "retinue.sqlite3")) as database, database:
        database.execute(
            "INSERT INTO django_session VALUES ('fromtherelease', ?, datetime('now', '+1 day'))",
            [RELEASED_SESSION],
        )
    tab = Tab(site)
    tab.cookies["sessionid"] = "fromtherelease"
    with site.serving():
        assert [each.text for each in tab.open("/").soup.select("header .push")] == ["Gwen"]
