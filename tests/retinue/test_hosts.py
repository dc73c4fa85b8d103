import socket

import pytest

from retinue import network

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("host", ["gm-laptop.local", "GM-Laptop.local.", socket.gethostname()])
def test_a_laptop_answers_to_its_names_at_home(client, host):
    assert client.get("/account/sign-in/", headers={"Host": f"{host}:8000"}).status_code == 200


def test_a_machine_answers_to_its_name_with_or_without_its_domain(monkeypatch):
    monkeypatch.setattr(socket, "gethostname", lambda: "Den.fritz.box")
    assert network.home_names() == ["den.fritz.box", "den", ".local"]


@pytest.mark.parametrize(
    "host", ["club.example", "gm-laptop.local.example", f"{socket.gethostname()}.example:8000"]
)
@pytest.mark.parametrize("scheme", ["http", "https"])
def test_any_other_host_is_told_what_to_set(client, host, scheme):
    reply = client.get("/account/sign-in/", headers={"Host": host, "X-Forwarded-Proto": scheme})
    assert (reply.status_code, reply.cookies) == (400, {})
    assert f"RETINUE_URL={scheme}://{host}<" in reply.text


@pytest.mark.parametrize("host", ["", "gm_laptop", "<b>den</b>"])
def test_what_is_no_host_name_is_not_offered_as_one(client, host):
    reply = client.post("/", headers={"Host": host})
    assert reply.status_code == 400
    assert "set <code>RETINUE_URL</code> to its address" in reply.text
