from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException
from random import Random
from threading import Event
from time import monotonic, sleep
from uuid import uuid4

import pytest

from tests.server import Instance, Session

KILLS, WRITERS, OUTAGE = 50, 4, 35


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_killing_the_server_amid_writes_loses_nothing_and_leaves_nothing_half_done(
    tmp_path, postgres, database
):
    instance = Instance(tmp_path, DATABASE_URL=postgres.url if database == "postgresql" else "")
    demo, rng, acknowledged, gm = instance.demo(), Random(0), set(), None
    is_writing = Event()
    first_day = instance.ask("Campaign.objects.get().today")

    def write_until_killed(_):
        with suppress(OSError, HTTPException):
            while True:
                key = f"kill-{uuid4().hex}"
                assert (
                    gm.post(
                        demo["roster"] + "advance/", follow=False, key=key, days=1, paying="all"
                    )
                    == 303
                )
                acknowledged.add(key)
                is_writing.set()

    for _ in range(KILLS):
        with instance.serving(), ThreadPoolExecutor(WRITERS) as pool:
            gm = gm or Session(demo["gm"])
            is_writing.clear()
            writers = pool.map(write_until_killed, range(WRITERS))
            is_writing.wait(30)
            sleep(0.15 + rng.random() / 5)
            instance.kill()
            list(writers)
    stored = instance.ask(
        '[*Act.objects.filter(key__startswith="kill-").values_list("key", flat=True)]'
    )
    assert len(acknowledged) > KILLS
    assert acknowledged <= set(stored)
    assert instance.ask("Campaign.objects.get().today") == first_day + len(stored)
    assert instance.run("audit").returncode == 0


def test_the_app_recovers_by_itself_after_postgresql_restarts(tmp_path, postgres):
    instance = Instance(tmp_path, DATABASE_URL=postgres.url)
    demo = instance.demo()
    with instance.serving("--workers", "2"):
        gm = Session(demo["gm"])

        def advance():
            return gm.post(demo["roster"] + "advance/", days=1)

        assert {advance() for _ in range(10)} == {200}
        postgres.control("-m", "fast", "restart")
        assert {advance() for _ in range(10)} == {200}

        postgres.control("-m", "immediate", "stop")
        ends = monotonic() + OUTAGE
        while monotonic() < ends:
            assert advance() == 503
            sleep(1)
        postgres.control("start")
        started = monotonic()
        assert advance() == 200
        print(f"The first write after an outage of {OUTAGE} s took {monotonic() - started:.2f} s")
        assert monotonic() - started < 2
        assert {advance() for _ in range(10)} == {200}
    assert instance.run("audit").returncode == 0
