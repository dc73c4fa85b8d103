"""A browser tab on a real server, for requests that must truly overlap."""

import json
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit
from uuid import uuid4

from bs4 import BeautifulSoup

from tests.visitor import words


class Reply(NamedTuple):
    status: int
    location: str
    cookies: dict[str, str]
    html: str

    @property
    def soup(self):
        return BeautifulSoup(self.html, "html.parser")

    @property
    def text(self):
        return words(self.soup)


class Tab:
    def __init__(self, site):
        self.site, self.cookies = site, {}

    def connect(self):
        return HTTPConnection("127.0.0.1", self.site.port, timeout=60)

    def send(self, address, body=None, **headers):
        """One request, whose reply the browser has not yet taken in."""
        headers["Cookie"] = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        headers.setdefault("Content-Type", "application/x-www-form-urlencoded")
        connection = self.connect()
        connection.request("GET" if body is None else "POST", urlsplit(address).path, body, headers)
        reply, jar = connection.getresponse(), SimpleCookie()
        for cookie in reply.headers.get_all("Set-Cookie", ()):
            jar.load(cookie)
        html = reply.read().decode()
        connection.close()
        cookies = {name: each.coded_value for name, each in jar.items()}
        return Reply(reply.status, reply.headers.get("Location", ""), cookies, html)

    def follow(self, reply):
        self.cookies |= reply.cookies
        return self.open(reply.location) if reply.location else reply

    def open(self, address):
        return self.follow(self.send(address))

    def form(self, page, to=None, **typed):
        """A function that sends what a form on that page would, each time that it is called."""
        token = self.open(page).soup.select_one("[name=csrfmiddlewaretoken]")["value"]
        key = {"key": uuid4().hex} if "/c/" in page else {}
        body = urlencode({"csrfmiddlewaretoken": token, **key, **typed})
        return lambda: self.send(to or page, body)

    def submit(self, page, to=None, **typed):
        return self.follow(self.form(page, to, **typed)())

    def call(self, token, path, **sent):
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        return lambda: self.send(f"/api/v1{path}", json.dumps(sent), **headers)


def together(*requests):
    with ThreadPoolExecutor(len(requests)) as pool:
        return list(pool.map(lambda request: request(), requests))


def signed_in(site, name):
    tab = Tab(site)
    tab.submit(site.run("login-link", name).stdout.strip())
    return tab
