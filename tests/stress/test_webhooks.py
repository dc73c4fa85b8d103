"""Real servers, which send to the mock."""

import json
from threading import Event
from urllib.request import Request, urlopen

import pytest
from bs4 import BeautifulSoup

from tests.server import Instance, Session
from tests.webhooks.mock_discord import MockDiscord


@pytest.fixture
def mock():
    with MockDiscord() as mock:
        yield mock


class Program:
    """Holds a GM's token for the sample campaign of a server that is running."""

    def __init__(self, server):
        demo = server.demo("--system", "plain", "--retainers", "1")
        gm = Session(demo["gm"])
        gm.post(f"{demo['roster']}tokens/new/", writes="on")
        field = BeautifulSoup(gm.last, "lxml").select_one("[aria-label='The token']")
        self.headers = {"Authorization": f"Bearer {field['value']}"}

    def post(self, server, path, **body):
        request = Request(f"{server.url}/api/v1{path}", json.dumps(body).encode(), self.headers)
        with urlopen(request, timeout=20) as reply:
            return json.load(reply)

    def add(self, server, *names):
        for name in names:
            self.post(server, "/employers", name=name)


def first_words(channel):
    return [text.strip("*").split()[0] for text in channel.texts]


def test_two_machines_post_once_and_in_order_past_a_slow_webhook_and_a_restore(tmp_path, mock):
    one = Instance(tmp_path, RETINUE_DISCORD_API=mock.api)
    one.start_with_tables()
    two = one.twin(tmp_path / "two")
    two.environment["RETINUE_DISCORD_API"] = mock.api
    slow, quick, answered = mock.channel(), mock.channel(), Event()
    slow.mishaps = [lambda: answered.wait(60) and None]
    names = [f"Hero{n}" for n in range(8)]
    with one.serving(), two.serving():
        program = Program(one)
        for channel in (slow, quick):
            program.post(one, "/webhooks", url=channel.url, kinds=["other"])
        for n, name in enumerate(names):
            program.add((one, two)[n % 2], name)
        quick.wait_for(8, seconds=4)
        assert slow.texts == []
        answered.set()
        slow.wait_for(8)
        assert first_words(slow) == first_words(quick) == names

        quick.mishaps = [(429, {"retry_after": 2}, {})] * 1000
        program.add(one, "Late")
        slow.wait_for(9)
        assert one.run("backup", "waiting.backup").returncode == 0
        two.stop()
        one.stop()
    assert slow.token not in one.log + two.log

    quick.mishaps = []
    with one.serving():
        quick.wait_for(9, seconds=45)
        one.stop()
    restored = one.run("restore", "waiting.backup", "--replace")
    assert restored.returncode == 0, restored.stderr
    with one.serving():
        program.add(one, "Last")
        quick.wait_for(10)
    assert first_words(quick) == [*names, "Late", "Last"]
