import socket
from datetime import timedelta
from unittest.mock import Mock
from urllib.parse import urlsplit
from urllib.request import Request, urlopen
from uuid import uuid4

import pytest
from django.core.management import CommandError, call_command
from django.db import OperationalError, connection
from django.utils import timezone

from campaign_setup.demo import story
from campaigns.models import Campaign, User, direct_writes
from retainers.models import Employer
from retinue import network
from tests.server import Instance, Session


def test_demo_links_sign_in_and_the_audit_passes(instance):
    demo = instance.demo("--system", "ose", "--retainers", "3")
    assert list(demo) == ["campaign", "roster", "gm_user", "gm", "player"]
    with instance.serving():
        assert "Aldric the Bold’s retinue" in Session(demo["player"]).get(demo["roster"])
        link = instance.run("login-link", demo["gm_user"]).stdout.strip()
        assert "Needs a ruling" in Session(link).get(demo["roster"])
    audit = instance.run("audit")
    assert (audit.returncode, audit.stdout) == (0, "1 campaign checked: the books agree.\n")


def test_serve_refuses_a_port_that_is_taken(instance):
    instance.start_with_tables()
    with socket.create_server(("127.0.0.1", instance.port)):
        done = instance.run("serve")
    assert done.returncode == 1
    assert "Try another --port" in done.stderr


def test_a_server_on_the_network_accepts_the_address_that_it_and_login_link_print(instance):
    gm = instance.demo("--retainers", "1")["gm_user"]
    del instance.environment["RETINUE_PORT"]
    with instance.serving("--host", "0.0.0.0", "--port", str(instance.port)):
        host = f"{network.address_for_others('0.0.0.0') or '127.0.0.1'}:{instance.port}"
        is_printed = f"Phones on the same network can open http://{host}/" in instance.log
        assert is_printed != host.startswith("127.")
        link = urlsplit(instance.run("login-link", gm).stdout.strip())
        assert link.netloc == host
        assert urlopen(Request(instance.url + link.path, headers={"Host": host})).status == 200


@pytest.mark.parametrize("folder", ["missing", "empty", "never set up"])
def test_a_command_given_the_wrong_instance_says_so_and_makes_nothing(instance, folder):
    data, file = instance.folder / "data", instance.folder / "club.backup"
    if folder == "empty":
        data.mkdir()
    if folder == "never set up":
        instance.start_with_tables()
    for arguments in (
        ("backup", file),
        ("audit",),
        ("export", str(uuid4())),
        ("login-link", "gwen"),
        ("import", file, "--owner", "gwen"),
    ):
        done = instance.run(*arguments)
        assert (done.returncode, done.stdout) == (1, ""), done.stderr
        assert "There are no accounts or campaigns in" in done.stderr
    assert not file.exists()
    assert folder == "never set up" or not (data / "retinue.sqlite3").exists()
    assert folder != "missing" or instance.environment.get("DATABASE_URL") or not data.exists()


def test_a_bad_setting_is_named(tmp_path):
    done = Instance(tmp_path, RETINUE_URL="example.org").run("serve")
    assert done.returncode == 1
    assert "RETINUE_URL must look like" in done.stderr
    assert "Traceback" not in done.stderr


@pytest.fixture
def command(db, monkeypatch):
    """Runs a command against the test database, which is migrated already."""
    monkeypatch.setattr("retinue.management.base.upgrade", lambda: None)
    return call_command


def test_the_audit_fails_on_a_balance_that_disagrees(command, capsys):
    command("demo", "--retainers", "1")
    with direct_writes():
        Employer.objects.filter(is_party=True).update(purse=1)
    with pytest.raises(CommandError, match="1 fault found"):
        command("audit")
    assert "The party’s purse is stored as 1 cp" in capsys.readouterr().out


def test_a_demo_is_stored_act_by_act_and_unseen_until_it_is_whole(committing, command, monkeypatch):
    start_clocks = story.start_clocks

    def midway(table):
        start_clocks(table)
        assert not connection.in_atomic_block
        assert not Campaign.objects.exists()
        campaigns = Campaign.with_incomplete.all()
        campaigns.update(incomplete=timezone.now() - timedelta(hours=1))
        table.add_employer(table.setting.cast[0].model_copy(update={"name": "Latecomer"}))
        assert not campaigns.abandoned()

    monkeypatch.setattr(story, "start_clocks", midway)
    command("demo", "--retainers", "1")
    assert Employer.of(Campaign.objects.get()).filter(name="Latecomer")


def test_a_demo_that_is_stopped_leaves_nothing(command, monkeypatch):
    monkeypatch.setattr(story, "start_clocks", Mock(side_effect=KeyboardInterrupt))
    with pytest.raises(KeyboardInterrupt):
        command("demo", "--retainers", "1")
    assert (Campaign.with_incomplete.count(), User.objects.count()) == (0, 0)


def test_commands_refuse_what_they_cannot_do(command, ose):
    with pytest.raises(CommandError, match="no user called nobody"):
        command("login_link", "nobody")
    with pytest.raises(CommandError, match="must be from 1 to"):
        command("demo", "--retainers", "0")


def test_healthz_follows_the_database(db, client, monkeypatch):
    def down():
        raise OperationalError

    assert client.get("/healthz").status_code == 200
    with monkeypatch.context() as patch:
        patch.setattr("retinue.health.connection.cursor", down)
        assert client.get("/healthz").status_code == 503
