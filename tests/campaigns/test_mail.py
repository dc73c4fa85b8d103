"""Mail through a real SMTP server on this machine, which insists on TLS and a password."""

import re
import socket
import ssl
from email import message_from_bytes, policy

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.campaigns.tabs import Tab, signed_in, together
from tests.server import Instance

PASSWORD = {"password1": "torch and tinder", "password2": "torch and tinder"}


class PostOffice:
    """`scheme` is smtp+tls for STARTTLS, or smtp+ssl for TLS from the first byte."""

    def __init__(self, scheme):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.scheme, self.authority, self.server = scheme, trustme.CA(), None
        self.url = f"{scheme}://gm%40example.org:sesame@127.0.0.1:{self.port}"
        self.received, self.refuses = [], False

    def open(self, authority=None):
        self.close()
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        (authority or self.authority).issue_cert("127.0.0.1").configure_cert(context)
        tls = {"ssl_context": context, "auth_require_tls": False}
        if self.scheme == "smtp+tls":
            tls = {"tls_context": context, "require_starttls": True}
        self.server = Controller(self, "127.0.0.1", self.port, authenticator=self.check, **tls)
        self.server.start()

    def close(self):
        if self.server:
            self.server.stop()
        self.server, self.refuses = None, False

    def check(self, server, session, envelope, mechanism, given):
        return AuthResult(success=(given.login, given.password) == (b"gm@example.org", b"sesame"))

    async def handle_DATA(self, server, session, envelope):
        if self.refuses or not session.authenticated:
            return "550 Refused"
        self.received.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    def link(self):
        (letter,), self.received = self.received, []
        assert (letter["From"], letter["To"]) == ("gm@example.org", "ada@example.org")
        return re.search(r"http\S+/account/\S+", letter.get_content())[0]


@pytest.fixture(scope="module", params=["smtp+tls", "smtp+ssl"])
def site(request, tmp_path_factory):
    """Its GM has confirmed ada@example.org."""
    folder, office = tmp_path_factory.mktemp("mail"), PostOffice(request.param)
    office.authority.cert_pem.write_to_path(folder / "ca.pem")
    site = Instance(folder, EMAIL_URL=office.url, SSL_CERT_FILE=str(folder / "ca.pem"))
    site.office, site.demo_users = office, site.demo("--retainers", "1")
    office.open()
    with site.serving():
        gm = signed_in(site, site.demo_users["gm_user"])
        gm.submit("/me/", email="ada@example.org")
        assert "is confirmed" in gm.submit(office.link()).text
        site.player = Tab(site)
        site.player.submit(site.demo_users["player"])
        yield site
    office.close()


def answers(site):
    """To a known address, and to an unknown one."""
    addresses = ("ada@example.org", "nobody@example.org")
    replies = [Tab(site).submit("/account/reset/", email=each) for each in addresses]
    return {(reply.status, reply.text) for reply in replies}


def test_a_password_is_reset_by_mail_though_each_button_is_tapped_twice(site):
    site.office.open()
    tab = Tab(site)
    asking = tab.form("/account/reset/", email="ada@example.org")
    together(asking, asking)
    reply = tab.send(site.office.link())
    tab.cookies |= reply.cookies
    resetting = tab.form(reply.location, **PASSWORD)
    assert all("is changed" in tab.follow(each).text for each in together(resetting, resetting))
    name, password = site.demo_users["gm_user"], PASSWORD["password1"]
    assert "Your campaigns" in tab.submit("/account/sign-in/", login=name, password=password).text


@pytest.mark.parametrize(
    ("fault", "logged"), [("closed", "ConnectionRefused"), ("untrusted", "CERTIFICATE_VERIFY")]
)
def test_when_the_server_cannot_be_used_every_address_is_told_so(site, fault, logged):
    site.office.close() if fault == "closed" else site.office.open(trustme.CA())
    ((status, text),) = answers(site)
    assert (status, "could not be sent" in text, logged in site.log) == (200, True, True)
    assert site.office.received == []


def test_when_the_server_refuses_a_letter_a_known_address_is_not_given_away(site):
    site.office.open()
    site.office.refuses = True
    ((status, text),) = answers(site)
    assert (status, "on its way" in text, "550" in site.log) == (200, True, True)


def test_an_address_whose_confirmation_cannot_be_sent_is_kept_in_its_box_and_not_saved(site):
    site.office.close()
    page = site.player.submit("/me/", email="bo@example.org")
    assert (page.status, "could not be sent" in page.text) == (422, True)
    assert page.soup.select_one("[name=email]")["value"] == "bo@example.org"
    assert "bo@example.org" not in site.player.open("/me/").html
