"""A body that doesn't arrive whole must never be taken for a shorter one."""

import json
from http.client import HTTPConnection
from time import sleep
from urllib.parse import urlencode

from tests import released
from tests.server import Session

WENNA = "Retainer.objects.get(name='Wenna')"


def test_a_broken_off_body_pays_nothing_and_a_chunked_one_is_read(instance):
    assert instance.run("restore", released.BACKUP).returncode == 0
    wenna, service, campaign = instance.ask(
        "Retainer.objects.values_list('pk', 'engagement', 'campaign').get(name='Wenna')"
    )
    owed = instance.ask(f"{WENNA}.engagement.owed")

    def send(path, headers, body, *, in_chunks=False):
        connection = HTTPConnection("127.0.0.1", instance.port, timeout=30)
        connection.request("POST", path, iter([body]) if in_chunks else body, headers)
        reply = connection.getresponse()
        return reply.status, reply.read().decode()

    def break_off(path, headers, body, missing):
        connection = HTTPConnection("127.0.0.1", instance.port, timeout=30)
        connection.request("POST", path, body[:-missing], headers | {"Content-Length": len(body)})
        sleep(1)
        connection.close()

    with instance.serving():
        api = f"/api/v1/retainers/{wenna}/pay", {"Authorization": f"Bearer {released.TOKEN}"}
        payment = b'{"amount": "1 sp"}'
        for in_chunks in (False, True):
            status, reply = send(*api, b" " * 30 * 2**20 + payment, in_chunks=in_chunks)
            assert (status, "6 MB" in json.loads(reply)["error"]) == (413, True)
        break_off(*api, payment, missing=len(payment))

        gm = Session(instance.run("login-link", "Gwen").stdout.strip())
        cookies = {cookie.name: cookie.value for cookie in gm.cookies}
        page = (
            f"/c/{campaign}/engagements/{service}/bonus/",
            {
                "Cookie": "; ".join(f"{name}={value}" for name, value in cookies.items()),
                "X-CSRFToken": cookies["csrftoken"],
                "Content-Type": "application/x-www-form-urlencoded",
            },
        )
        bonus = urlencode({"key": "one-press", "amount": "5 cp"}).encode()
        break_off(*page, bonus, missing=len(" cp"))

        assert send(*api, payment, in_chunks=True)[0] == 200
        assert instance.stop() == 0
    assert instance.ask(f"{WENNA}.engagement.owed") == owed - 10
    assert instance.ask("Act.objects.filter(key='one-press').count()") == 0
