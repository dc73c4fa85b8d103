"""The default settings, through a real PgBouncer that pools by transaction."""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import Request, urlopen

import psycopg
import pytest
from bs4 import BeautifulSoup

from tests import released
from tests.retinue.test_upgrades import NEXT_MIGRATIONS, next_version
from tests.server import Instance, Session
from tests.stress.programs import free_port, running

SESSIONS = 4
CONFIGURATION = """
[databases]
* = host=127.0.0.1 port={postgres}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = trust
auth_file = users
pool_mode = transaction
default_pool_size = {sessions}
server_round_robin = 1
"""


@pytest.fixture
def pooled(postgres, tmp_path):
    """Each of its transactions goes to another session than the last."""
    instance, port = Instance(tmp_path, DATABASE_URL=postgres.url), free_port()
    url = instance.environment["DATABASE_URL"].replace(f":{postgres.port}/", f":{port}/")
    instance.environment["DATABASE_URL"] = url
    with TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)  # PgBouncer refuses to run as root.
        Path(folder, "users").write_text('"retinue" ""\n')
        Path(folder, "ini").write_text(
            CONFIGURATION.format(postgres=postgres.port, port=port, sessions=SESSIONS)
        )
        with running("pgbouncer", "-q", "ini", port=port, cwd=folder, user=postgres.user):
            _open_every_session(url)
            yield instance


def _open_every_session(url):
    clients = [psycopg.connect(url) for _ in range(SESSIONS)]
    assert len({each.execute("SELECT pg_backend_pid()").fetchone() for each in clients}) == SESSIONS
    for client in clients:
        client.commit()
        client.close()


def succeeded(done):
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_commands_that_start_together_migrate_once_and_leave_no_lock(pooled, postgres, tmp_path):
    with ThreadPoolExecutor(2) as pool:
        runs = pool.map(lambda _: pooled.run("demo", "--json", "--retainers", "1"), range(2))
        demo, _ = (json.loads(succeeded(run)) for run in runs)
    with psycopg.connect(postgres.url) as direct:
        assert direct.execute("SELECT * FROM pg_locks WHERE locktype = 'advisory'").fetchall() == []

    (file := tmp_path / "campaign.json").write_text(
        succeeded(pooled.run("export", demo["campaign"]))
    )
    succeeded(pooled.run("import", file, "--owner", demo["gm_user"]))
    upgraded = next_version(pooled, tmp_path, NEXT_MIGRATIONS)("audit")
    assert succeeded(upgraded) == "3 campaigns checked: the books agree.\n"


def test_a_table_plays_and_its_server_is_noticed_until_it_is_killed(pooled, tmp_path):
    demo, file = json.loads(succeeded(pooled.run("demo", "--json"))), tmp_path / "club.backup"
    roster, elsewhere = demo["roster"], pooled.twin(tmp_path / "elsewhere")
    with pooled.serving(), ThreadPoolExecutor(1) as pool:
        gm = Session(demo["gm"])
        page = BeautifulSoup(gm.get(roster), "html.parser")
        revision = int(page.select_one("[data-revision]")["data-revision"])
        token = {"X-Live-Token": page.body["data-live-token"]}
        held = pool.submit(urlopen, Request(f"{pooled.url}/live?after={revision}", headers=token))
        # Often enough for a statement to be prepared, if any would be.
        for _ in range(8):
            assert gm.post(roster + "advance/", days=7, paying="all") == 200, pooled.log
        assert int(held.result().read()) > revision
        for export in ("export/ledger.csv", "export/campaign.json"):
            assert "Aldric the Bold" in gm.get(roster + export)
        succeeded(elsewhere.run("backup", file))
        assert "Stop it first" in elsewhere.run("restore", released.BACKUP, "--replace").stderr
    assert "Traceback" not in pooled.log
    assert "Restored 2 accounts" in succeeded(elsewhere.run("restore", file, "--replace"))
