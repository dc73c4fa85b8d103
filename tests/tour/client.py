"""A client whose requests each return their cost: seconds, say, or a number of queries."""

import gzip
import json
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import urlencode
from uuid import uuid4

from bs4 import BeautifulSoup

from tests.visitor import parse, words

CSRF = "b" * 32


class Reply(NamedTuple):
    status: int
    body: bytes
    headers: Mapping[str, str]


class Refused(Exception):
    def __init__(self, request, status, text):
        page = BeautifulSoup(text, "lxml")
        said = " ".join(map(words, page.select(".error, [role=alert]") or [page]))
        super().__init__(f"{request} gave {status}: {said[:1000]}")


class Client(ABC):
    def __init__(self, cookie="", **headers):
        self.headers = {"Cookie": f"{cookie}; csrftoken={CSRF}"} | headers

    @abstractmethod
    def exchange(self, method, path, body, headers):
        """The `Reply` to one request, and its cost."""

    def get(self, path, headers=None):
        return self.send("GET", path, headers=headers)

    def post(self, path, headers=None, **values):
        usual = {"Content-Type": "application/x-www-form-urlencoded", "X-CSRFToken": CSRF}
        body = urlencode({"key": uuid4().hex} | values, doseq=True)
        cost = self.send("POST", path, body, usual | (headers or {}))
        next_page = self.reply.headers.get("HX-Redirect")
        return cost + (self.get(next_page) if next_page else 0)

    def post_json(self, path, sent):
        headers = {"Content-Type": "application/json", "Idempotency-Key": uuid4().hex}
        return self.send("POST", path, json.dumps(sent), headers)

    @property
    def text(self):
        body = self.reply.body
        return (gzip.decompress(body) if body.startswith(b"\x1f\x8b") else body).decode()

    @property
    def seen(self):
        """What the last reply's form says that it has shown."""
        return parse(self.text).findall(".//*[@name='seen']")[-1].get("value")

    def send(self, method, path, body="", headers=None, expected=None):
        self.reply, cost = self.exchange(method, path, body, self.headers | (headers or {}))
        if self.reply.status >= 400 and self.reply.status != expected:
            raise Refused(f"{method} {path}", self.reply.status, self.text)
        return cost
