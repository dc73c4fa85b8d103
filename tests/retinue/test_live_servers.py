"""Nothing upgrades or replaces the tables under a server that is using them."""

from datetime import timedelta
from time import monotonic

import pytest
from filelock import FileLock

from retinue import servers
from retinue.models import Heartbeat
from tests import released
from tests.retinue.test_upgrades import dump, next_version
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


def test_a_server_is_noticed_from_another_folder_after_the_first_has_gone(instance, tmp_path):
    instance.start_with_tables()
    second, elsewhere = instance.twin(tmp_path / "second"), instance.twin(tmp_path / "elsewhere")
    second.environment["RETINUE_DATA_DIR"] = instance.environment["RETINUE_DATA_DIR"]
    newer = next_version(elsewhere, tmp_path / "newer", {"9001_none": ""})
    with instance.serving(), second.serving():
        instance.kill()
        assert "Stop it first" in elsewhere.run("restore", released.BACKUP).stderr
        assert "Stop it first" in newer("demo").stderr
    done = newer("demo", "--retainers", "1")
    assert done.returncode == 0, done.stderr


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
