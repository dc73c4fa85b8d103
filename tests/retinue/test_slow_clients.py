"""The front waits for slow clients, so that no request thread does."""

import asyncio
import json
import tracemalloc
from functools import wraps
from io import BytesIO
from tempfile import TemporaryFile
from uuid import uuid4

import pytest
from django.http import FileResponse, HttpResponse
from django.urls import path, reverse

from retinue.front import app, bodies
from tests.retinue.front import Server

MB = 2**20
TOOL = "/api/v1/tools/budget"
pytestmark = pytest.mark.django_db(transaction=True)


def story(test):
    @wraps(test)
    def run(**fixtures):
        asyncio.run(test(**fixtures))

    return run


@pytest.fixture
def server():
    return Server()


def echo(request):
    return HttpResponse(json.dumps([request.META.get("HTTP_X_FORWARDED_FOR"), request.GET["q"]]))


def large(request, kind):
    if kind == "page":
        return HttpResponse(b"x" * 3 * MB)
    file = TemporaryFile() if kind == "file" else BytesIO()  # noqa: SIM115
    file.write(b"skipped" + b"x" * 3 * MB)
    file.seek(len("skipped"))
    return FileResponse(file)


urlpatterns = [path("echo", echo), path("large/<kind>", large)]


@pytest.fixture
def plain_server(settings):
    """Serves the views above."""
    settings.ROOT_URLCONF = __name__
    settings.MIDDLEWARE = ["campaigns.web.compression.GZipPagesMiddleware"]
    return Server()


@story
async def test_stalled_forms_keep_nobody_waiting_and_then_time_out(server, monkeypatch):
    stalled = [
        server.begin("POST", reverse("account_login")).send(b"login=", more=True) for _ in range(9)
    ]
    assert await server.get("/healthz").answer() == (200, "ok")
    assert not any(each.task.done() for each in stalled)

    monkeypatch.setattr(bodies, "SILENCE", 0.05)
    status, page = await stalled[0].send(b"Gwen", more=True).answer()
    assert (status, "took too long" in page) == (408, True)

    server.front.deadlines.stop()
    status, page = await stalled[1].answer()
    assert (status, "is stopping" in page) == (503, True)
    await asyncio.gather(*(each.task for each in stalled))


@story
async def test_a_drip_is_cut_off_though_it_never_falls_silent(server, monkeypatch):
    monkeypatch.setattr(bodies, "SILENCE", 0.3)
    drip = server.begin("POST", TOOL)
    for _ in range(100):
        drip.send(b" ", more=True)
        await asyncio.sleep(0.01)
    assert (await drip.send().answer())[0] == 408


@story
async def test_each_route_refuses_its_own_size_as_the_body_arrives(server, monkeypatch):
    monkeypatch.setattr(bodies, "LINGER", 0)
    roster = reverse("upload_roster", args=[uuid4()])
    for url, megabytes, words in ((TOOL, 7, "6 MB"), (roster, 6, "5 MB")):
        stated = server.begin("POST", url, {"Content-Length": megabytes * MB})
        chunked = server.begin("POST", url).send(b" " * megabytes * MB, more=True)
        for unfinished in (stated, chunked):
            status, text = await unfinished.answer()
            assert (status, words in text) == (413, True)
            assert text.startswith("{") == (url == TOOL)


@story
async def test_large_bodies_wait_on_disk_and_only_so_many(server, monkeypatch):
    monkeypatch.setattr(bodies, "ON_DISK", 45 * MB)
    assert (await server.get("/healthz").answer())[0] == 200
    tracemalloc.start()
    uploads = [server.begin("POST", "/import/").send(b"x" * 10 * MB, more=True) for _ in range(4)]
    await asyncio.sleep(0.1)
    for upload in uploads:
        upload.send(b"x", more=True)
    await asyncio.sleep(0.1)
    in_memory, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert in_memory < MB

    status, page = await server.begin("POST", "/import/").send(b"x" * 10 * MB).hang_up().answer()
    assert (status, "no room" in page) == (503, True)
    assert (await server.begin("POST", "/import/").send(b"x").answer())[0] == 403
    for upload in uploads:
        assert (await upload.hang_up().answer())[0] == 400
    assert (await server.begin("POST", "/import/").send(b"x" * 10 * MB).answer())[0] == 403


@story
async def test_slow_readers_keep_nobody_waiting_and_get_it_all(plain_server, monkeypatch):
    server = plain_server
    slow = [server.get(f"/large/{kind}", reading=False) for kind in ("page", "file", "bytes") * 3]
    assert (await server.get("/echo?q=").answer())[0] == 200
    for reader in slow:
        reader.reading.set()
        assert await reader.answer() == (200, "x" * 3 * MB)

    monkeypatch.setattr(app, "UNREAD", 0.05)
    gone = server.get("/large/file", {"Accept-Encoding": "gzip"}, reading=False)
    assert await gone.answer() == (200, "")
    assert gone.headers[b"content-length"] == b"%d" % (3 * MB)


@story
async def test_a_header_with_underscores_cannot_pass_for_the_proxys(plain_server):
    headers = {"X-Forwarded-For": "proxy", "X_Forwarded_For": "client"}
    _, text = await plain_server.get("/echo?q=Æthel", headers).answer()
    assert json.loads(text) == ["proxy", "Æthel"]
