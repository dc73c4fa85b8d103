import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from threading import Barrier

import pytest
from django.test import Client

from tests.server import ROOT, Instance, Session

pytestmark = pytest.mark.processes

CLIENTS = 20
COMPOSE = (ROOT / "docker-compose.yml").read_text()


def test_twenty_clients_racing_on_two_servers_do_each_thing_once(instance, tmp_path):
    demo, other = instance.demo(), instance.twin(tmp_path / "other")
    employer, *candidates = instance.ask(
        '[Employer.objects.get(name="Aldric the Bold").id, '
        '*Retainer.objects.filter(status="candidate", fills_slot=True)'
        '.values_list("id", flat=True)]'
    )
    with instance.serving(), other.serving(), ThreadPoolExecutor(CLIENTS) as pool:
        gm, start, home = Session(demo["gm"]), Barrier(CLIENTS), f"/c/{demo['campaign']}/"

        def race(path, **values):
            """How many were carried out. The rest must be refusals."""

            def send(n):
                start.wait()
                address = (
                    (instance, other)[n % 2].url
                    + home
                    + path.format(candidates[n % len(candidates)])
                )
                return gm.post(address, **values)

            statuses = list(pool.map(send, range(CLIENTS)))
            assert set(statuses) <= {200, 422}, instance.log + other.log
            return statuses.count(200)

        def read(pattern, path=""):
            return re.search(pattern, gm.get(instance.url + home + path))[1]

        today = int(read(r"<small>day (\d+)"))
        assert race("pay/", seen=read(r'value="(\d+)"[^>]*>\s*Pay all')) == 1
        assert race(read(r'/(journal/[^"]+/undo/)')) == 1
        assert race("advance/", days=1, key="one-click") == CLIENTS
        assert race("advance/", days=1) == CLIENTS
        assert int(read(r"<small>day (\d+)")) == today + 1 + CLIENTS

        assert read(r"(\d of 5) retainers") == "4 of 5"
        seen = read(r'name="seen" value="(\w+)"', f"candidates/{candidates[0]}/offer/")
        assert race("candidates/{}/offer/", employer=employer, no_roll=1, seen=seen) == 1
        assert read(r"(\d of 5) retainers") == "5 of 5"

        split = {"hoard": "100", "taking": employer.replace("-", "")}
        gm.post(instance.url + home + "shares/", preview=1, **split)
        seen = re.search(r'name="seen" value="([\w.]+)"', gm.last)[1]
        assert race("shares/", seen=seen, **split) == 1
    assert instance.run("audit").returncode == 0


def test_processes_that_start_together_migrate_once(instance):
    with ThreadPoolExecutor(3) as pool:
        runs = list(pool.map(lambda _: instance.run("demo", "--retainers", "1"), range(3)))
    assert [(run.returncode, run.stderr) for run in runs] == [(0, "")] * 3
    recorder = '__import__("django.db.migrations.recorder", fromlist=["*"]).MigrationRecorder'
    applied = instance.ask(f'[*{recorder}.Migration.objects.values_list("app", "name")]')
    assert len(applied) == len({tuple(each) for each in applied})


def test_the_compose_files_command_and_health_check_work_behind_https(tmp_path):
    command, health = (
        json.loads(re.search(rf"{key}: (\[.*\])", COMPOSE)[1]) for key in ("command", "test")
    )
    assert f"CMD {json.dumps(command)}" in (ROOT / "Dockerfile").read_text()
    instance = Instance(tmp_path, RETINUE_URL="https://retinue.example.org", RETINUE_PROXIES="1")
    assert instance.run("check", "--deploy", "--fail-level", "WARNING").returncode == 0

    def get(**headers):
        connection = HTTPConnection("127.0.0.1", instance.port)
        connection.request(
            "GET", "/account/sign-in/", headers={"Host": "retinue.example.org"} | headers
        )
        return connection.getresponse()

    with instance.serving(*command[2:]):
        subprocess.run([sys.executable, *health[2:]], env=instance.environment, check=True)
        assert "https://retinue.example.org/set-up/" in instance.log
        assert get().getheader("Location") == "https://retinue.example.org/account/sign-in/"
        reply = get(**{"X-Forwarded-Proto": "https"})
    assert "Secure" in reply.getheader("Set-Cookie")
    assert reply.getheader("Strict-Transport-Security") == "max-age=31536000"
    assert "default-src 'self'" in reply.getheader("Content-Security-Policy")
    assert "unsafe" not in reply.getheader("Content-Security-Policy")


def test_the_error_pages_are_our_own(ose, monkeypatch):
    player = ose.player()
    assert "Only the GM can do that." in player.open(player.url("ledger"))
    assert "Nothing here" in ose.open("/nowhere/")
    monkeypatch.setattr("retainers.display.roster.roster", lambda campaign: 1 / 0)
    client = Client(raise_request_exception=False)
    client.force_login(ose.user)
    assert b"Something broke" in client.get(ose.url("roster")).content
