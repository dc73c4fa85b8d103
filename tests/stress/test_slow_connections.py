"""Slow clients and open pages keep no other group waiting, and don't hold up a stop."""

import json
import re
import signal
import socket
from http.client import HTTPConnection
from time import monotonic, sleep

import pytest

from retinue.server import allow_open_files
from tests.server import Session

FORM = {"Content-Type": "application/x-www-form-urlencoded"}


def begin(server, method, path, headers, body=None):
    connection = HTTPConnection("127.0.0.1", server.port, timeout=60)
    connection.request(method, path, body, headers)
    return connection


def stall(server):
    return begin(server, "POST", "/account/sign-in/", FORM | {"Content-Length": 200}, b"login=Gw")


def hold(server, page):
    token, revision = (
        re.search(f'data-{name}="(.+?)"', page)[1] for name in ("live-token", "revision")
    )
    return begin(server, "GET", f"/live?after={revision}", {"X-Live-Token": token}), int(revision)


def test_sign_in_forms_stall_halfway(server, bystander):
    with bystander.during("Twenty sign-in forms stall halfway"):
        stalled = [stall(server) for _ in range(20)]
        assert [each.getresponse().status for each in stalled] == [408] * 20


def test_uploads_trickle_in(server, bystander):
    asked = {"system": "ose", "amount": "300 gp", "parties": [{"name": "Ada"}]}
    body = json.dumps(asked).encode().rjust(450_000)
    headers = {"Content-Type": "application/json", "Content-Length": len(body)}
    with bystander.during("Twenty 450 KB uploads trickle in"):
        uploads = [begin(server, "POST", "/api/v1/tools/split", headers) for _ in range(20)]
        for start in range(0, len(body), 4_500):
            for upload in uploads:
                upload.send(body[start : start + 4_500])
            sleep(0.1)
        assert [each.getresponse().status for each in uploads] == [200] * 20


def test_five_thousand_pages_wait_and_hear_of_an_act_on_another_machine(
    server, bystander, tmp_path
):
    allow_open_files()
    demo = server.demo()
    gm = Session(demo["gm"])
    page = gm.get(demo["roster"])
    other = server.twin(tmp_path / "other")
    with other.serving(), bystander.during("5,000 pages open, and are all woken"):
        held = [hold(server, page) for _ in range(5_000)]
        sleep(1)
        advance = demo["roster"].replace(server.url, other.url) + "advance/"
        assert gm.post(advance, follow=False, days=1, paying="all") == 303
        for connection, revision in held:
            assert int(connection.getresponse().read()) == revision + 1
            connection.close()


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_nothing_that_waits_holds_up_a_stop(server, how):
    demo = server.demo()
    with server.serving("--workers", "2"):
        gm = Session(demo["gm"])
        assert gm.post(demo["roster"] + "advance/", days=1, paying="all") == 200
        held = [hold(server, gm.last) for _ in range(50)]
        stalled, idle = stall(server), socket.create_connection(("127.0.0.1", server.port))
        sleep(5)  # The second worker may still be starting.
        began = monotonic()
        server.process.send_signal(how)
        assert server.process.wait(30) == 0
        assert monotonic() - began < 3
    idle.close()
    assert stalled.getresponse().status == 503
    assert all(int(connection.getresponse().read()) == revision for connection, revision in held)
    assert not list(server.folder.glob("data/*-wal"))
    assert "Traceback" not in server.log
