"""A restore or an upgrade notices a server wherever it is, and a killed one doesn't block it."""

import psycopg

from tests import released
from tests.retinue.test_upgrades import next_version
from tests.server import Instance


def test_a_server_is_noticed_from_another_folder_after_the_first_has_gone(server, tmp_path):
    second, elsewhere = server.twin(tmp_path / "second"), server.twin(tmp_path / "elsewhere")
    second.environment["RETINUE_DATA_DIR"] = server.environment["RETINUE_DATA_DIR"]
    newer = next_version(elsewhere, tmp_path / "newer", {"9001_none": ""})
    with server.serving(), second.serving():
        server.kill()
        for place in (server, elsewhere):
            assert "Stop it first" in place.run("restore", released.BACKUP).stderr
        assert "Stop it first" in newer("demo").stderr
    done = newer("demo", "--retainers", "1")
    assert done.returncode == 0, done.stderr


def test_the_release_is_noticed_on_another_machine_by_its_connection(postgres, tmp_path):
    instance = Instance(tmp_path, DATABASE_URL=postgres.url)
    assert instance.run("migrate", "campaigns", "0002").returncode == 0
    url = instance.environment["DATABASE_URL"]
    with psycopg.connect(url, application_name="psql"):
        with psycopg.connect(url):  # As the release's workers connect.
            assert "Stop it first" in instance.run("demo").stderr
        done = instance.run("demo", "--retainers", "1")
    assert done.returncode == 0, done.stderr
