"""A campaign that tests play in the game's own verbs, always through its pages."""

from contextlib import contextmanager
from functools import lru_cache
from uuid import uuid4

import pytest
from django.apps import apps

from campaign_setup.actions import create_campaign
from campaigns.models import Act, Campaign, GameRow, Membership, Place, Record, Roll, User
from retainers import audit
from retainers.actions.seats import give_employers
from retainers.display.items import gear_texts
from retainers.display.rulings import open_rulings
from retainers.models import Employer, Engagement, Entry, Item, Retainer
from rules.games import system_names
from tests.visitor import Visitor

GP = 100
ONE_OF_EACH_ENGINE = ("ose", "ix", "blitz")
"""A sweep gives these its longest runs, and the parts of it that no game can change."""
EVERY_GAME = [
    pytest.param(key, marks=() if key in ONE_OF_EACH_ENGINE else pytest.mark.more_games)
    for key in system_names()
]
"""For a long sweep: `make test` has one game of each engine, and `test-slow` the rest."""


def new_user(name="user"):
    return User.objects.create_user(f"{name}-{uuid4().hex[:6]}")


def state(campaign):
    """All that undo must restore."""
    rows = {model: list(query.all()) for model, query in _queries_of_state(campaign.pk).items()}
    (rows["campaign"],) = rows.pop(Campaign)
    for bookkeeping in ("revision", "public_revision", "revised", "incomplete"):
        del rows["campaign"][bookkeeping]
    return rows


@lru_cache(maxsize=4)
def _queries_of_state(campaign_id):
    """Building them takes about as long as running them."""
    queries = {Campaign: Campaign.with_incomplete.filter(pk=campaign_id).values()}
    for model in apps.get_models():
        if issubclass(model, GameRow):
            queries[model] = model.of(campaign_id).values()
        elif issubclass(model, Record):
            queries[model] = model.of(campaign_id).filter(act__undone=False).values()
    return queries


class Game(Visitor):
    """The GM of a new campaign, on day 0 so that a day's number is the days gone by.

    Its players manage nothing until a test lets them.
    """

    def __init__(self, system="ose", campaign=None, gm=None):
        gm = gm or new_user("gm")
        super().__init__(
            gm,
            campaign
            or create_campaign(
                gm, "Hallowmere", system, today=0, town="Greyford", players_manage=False
            ),
        )
        self.town, self.party = self.campaign.place, Employer.of(self.campaign).party()

    def newest(self, model):
        return model.of(self.campaign).last()

    def now(self, row):
        return type(row)._base_manager.get(pk=row.pk)

    def employer(self, name="Aldric", **sheet):
        """Of level 1, unless the game has nobody follow one."""
        sheets, leadership = self.campaign.system.sheets, self.campaign.system.leadership
        lowest = sheets.employer_sheet({}), sheets.retainer_sheet({})
        if sheets.employer_layout.level_field and leadership.objection(*lowest):
            sheet.setdefault("level", 2)
        self.send("add_employer", name=name, **sheet)
        return self.newest(Employer)

    def place(self, name, **typed):
        self.send("add_place", name=name, **typed)
        return self.newest(Place)

    def retainer(self, name, employer, **typed):
        self.send("enlist", name=name, employer=employer, **{"upkeep": "0"} | typed)
        return self.newest(Retainer)

    def candidate(self, name="Wenna", place=None, **typed):
        self.send("add_candidate", place or self.town, name=name, **{"wage": "2"} | typed)
        return self.newest(Retainer)

    def player(self, *employers):
        user = new_user("player")
        seat = Membership.objects.create(campaign=self.campaign, user=user, role="player")
        give_employers(seat, employers)
        return Visitor(user, self.campaign)

    def table_link(self):
        if not self.campaign.members.filter(role="table").exists():
            self.press("Make the table’s link", on=self.page("players"))
        return self.page("players").soup.select_one("#table-link input")["value"]

    def applicant(self, character, user=None, **sheet):
        """Someone with an account, who has asked by the table's link to play `character`."""
        visitor, link = Visitor(user or new_user("player"), self.campaign), self.table_link()
        form = visitor.open(link).form
        form.action = link
        visitor.address = form.post(name=character, **sheet).response.url
        return visitor

    def watcher(self, employer):
        """Someone with no account, who has opened a new read-only link."""
        self.post("make_watch_link", employer)
        link = self.page("players").soup.select("[aria-label='Read-only link']")[-1]["value"]
        visitor, (path, token) = Visitor(None, self.campaign), link.split("#")
        visitor.address = visitor.client.post(path, {"token": token}).url
        return visitor

    def advance(self, days, **typed):
        self.send("advance", days=days, **typed)

    def check(self, retainer, dice, check="loyalty", **typed):
        self.form("check", retainer, check=check).send(**{f"dice_{retainer.id.hex}": dice}, **typed)
        return self.last_roll["outcome"]

    def offer(self, candidate, dice, **typed):
        self.send("offer", candidate, dice=dice, **{"upkeep": "0"} | typed)
        return self.last_roll["outcome"]

    def rule(self, retainer, answer):
        page = self.page("rulings")
        page.button(answer, page.row(retainer.name)).send()

    def split(self, hoard, **typed):
        form = self.form("shares")
        form.preview(hoard=hoard, **typed)
        form.send()

    def undo(self, act=None):
        page = self.post("undo", act or self.last_act)
        assert page.status == 303, page
        self.client.cookies.pop("messages")

    def service(self, retainer):
        return self.now(retainer).engagement

    def owed(self, retainer):
        return sum(each.owed for each in Engagement.of(self.campaign).filter(retainer=retainer))

    def loyalty(self, retainer):
        return self.now(retainer).scores["loyalty"]

    def purse(self, employer):
        return self.now(employer).purse

    @property
    def today(self):
        return self.now(self.campaign).today

    @property
    def last_act(self):
        return Act.of(self.campaign).filter(undone=False, undoable=True).first()

    @property
    def last_roll(self):
        return self.newest(Roll).working

    @property
    def rulings(self):
        return [(each.subject.name, each.topic) for each in open_rulings(self.campaign)]

    @property
    def faults(self):
        return audit.faults(self.campaign)

    @contextmanager
    def writing_nothing(self):
        before = state(self.campaign), self.now(self.campaign).revision
        yield
        assert (state(self.campaign), self.now(self.campaign).revision) == before

    def refused(self, form, **typed):
        """Send a form that must come back, having changed nothing."""
        with self.writing_nothing():
            page = form.post(**typed)
        assert page.status == 422, page
        return page

    def settle(self, expedition=None, **typed):
        """Type the report, read the working and confirm. Returns the recap."""
        form = self.form("settle", expedition) if expedition else self.form("settle_afterwards")
        form.preview(**typed)
        return self.open(form.send().response.url)

    def sheet(self, row):
        return self.now(row).sheet

    def gear(self, retainer):
        return gear_texts(self.campaign, [self.now(retainer)], for_gm=True)[retainer.id]

    def items(self, holder):
        """What they hold, by name."""
        return {
            each.name: each for each in Item.of(self.campaign).by_holder([holder.id])[holder.id]
        }

    def took(self, retainer):
        """All that a retainer has had from hoards."""
        signs = {"retainer_share": 1, "retainer_share_back": -1}
        rows = Entry.of(self.campaign).filter(retainer=retainer, kind__in=signs, act__undone=False)
        return sum(signs[row.kind] * row.amount for row in rows)


def cells(cell, value, *people):
    """The same thing typed into several people's rows of a table."""
    return {f"{cell}_{person.id.hex}": value for person in people}
