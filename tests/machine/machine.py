"""What every run shares: sending forms, undoing, and the checks around each act."""

from collections import Counter
from random import Random

from django.db import transaction

from campaigns.acts import lock
from campaigns.models import Act
from tests.game import Game, state
from tests.machine.invariants import INVARIANTS, limits_passed, outgrown_in_play
from tests.machine.previews import Outcome
from tests.travel import assert_it_travels_whole


class Machine:
    """A subclass has `start`, and in `moves` the weight of each method that can be a step.

    The seed decides the whole run. Each request is printed, for pytest to show on a failure.
    """

    moves: dict[str, int]

    def __init__(self, system, seed):
        self.rng, self.carried_out = Random(seed), Counter()
        self.system_key, self.seed, self.history = system, seed, []

    def run(self, steps):
        """Returns how often each route was carried out. Nothing is left in the database."""
        lock.dice.seed(self.seed)
        with transaction.atomic():
            self.game = Game(self.system_key)
            self.game.send("settings", switch_wages=True)
            self.show = self.game.campaign.system.coinage.show
            self.start()
            self.history = [(None, state(self.game.campaign))]
            for move in self.rng.choices([*self.moves], [*self.moves.values()], k=steps):
                getattr(self, move)()
            assert_it_travels_whole(self.game)
            self.undo_everything()
            transaction.set_rollback(True)
        return self.carried_out

    def check(self):
        for invariant in INVARIANTS:
            invariant(self.game)

    def chance(self, odds):
        return self.rng.random() < odds

    def submit(self, route, form, **typed):
        """Preview a form and send it. Returns whether it was accepted."""
        form.fill(**typed)

        def send(overrule):
            last = self.latest_act()
            outcome = Outcome(self.game, route, form.preview(overrule=overrule))
            assert self.latest_act() == last
            reply = form.post()
            if reply.status == 303:
                act = self.latest_act()
                outcome.check(reply, None if act == last else act)
            return reply

        print(f"Day {self.game.today}: {route} {form.action} {typed}")
        return self.recording(route, send)

    def press(self, route, *rows, **sent):
        print(f"Day {self.game.today}: {route} {rows} {sent}")
        return self.recording(route, lambda overrule: self.post(route, rows, overrule, **sent))

    def post(self, route, rows, overrule, **sent):
        return self.game.post(route, *rows, **sent, **{"overrule": "on"} if overrule else {})

    def recording(self, route, send):
        last = self.latest_act()
        accepted = self.within_limits(send)
        if (act := self.latest_act()) != last:
            assert accepted
            self.carried_out[route] += 1
            self.history.append((act, state(self.game.campaign)))
            self.check()
        elif self.history[-1][1]:
            assert state(self.game.campaign) == self.history[-1][1]
        return accepted

    def within_limits(self, send, restores=False):
        """Send it without an overrule and, if one is then offered, more often than not with it."""
        before, page = limits_passed(self.game), send(False)
        if page.status == 303 and not restores:
            assert not limits_passed(self.game) - before - outgrown_in_play(self.game)
        elif 'name="overrule"' in page.html and self.chance(0.7):
            page = send(True)
        assert page.status in {303, 422}, page
        print(f"  {'done' if page.status == 303 else 'refused'}")
        self.game.client.cookies.pop("messages", None)
        return page.status == 303

    def latest_act(self):
        return Act.of(self.game.campaign).first()

    def undo_one_of_the_last_few(self):
        back = self.rng.choice([0, 0, 1, 2, 3, 5])
        if back + 1 >= len(self.history):
            return
        act, earlier = self.history[-1 - back][0], self.history[-2 - back][1]
        print(f"Day {self.game.today}: undo {act.story[0]}")
        # Going back to a state that the campaign has been in passes no limit newly.
        restores = bool(earlier) and not back
        if not self.within_limits(lambda overrule: self.post("undo", [act], overrule), restores):
            assert not restores
            return
        del self.history[-1 - back]
        if restores:
            assert state(self.game.campaign) == earlier
        elif back:
            # The acts after it stand, but no longer lead back to the states that they left.
            self.history[-back:] = [(each, None) for each, _ in self.history[-back:]]
        self.carried_out["undo"] += 1
        self.check()

    def undo_everything(self):
        while len(self.history) > 1:
            page = self.post("undo", [self.history.pop()[0]], overrule=True)
            assert page.status == 303, page
            self.game.client.cookies.pop("messages")
            assert self.history[-1][1] in (None, state(self.game.campaign))
        self.check()
