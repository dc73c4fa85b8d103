"""Nothing upgrades or replaces the tables under a server that is using them."""

from datetime import timedelta
from time import monotonic

import pytest
from django.core.management import CommandError
from filelock import FileLock

from retinue import servers
from retinue.models import Heartbeat
from tests import released
from tests.retinue.test_upgrades import dump
from tests.server import on_sqlite


def test_no_command_upgrades_under_the_released_server(tmp_path):
    laptop = on_sqlite(tmp_path / "laptop")
    released.put_database_in(laptop)
    data = laptop.folder / "data"
    before = dump(data / "retinue.sqlite3")
    with FileLock(data / "serving"):  # As the release's worker holds it.
        for command in (("login-link", "Gwen"), ("migrate",)):
            done = laptop.run(*command)
            assert (done.returncode, "Stop it first" in done.stderr) == (1, True), done.stderr
    assert (dump(data / "retinue.sqlite3"), list(data.glob("before-*"))) == (before, [])


def test_a_second_server_on_a_folder_is_noticed_after_the_first_has_gone(db, tmp_path, monkeypatch):
    monkeypatch.setattr(servers, "_folder", lambda: tmp_path)
    monkeypatch.setattr(servers, "_keep_beating", lambda: None)
    monkeypatch.setattr(servers, "_held", held := [])
    servers.announce()
    servers.announce()
    for lock in held:
        with pytest.raises(CommandError, match="Stop it first"):
            servers.refuse_if_serving("restore")
        lock.release()
    servers.refuse_if_serving("restore")


@pytest.mark.django_db
def test_a_heartbeat_counts_only_if_another_follows(monkeypatch):
    monkeypatch.setattr(servers, "SILENCE", timedelta(seconds=1))
    started = monotonic()
    Heartbeat.objects.beat("den")
    assert servers._beating_host() == ""
    assert monotonic() - started > 0.9

    monkeypatch.setattr(servers, "SILENCE", timedelta(seconds=60))
    monkeypatch.setattr(servers, "sleep", lambda _: Heartbeat.objects.beat("attic"))
    assert servers._beating_host() == "attic"
