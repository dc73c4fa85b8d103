"""Someone who uses the pages as a browser without scripts would: by their forms and buttons."""

from functools import cached_property
from urllib.parse import urlencode
from uuid import uuid4

from bs4 import BeautifulSoup
from django.core.files import File
from django.db.models import Model
from django.test import Client
from django.urls import reverse
from lxml import etree


def words(element):
    return " ".join(element.get_text(" ").split())


def parse(markup):
    """lxml's own tree. It is far quicker to make than a soup, so forms are read from it."""
    return etree.HTML(markup or "<html></html>")


def post(client, url, values, **options):
    """Encoded as a browser would, which uses multipart for files alone."""
    sent = [(name, each) for name, value in values.items() for each in _several(value)]
    if any(isinstance(each, File) for _, each in sent):
        return client.post(url, values, **options)
    return client.post(url, urlencode(sent), "application/x-www-form-urlencoded", **options)


def _several(value):
    return value if isinstance(value, list | tuple | set) else [value]


class Page:
    def __init__(self, visitor, response):
        self.visitor, self.response = visitor, response
        self.status, self.html = response.status_code, response.getvalue().decode()

    @cached_property
    def soup(self):
        return BeautifulSoup(self.html, "lxml")

    @cached_property
    def tree(self):
        return parse(self.html)

    @cached_property
    def text(self):
        shown = "//text()[not(parent::script or parent::style or ancestor::template)]"
        return " ".join(" ".join(self.tree.xpath(shown, smart_strings=False)).split())

    def __contains__(self, text):
        return text in self.text

    def __repr__(self):
        return f"<{self.status}: {self.text}>"

    def row(self, name):
        """The table row or ruling that starts with a name."""
        return next(r for r in self.soup.select("tr, form.item") if words(r).startswith(name))

    def error(self, field=None):
        """The message beside a field, or the one for the whole form."""
        if field:
            control = self.soup.select_one(f"#page-form [name='{field}']")
            found = control.find_parent(["div", "td"]).select_one(".error")
        else:
            found = self.soup.select_one("#page-form [role=alert], main.narrow > p")
        assert found, self
        return words(found)

    @property
    def form(self):
        found = self.tree.find(".//*[@id='page-form']")
        assert found is not None, self
        return Form(self.visitor, found)

    def button(self, label, within=None):
        """The form as it would be sent by the first button whose label starts like this."""
        buttons = (within or self.soup).select("button")
        button = next((each for each in buttons if words(each).startswith(label)), None)
        assert button, f"No button {label!r} in {self}"
        owner = self.soup.find(id=button["form"]) if button.get("form") else None
        element = parse(str(owner or button.find_parent("form"))).find(".//form")
        form = Form(self.visitor, element, button.get("formaction"))
        if button.get("name"):
            form.values[button["name"]] = button["value"]
        form.values["key"] = uuid4().hex
        return form


class Form:
    def __init__(self, visitor, element, action=None):
        self.visitor, self.action = visitor, action or element.get("action")
        self.values = {}
        self._read(element)

    def _read(self, element):
        ticked = {}
        for control in element.xpath(".//*[self::input or self::select or self::textarea][@name]"):
            name = control.get("name")
            if control.tag == "textarea":
                self.values[name] = (control.text or "").removeprefix("\n")
            elif control.tag == "select":
                options = control.findall(".//*[@selected]") or control.findall(".//option")
                self.values[name] = options[0].attrib["value"] if options else ""
            elif control.get("type") == "radio":
                if "checked" in control.attrib:
                    self.values[name] = control.attrib["value"]
            elif control.get("type") != "checkbox":
                self.values[name] = control.get("value", "")
            elif "checked" in control.attrib:
                ticked.setdefault(name, []).append(control.get("value", "on"))
        self.values |= ticked

    def fill(self, **typed):
        for name, value in typed.items():
            if value is False:
                self.values.pop(name, None)
            elif isinstance(value, list):
                self.values[name] = [
                    each.pk.hex if isinstance(each, Model) else each for each in value
                ]
            else:
                self.values[name] = "on" if value is True else getattr(value, "pk", value)
        return self

    def preview(self, **typed):
        """What the form shows while it is being typed into."""
        values = self.fill(**typed).values | {"preview": "1"}
        headers = {"HX-Request": "true", "HX-Target": "preview"}
        page = Page(self.visitor, post(self.visitor.client, self.action, values, headers=headers))
        assert page.status == 200, page
        self._read(page.tree)
        return page

    def post(self, **typed):
        return Page(self.visitor, post(self.visitor.client, self.action, self.fill(**typed).values))

    def send(self, **typed):
        page = self.post(**typed)
        assert page.status == 303, page
        self.visitor.client.cookies.pop("messages", None)
        return page


class Visitor:
    def __init__(self, user, campaign=None):
        self.user, self.campaign, self.client = user, campaign, Client()
        if user:
            self.client.force_login(user)

    def url(self, route, *rows, **query):
        path = reverse(route, args=[self.campaign.pk, *(row.pk for row in rows)])
        query = {name: getattr(value, "pk", value) for name, value in query.items()}
        return f"{path}?{urlencode(query)}" if query else path

    def open(self, url):
        return Page(self, self.client.get(url))

    def page(self, route="roster", *rows, **query):
        page = self.open(self.url(route, *rows, **query))
        assert page.status == 200, page
        return page

    def form(self, route, *rows, **query):
        return self.page(route, *rows, **query).form

    def send(self, route, *rows, **typed):
        return self.form(route, *rows).send(**typed)

    def post(self, route, *rows, **values):
        """A request made by hand, with a fresh key."""
        url = self.url(route, *rows)
        return Page(self, post(self.client, url, {"key": uuid4().hex} | values))

    def download(self, route, **query):
        return self.page(route, **query).html

    def bot(self, writes=True):
        """A program that holds a new token of this visitor's."""
        page = self.post("make_token", **{"writes": "on"} if writes else {})
        return Bot(page.soup.select_one("[aria-label='The token']")["value"])

    def press(self, label, beside=None, on=None):
        page = on or self.page()
        return page.button(label, beside and page.row(str(beside))).send()


class Bot:
    def __init__(self, token):
        self.token = token
        self.client = Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {token}"})

    def call(self, verb, path, key=None, **sent):
        if verb == "get":
            return self.client.get(f"/api/v1{path}", sent)
        headers = {"Idempotency-Key": key} if key else {}
        return self.client.post(f"/api/v1{path}", sent, "application/json", headers=headers)

    def get(self, path, **query):
        return self._answer(self.call("get", path, **query))

    def post(self, path, **sent):
        return self._answer(self.call("post", path, **sent))

    def _answer(self, reply):
        assert reply.status_code == 200, reply.content
        return reply.json()
