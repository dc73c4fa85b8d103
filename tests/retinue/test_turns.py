"""One group's requests queue in the front, and leave threads for everyone else."""

import asyncio
from threading import Event
from urllib.parse import urlencode
from uuid import uuid4

import pytest
from django.core.handlers.wsgi import WSGIHandler
from django.urls import reverse

from retinue.front.turns import HASHING_ROUTES
from tests.retinue.front import Server

pytestmark = pytest.mark.django_db(transaction=True)
ELSEWHERE = f"/c/{uuid4()}/"


class Stalling:
    """A WSGI application whose requests that say `?stall` last until they are let go."""

    def __init__(self, application=None):
        self.application, self.let_go, self.stalled = application, Event(), []

    def __call__(self, environ, start_response):
        if environ["QUERY_STRING"] == "stall":
            self.stalled.append(environ["REQUEST_METHOD"])
            self.let_go.wait(30)
        elif self.application:
            return self.application(environ, start_response)
        start_response("200 OK", [])
        return (chunk for chunk in [b"done"])


def threads_taken_by(requests):
    """The methods of those that run at once. Another campaign is served meanwhile."""
    application = Stalling()

    async def story():
        server = Server(application)
        crowd = [server.begin(verb, f"{url}?stall", sent).send() for verb, url, sent in requests]
        try:
            await asyncio.sleep(0.3)
            for verb in ("GET", "POST"):
                assert await server.begin(verb, ELSEWHERE).send().answer() == (200, "done")
            return sorted(application.stalled)
        finally:
            application.let_go.set()
            assert {await each.answer() for each in crowd} == {(200, "done")}

    return asyncio.run(story())


def test_a_campaign_has_one_thread_for_its_reads_and_one_for_its_writes(ose):
    pages = [(verb, ose.url("roster"), {}) for verb in ("GET", "POST") * 5]
    bots = [{"Authorization": f"Bearer {ose.bot().token}"} for _ in range(4)]
    calls = [(verb, "/api/v1/retainers", bot) for bot in bots for verb in ("GET", "POST")]
    assert threads_taken_by(pages + calls) == ["GET", "POST"]


def test_three_busy_campaigns_leave_threads_for_a_fourth():
    busy = [f"/c/{uuid4()}/" for _ in range(3)]
    requests = [(verb, url, {}) for verb in ("GET", "POST") for url in busy]
    assert threads_taken_by(requests) == ["GET"] * 3 + ["POST"] * 3


@pytest.mark.parametrize("route", ["account_login", "sample"])
def test_twenty_sign_ins_or_samples_have_one_thread(route):
    assert threads_taken_by([("POST", reverse(route), {})] * 20) == ["POST"]


def test_outside_a_campaign_one_browser_has_one_thread():
    assert threads_taken_by([("GET", "/", {"Cookie": "sessionid=one"})] * 6) == ["GET"]


@pytest.mark.parametrize("name", sorted(HASHING_ROUTES))
def test_each_route_that_hashes_a_password_exists(name):
    arguments = {"account_reset_password_from_key": ["a", "b"]}
    arguments |= dict.fromkeys(("join", "set_up", "sign_up_by_link"), ("token",))
    assert reverse(name, args=arguments.get(name))


def test_a_write_that_queues_too_long_is_told_so_and_changes_nothing(ose, settings):
    settings.QUEUE_WAIT, application = 0.1, Stalling(WSGIHandler())
    csrf = "a" * 32
    headers = {
        "Cookie": f"sessionid={ose.client.cookies['sessionid'].value}; csrftoken={csrf}",
        "Content-Type": "application/x-www-form-urlencoded",
    }
    body = urlencode({"csrfmiddlewaretoken": csrf, "key": "once", "days": 3}).encode()

    async def story():
        server = Server(application)
        long_act = server.begin("POST", f"{ose.url('advance')}?stall").send()
        waiter = server.begin("POST", ose.url("advance"), headers).send(body)
        status, page = await waiter.answer()
        application.let_go.set()
        assert (status, waiter.headers[b"retry-after"], "is busy" in page) == (503, b"2", True)
        await long_act.answer()
        status, _ = await server.begin("POST", ose.url("advance"), headers).send(body).answer()
        assert status == 303

    asyncio.run(story())
    assert ose.now(ose.campaign).today == 3
