"""A page that is kept up to date as static/js/morph.js keeps it."""

from lxml import html


class Screen:
    def __init__(self, visitor, url=None):
        self.client, self.url = visitor.client, url or visitor.url("roster")
        self.page = self.fresh()

    def fresh(self):
        return html.fromstring(self.client.get(self.url).text).get_element_by_id("page")

    @property
    def headers(self):
        sent = {"HX-Request": "true", "HX-Current-URL": f"http://testserver{self.url}"}
        if self.page.xpath(".//*[@data-takes-changes]"):
            sent["X-Shown-Revision"] = self.page.get("data-revision")
        return sent

    def refresh(self):
        return self.take(self.client.get(self.url, headers=self.headers))

    def post(self, url, **values):
        return self.take(self.client.post(url, values, headers=self.headers))

    def take(self, reply):
        """Returns the ids of the parts that came, or None if the whole page did."""
        assert reply.status_code == 200, reply.text
        self.reply = reply.text
        sent = html.fromstring(f"<body>{reply.text}</body>").get_element_by_id("page")
        if sent.get("data-changes-only") is None:
            self.page = sent
            return None
        self.page.set("data-revision", sent.get("data-revision"))
        parts = sent.xpath("*[@id] | table//tr")
        for part in parts:
            for shown in self.page.xpath(".//*[@id=$id]", id=part.get("id")):
                part.tail = shown.tail
                shown.getparent().replace(shown, part)
        return [part.get("id") for part in parts]

    def assert_up_to_date(self):
        assert markup(self.page) == markup(self.fresh())


def markup(element):
    return html.tostring(element, encoding="unicode", with_tail=False).split()
