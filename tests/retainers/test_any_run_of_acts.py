"""Whatever a GM does through the pages, in whatever order, the books hold."""

from collections import Counter
from random import Random

import pytest
from django.db import transaction
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from campaigns.acts import lock
from campaigns.models import Act, Clock, Mark, Place, Roll
from retainers.models import Employer, Engagement, Entry, Expedition, Retainer, Ruling
from retainers.models.ledger import WAYS
from rules.games import system_names
from tests.game import Game, state
from tests.routes import ACT_ROUTES, ROUTES
from tests.travel import assert_it_travels_whole

MODELS = {
    "retainer_id": Retainer,
    "engagement_id": Engagement,
    "employer_id": Employer,
    "place_id": Place,
    "ruling_id": Ruling,
    "roll_id": Roll,
    "mark_id": Mark,
    "clock_id": Clock,
    "expedition_id": Expedition,
}
AMOUNTS = [7, 100, 3_300, 250_100]


class AnyCampaign(RuleBasedStateMachine):
    system: str
    carried_out: Counter
    atomic, history = None, ()

    @initialize()
    def start(self):
        self.atomic = transaction.atomic()
        self.atomic.__enter__()
        lock.dice.seed(1)
        self.game = game = Game(self.system)
        game.send("settings", switch_wages=True)
        self.show = show = game.campaign.system.coinage.show
        aldric = game.employer()
        game.employer("Mirel")
        game.retainer("Wenna", aldric, wage="2", upkeep=show(3))
        game.retainer("Pell", aldric, wage=show(50), per="month")
        game.retainer("Guards", game.party, kind="mercenary", heads=6, wage=show(11), per="week")
        game.candidate()
        self.history = [(None, state(game.campaign))]

    def teardown(self):
        if self.atomic:
            try:
                assert_it_travels_whole(self.game)
                self.undo_everything()
                assert_it_travels_whole(self.game)
            finally:
                transaction.set_rollback(True)
                self.atomic.__exit__(None, None, None)

    @rule(seed=st.integers(0, 2**32))
    def do_anything(self, seed):
        rng = Random(seed)
        for route in rng.sample(ACT_ROUTES, 6):
            rows = [list(MODELS[name].of(self.game.campaign)) for name in ROUTES[route][1:]]
            if all(rows):
                self.attempt(route, [rng.choice(each) for each in rows], rng)

    @rule(days=st.integers(1, 40), paying=st.sampled_from(["", "due", "all"]))
    def pass_time(self, days, paying):
        self.recording("advance", lambda: self.game.post("advance", days=days, paying=paying))

    @rule(cuts=st.lists(st.integers(1, 20), min_size=2, max_size=4))
    def any_way_of_cutting_up_time_gives_the_same_wages(self, cuts):
        def after(steps):
            with transaction.atomic():
                for days in steps:
                    assert self.game.post("advance", days=days).status == 303
                books = list(
                    Engagement.of(self.game.campaign).values_list("wages_posted", "upkeep_posted")
                )
                transaction.set_rollback(True)
            return books

        assert after(cuts) == after([sum(cuts)])

    @rule(back=st.integers(0, 5))
    def undo_one_of_the_last_few(self, back):
        if back + 1 < len(self.history):
            act, _ = self.history[-1 - back]
            page = self.game.post("undo", act)
            assert page.status == 303 or (back and page.status == 422), page
            if page.status == 303:
                del self.history[-1 - back]
                if not back and self.history[-1][1]:
                    assert state(self.game.campaign) == self.history[-1][1]
                # The acts after it stand, but no longer lead back to the states that they left.
                if back:
                    self.history[-back:] = [(each, None) for each, _ in self.history[-back:]]

    def undo_everything(self):
        while len(self.history) > 1:
            self.game.undo(self.history.pop()[0])
            assert self.history[-1][1] in (None, state(self.game.campaign))
        assert self.game.faults == []

    def attempt(self, route, rows, rng):
        system = self.game.now(self.game.campaign).system
        query = {
            "check": rng.choice([*system.scores.checks, ""]),
            "order": rng.choice([*(system.companies.orders if system.companies else ()), ""]),
            "about": rng.choice([each.id.hex for each in Retainer.of(self.game.campaign)]),
            "move": rng.choice([*system.moves, ""]),
            "source": rng.choice([*system.recruiting.sources, ""]),
        }
        page = self.game.open(self.game.url(route, *rows, **query))
        if page.status == 405:
            self.recording(route, lambda: self.game.post(route, *rows))
        elif page.status == 200:
            form = page.form.fill(overrule=True, **dict(self.typing(page, rng)))
            form.preview()
            self.recording(route, form.post)
        else:
            assert page.status == 422, page

    def typing(self, page, rng):
        """Something plausible for a few of a form's fields, and for those that it needs."""
        today = self.game.today
        for control in page.soup.select("#page-form [name]:not([type=hidden], button)"):
            name, now_and_then = control["name"], rng.random() < 0.3
            if name in {"amount", "hoard", "coins"} or (
                now_and_then and name.startswith(("wage", "upkeep", "bonus"))
            ):
                yield name, self.show(rng.choice(AMOUNTS))
            elif name in {"name", "memo", "reason"}:
                yield name, f"Name {rng.random()}"
            elif name in {"heads", "by", "hp", "days", "week", "pay_month"}:
                yield name, rng.randint(name != "hp", 4)
            elif name == "xp":
                yield name, rng.choice([5, 2_500])
            elif now_and_then and name.startswith(("day", "began", "ended", "died")):
                yield name, rng.randint(max(today - 9, 0), today)
            elif control.name == "select" and (now_and_then or name in {"choice", "how", "payee"}):
                yield name, rng.choice(control.select("option"))["value"]
            elif control.get("type") == "checkbox" and not control.get("value"):
                yield name, rng.random() < 0.5

    def recording(self, route, send):
        last = Act.of(self.game.campaign).first()
        page = send()
        assert page.status in {303, 422}, page
        act = Act.of(self.game.campaign).first()
        if act != last:
            assert page.status == 303
            self.carried_out[route] += 1
            self.history.append((act, state(self.game.campaign)))
        elif self.history[-1][1]:
            assert state(self.game.campaign) == self.history[-1][1]

    @invariant()
    def the_audit_passes(self):
        assert self.game.faults == []

    @invariant()
    def money_is_conserved(self):
        """What the purses hold is what came in from outside, less what went out."""
        flow = 0
        for entry in Entry.of(self.game.campaign).filter(act__undone=False):
            way = WAYS[entry.kind]
            if way.purse:
                flow += entry.amount * (
                    (way.target in {"employer", "payee"}) - (way.source == "employer")
                )
        assert sum(each.purse for each in Employer.of(self.game.campaign)) == flow

    @invariant()
    def each_retainer_agrees_with_their_engagement(self):
        running = (
            Engagement.of(self.game.campaign)
            .filter(ended=None)
            .select_related("retainer", "employer")
        )
        serving = Retainer.of(self.game.campaign).filter(status__in=Retainer.IN_SERVICE)
        assert {each.id for each in running} == {each.engagement_id for each in serving}
        for each in running:
            rates = each.stretches[-1]
            assert (rates.heads, rates.employer_away) == (each.retainer.heads, each.employer.away)
            assert (rates.wage, rates.percent) == (each.wage, each.pay_percent)
            assert 0 <= each.due <= max(each.owed, 0)
            assert each.retainer.revealed

    @invariant()
    def the_roster_can_be_drawn(self):
        assert self.game.client.get(self.game.url("roster")).status_code == 200


@pytest.mark.parametrize("system", system_names())
def test_any_run_of_acts_keeps_the_books(db, system):
    machine = type("Machine", (AnyCampaign,), {"system": system, "carried_out": Counter()})
    run_state_machine_as_test(machine, settings=settings(max_examples=8, stateful_step_count=22))
    assert len(machine.carried_out) >= 25, set(ACT_ROUTES) - set(machine.carried_out)
