"""A campaign made ready for every route, with a row for each kind of id."""

from itertools import cycle
from uuid import uuid4

from django.urls import reverse

from bench import stock
from bench.servers import Client
from campaigns.acts import acting
from campaigns.models import Act, Campaign, Clock, Mark, Roll, User
from campaigns.tokens import keys
from campaigns.web.links import link
from expeditions.actions.setting_out import set_out
from retainers.actions import arrivals, clock, reputation
from retainers.actions.engagements import Post
from retainers.models import Employer, Engagement, Expedition, Retainer, Ruling
from rules.terms import Terms
from tests.routes import ROUTES


class Stage:
    def __init__(self, campaign: Campaign, gm: User, player: User, port: int) -> None:
        self.campaign = campaign = Campaign.objects.get(pk=campaign.pk)
        self.gm, self.player = (Client(port, stock.cookie(user)) for user in (gm, player))
        token = keys.issue(campaign.members.get(user=gm), uuid4().hex, "bench", read_only=False)
        self.bot = Client(port, "", Authorization=f"Bearer {token}")
        self._furnish(gm)
        retainers = Retainer.of(campaign)
        self.served = Engagement.of(campaign).running().with_people()
        rows = {
            "campaign_id": campaign,
            "retainer_id": self.served[0].retainer,
            "engagement_id": self.served[0],
            "employer_id": self.served[0].employer,
            "place_id": campaign.place,
            "clock_id": Clock.of(campaign).first(),
            "mark_id": Mark.of(campaign).filter(mended=False).first(),
            "ruling_id": Ruling.of(campaign).filter(open=True).last(),
            "roll_id": Roll.of(campaign).filter(revealed=False).last(),
            "expedition_id": Expedition.of(campaign).exclude(ended=None).first(),
            "act_id": Act.of(campaign).filter(public=True).first(),
            "candidate": retainers.filter(status="candidate", revealed=False).last(),
            "revealed": retainers.filter(status="candidate", revealed=True).last(),
            "group": retainers.filter(heads__gt=1, status="serving").first(),
            "dead": retainers.filter(status="dead").first(),
            "out": Expedition.of(campaign).filter(ended=None).first(),
        }
        self.ids = {name: row.id for name, row in rows.items() if row}
        self._moves = cycle(("stay_behind", "rejoin"))

    def _furnish(self, gm: User) -> None:
        with acting(self.campaign.id, gm) as act:
            served = Engagement.of(act.campaign).running().with_people()[0]
            post = Post(party := Employer.of(act.campaign).party(), party, Terms(wage=100))
            arrivals.enlist(act, "The Levy", post, "mercenary", heads=9)
            set_out(act, "Out now", [served.employer, served])
            for cause in list(act.system.hiring.causes)[:1] if act.system.hiring else ():
                reputation.mark_place(act, act.campaign.place_id, cause, served.retainer)
        with acting(self.campaign.id, gm) as act:
            clock.advance(act, 1)

    def url(self, route: str, about: str = "") -> str | None:
        """`about` names the row for its last id. None if this game has no such row."""
        names = ROUTES[route]
        wanted = [*names[:-1], about or names[-1]] if names else []
        if not set(wanted) <= self.ids.keys():
            return None
        return reverse(route, args=[self.ids[name] for name in wanted])

    def change(self) -> None:
        """Something that everyone can see, so that no page is served as it was kept."""
        last: Engagement = self.served[-1]
        self.gm.post(link(next(self._moves), self.campaign, last.retainer_id))

    def undo(self) -> float:
        last = (
            Act.of(self.campaign).filter(undone=False, undoable=True).values_list("id", flat=True)
        )
        return self.gm.post(link("undo", self.campaign, last[0]), on=link("roster", self.campaign))
