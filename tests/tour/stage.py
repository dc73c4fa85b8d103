"""A sample campaign made ready for every route, with a row for each kind of id."""

from functools import cached_property
from itertools import cycle
from urllib.parse import urlencode
from uuid import uuid4

from django import test
from django.urls import reverse

from campaign_setup.demo import story
from campaigns.acts import acting
from campaigns.models import Act, Campaign, Clock, Mark, Membership, Place, Roll, User
from campaigns.tokens import keys
from exchange.roster_import.plans import ImportPlan, import_roster
from exchange.roster_import.reading import Choices, ParsedRoster
from expeditions.actions import loot, turns
from retainers.actions import (
    belongings,
    candidates,
    conditions,
    employers,
    items,
    places,
    reputation,
    succession,
    wounds,
)
from retainers.actions.engagements import Position
from retainers.actions.open_offers import as_stored
from retainers.actions.seats import give_employers
from retainers.models import Employer, Engagement, Expedition, Item, Retainer, Ruling, WrittenEntry
from rules.items import Stack, Traits
from rules.loot import Foe
from rules.terms import Terms
from tests.routes import ROUTES
from tests.tour import inputs
from tests.visitor import Form, parse


def accounts():
    """A new GM, who also runs the site, and a new player."""
    gm = User.objects.create_user(f"gm-{uuid4().hex[:8]}", is_operator=True)
    return gm, User.objects.create_user(f"player-{uuid4().hex[:8]}")


def cookie(user):
    client = test.Client()
    client.force_login(user)
    return f"sessionid={client.cookies['sessionid'].value}"


def sample_campaign(gm, player, system, size):
    campaign = story.play(gm, system, size)
    seat = Membership.objects.create(campaign=campaign, user=player, role=Membership.Role.PLAYER)
    give_employers(seat, [Employer.of(campaign).in_play()[0]])
    return campaign


def add_guards(campaign, gm, count, employers, statuses=("",)):
    """By importing a roster. The sample's first character is among those whom they serve."""
    first = Employer.of(campaign).in_play()[0]
    names = cycle([first.name, *(f"Commander {n}" for n in range(1, employers))])
    rows = [
        f"Guard {uuid4().hex[:8]},{next(names)},2/day,1,{status}"
        for status in statuses
        for _ in range(count)
    ]
    text = "\n".join(["Name,Employer,Wage,Upkeep,Status", *rows])
    with acting(campaign.id, gm) as act:
        act.overruling = True
        import_roster(act, ImportPlan(act.campaign, ParsedRoster(text, act.system, Choices())))


class Stage:
    """`connect(cookie, **headers)` makes a `Client`."""

    _buttons: dict[str, bool] = {}

    def __init__(self, campaign, gm, player, connect):
        self.campaign = campaign
        self.gm, self.player = connect(cookie(gm)), connect(cookie(player))
        token = keys.issue(campaign.members.get(user=gm), uuid4().hex, "Tour", read_only=False)
        self.bot = connect("", Authorization=f"Bearer {token}")
        self.look_up_rows()
        self._furnish(gm)
        self.look_up_rows()

    def look_up_rows(self):
        self.campaign = campaign = Campaign.objects.get(pk=self.campaign.pk)
        self.system = campaign.system
        self.serving = Engagement.of(campaign).running().with_people()
        first, retainers = self.serving[0], Retainer.of(campaign)
        self.retinue = [each for each in self.serving if each.employer == first.employer]
        self.rows = {
            "campaign_id": campaign,
            "retainer_id": first.retainer,
            "engagement_id": first,
            "holder_id": first.retainer,
            "item_id": Item.of(campaign).filter(name="Spare sword").first(),
            "item in use": Item.of(campaign).filter(name="Old shield").first(),
            "find": Item.of(campaign).filter(name="Odd idol").first(),
            "recovery": Ruling.of(campaign).open().filter(topic=belongings.FALLEN).last(),
            "employer_id": first.employer,
            "place_id": campaign.place,
            "clock_id": Clock.of(campaign).filter(key="", retired=False).first(),
            "mark_id": Mark.of(campaign).filter(mended=False).first(),
            "ruling_id": Ruling.of(campaign)
            .open()
            .filter(request="")
            .exclude(topic=belongings.FALLEN)
            .last()
            or Ruling.of(campaign).open().last(),
            "request_id": Ruling.of(campaign).open().requests().last(),
            "roll_id": Roll.of(campaign).filter(revealed=False).last(),
            "expedition_id": Expedition.of(campaign).settled().last(),
            "act_id": Act.of(campaign).filter(public=True).first(),
            "entry_id": WrittenEntry.of(campaign).last(),
            "dead character": Employer.of(campaign).filter(fate="died").first(),
            "absentee": retainers.in_service().exclude(absence="").first(),
            "candidate": retainers.candidates().filter(revealed=False, stance="").last(),
            "revealed candidate": retainers.candidates().filter(revealed=True).last(),
            "undecided": retainers.candidates().filter(stance="undecided").last(),
            "group": retainers.in_service().filter(heads__gt=1).last(),
            "dead": retainers.filter(status=Retainer.Status.DEAD).first(),
            "elsewhere": Place.of(campaign).exclude(pk=campaign.place_id).first(),
            "open expedition": Expedition.of(campaign).under_way().first(),
        }

    def _furnish(self, gm):
        """What the sample's story leaves out."""
        if self.rows["open expedition"]:
            self.send("settle", checks="")
            self.look_up_rows()
        first, last = self.serving[0], self.serving[-1]
        if "reputation_clock" in self.system.switches:
            self.send("settings", name=self.campaign.name, switch_reputation_clock="on")
        self.send("enlist", name="The Levy", kind="mercenary", heads=9, gear="Pike")
        self.look_up_rows()
        self.send("casualties")
        self.send("settle_afterwards")
        self.send("away", day=self.campaign.today)
        self.send("advance")
        self.send("away")
        self.send("advance")
        self.gm.post(self.url("stay_behind", last.retainer))
        going = [first.employer_id, *(each.retainer_id for each in self.retinue)]
        self.send("set_out", going=[pk.hex for pk in going])
        if self.system.pay:
            self.send("fee", amount=5)
        self.gm.post(self.url("ask_dismissal", self.retinue[-1].retainer))
        for name in ("Ansel", "Berta"):
            self.send("add_candidate", name=name)
        self.gm.post(self.url("reveal", Retainer.of(self.campaign).last()))
        with acting(self.campaign.id, gm) as act:
            self._batter(act, first.retainer)
            items.gain(act, first.retainer, Stack("Spare sword", 2, traits=Traits(sort="weapon")))
            shield = Stack("Old shield", traits=Traits(sort="shield"), in_use=True)
            items.gain(act, first.retainer, shield)
            succession.record_death(act, employers.add_employer(act, "Old Osk", {}), [], 0)
            self._delve(act, first.retainer)
            elsewhere = places.add_place(act, "Far Ferry")
            for cause in self.system.hiring.causes if self.system.hiring else ():
                reputation.mark_place(act, elsewhere.id, cause, first.retainer)
            if self.system.hiring:
                self._leave_undecided(act, elsewhere, first)

    def _delve(self, act, retainer):
        """With a light that burns, another to light, loot and a foe."""
        expedition, retainer = Expedition.of(self.campaign).under_way().get(), act.own(retainer)
        candles = items.gain(act, retainer, Stack("Taper", 3, traits=Traits(sort="gear", light=1)))
        turns.light(act, expedition, candles, retainer)
        loot.add(act, expedition, [Stack("Odd idol"), Foe("Rats", 5)], retainer)

    def _batter(self, act, retainer):
        """With a condition to end, a spell to cast, and in some games an attribute to restore."""
        retainer = act.own(Retainer.objects.get(pk=retainer.pk))
        act.change(retainer, spells=[[1, "Sleep", False]])
        conditions.add(act, retainer, "muddy")
        wounds.wound(act, retainer, 1)

    def _leave_undecided(self, act, place, like):
        """Not every game's roll can come to that, but any can by a house rule."""
        waiting = candidates.new_candidate(act, place, "Corin", "retainer", {}, Terms())
        post = Position(like.employer, like.leader, Terms())
        act.change(waiting, stance="undecided", last_offer=as_stored(waiting, post, {}, None))

    def url(self, route, about=None):
        """The address of a route. `about` is the row for its last id."""
        names = list(ROUTES[route])
        if route in inputs.ABOUT:
            names[-1] = inputs.ABOUT[route]
        rows = [self.rows.get(name) for name in names]
        if about:
            rows[-1] = about
        if None in rows:
            raise LookupError(f"The stage lacks one of {names}, for the route {route}.")
        path = reverse(route, args=[row.pk for row in rows])
        query = inputs.query(self, route)
        return f"{path}?{urlencode(query)}" if query else path

    def open_form(self, route):
        """The cost of opening it. The roster sends its ticks by POST."""
        if ticks := inputs.ticks(self, route):
            return self.gm.post(self.url(route), open=1, **ticks)
        return self.gm.get(self.url(route))

    def filled_in(self, route, **typed):
        """The form as it opens, with what is typed into it, and previewed if it has a preview."""
        typed = {"overrule": 1} | inputs.ticks(self, route) | inputs.typed(self, route) | typed
        if self.is_button(route):
            return typed
        self.open_form(route)
        form = parse(self.gm.text).find(".//*[@id='page-form']")
        values = Form(None, form).values | typed
        del values["key"]
        if form.xpath(".//*[contains(concat(' ', @class, ' '), ' preview ')]"):
            self.gm.post(self.url(route), preview=1, **values)
            values["seen"] = self.gm.seen
        return values

    def is_button(self, route):
        """Whether the route answers POST alone."""
        if route not in self._buttons:
            self.gm.send("OPTIONS", self.url(route), expected=405)
            self._buttons[route] = "GET" not in self.gm.reply.headers["Allow"]
        return self._buttons[route]

    def send(self, route, **typed):
        return self.gm.post(self.url(route), **self.filled_in(route, **typed))

    @property
    def last_act(self):
        return Act.of(self.campaign).in_effect().defer("footprint").first()

    def undo(self, headers=None):
        return self.gm.post(self.url("undo", self.last_act), headers)

    def headers_from(self, route):
        """What the GM's browser sends from this page, so that the reply is its updated screen."""
        url = self.url(route)
        headers = {"HX-Request": "true", "HX-Current-URL": url, "HX-Target": "dialog"}
        if route == "roster" and self._roster_takes_changes:
            revision = Campaign.objects.values_list("revision", flat=True).get(pk=self.campaign.pk)
            headers["X-Shown-Revision"] = str(revision)
        return headers

    @cached_property
    def _roster_takes_changes(self):
        self.gm.get(self.url("roster"))
        return bool(parse(self.gm.text).xpath("//*[@data-takes-changes]"))
