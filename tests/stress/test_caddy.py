"""The lines of docs/hosting.md, in a real Caddy with https."""

import os
import re
import socket
import ssl
from concurrent.futures import ThreadPoolExecutor, wait
from http.client import HTTPSConnection
from time import monotonic

import pytest

from tests.campaigns.tabs import Tab
from tests.server import ROOT, Instance
from tests.stress.programs import free_port, running, wait_until

NAME = "retinue.example.org"
PASSWORD = "torch and tinder"
STAY_ON_THIS_MACHINE = """{
    admin off
    skip_install_trust
    auto_https disable_redirects
    ocsp_stapling off
}
"""


def caddyfile(port, upstream):
    documented = re.search(
        rf"^{NAME} {{\n.*?^}}", (ROOT / "docs/hosting.md").read_text(), re.M | re.S
    )
    site = documented[0].replace(f"{NAME} {{", f"{NAME}:{port} {{\nbind 127.0.0.1\ntls internal")
    assert "127.0.0.1:8000" in site
    return STAY_ON_THIS_MACHINE + site.replace("127.0.0.1:8000", f"127.0.0.1:{upstream}")


class SecureTab(Tab):
    def connect(self):
        """To the loopback, with the public name's certificate checked."""
        trust = ssl.create_default_context(cafile=self.site.authority)
        connection = HTTPSConnection(NAME, self.site.https_port)
        plain = socket.create_connection(("127.0.0.1", self.site.https_port), timeout=60)
        connection.sock = trust.wrap_socket(plain, server_hostname=NAME)
        connection.auto_open = False
        return connection

    def send(self, address, body=None, **headers):
        return super().send(address, body, Origin=self.site.environment["RETINUE_URL"], **headers)

    def get(self, path, **headers):
        connection = self.connect()
        connection.request("GET", path, headers=headers)
        return connection.getresponse()


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("caddy"), free_port()
    site = Instance(folder, RETINUE_URL=f"https://{NAME}:{port}", RETINUE_PROXIES="1")
    site.https_port, site.authority = port, folder / "caddy/pki/authorities/local/root.crt"
    (folder / "Caddyfile").write_text(caddyfile(port, site.port))
    homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    with running("caddy", "run", port=port, cwd=folder, env=os.environ | homes):
        wait_until(lambda: SecureTab(site).connect().close())
        demo = site.demo("--retainers", "1")
        with site.serving():
            site.gm, site.roster = SecureTab(site), f"/c/{demo['campaign']}/"
            site.gm.submit(demo["gm"])
            yield site


def test_the_operator_sets_up_and_signs_in_with_a_password(site):
    link = re.search(rf"https://{NAME}:\d+/set-up/\S+", site.log)[0]
    SecureTab(site).submit(link, username="ada", password1=PASSWORD, password2=PASSWORD)
    page = SecureTab(site).submit("/account/sign-in/", login="ada", password=PASSWORD)
    assert "The site" in page.text


def test_pages_ask_for_https_for_this_host_alone(site):
    reply = site.gm.get("/account/sign-in/")
    assert reply.getheader("Strict-Transport-Security") == "max-age=31536000"
    assert "Secure" in reply.getheader("Set-Cookie")
    sheet = site.gm.open(site.roster).soup.select_one("[rel=stylesheet]")["href"]
    assert site.gm.get(sheet).status == 200


def test_a_held_request_lasts_its_time_and_is_woken_by_an_act(site):
    page = site.gm.open(site.roster).soup
    revision = int(page.select_one("[data-revision]")["data-revision"])

    def hold():
        token = {"X-Live-Token": page.body["data-live-token"]}
        return int(site.gm.get(f"/live?after={revision}", **token).read())

    started = monotonic()
    assert hold() == revision
    assert monotonic() - started >= 20

    advance = site.gm.form(site.roster, site.roster + "advance/", days=1)
    with ThreadPoolExecutor(1) as pool:
        held = pool.submit(hold)
        assert not wait([held], timeout=1).done
        assert advance().status == 303
        assert held.result(timeout=5) > revision
