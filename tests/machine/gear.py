"""A GM who moves things about, and keeps a tally on paper of who should have how many."""

from collections import Counter

from retainers.models import Employer, Item, Retainer, Ruling
from tests.machine.invariants import the_audit_passes
from tests.machine.machine import Machine

THINGS = ("Quoit", "Gourd", "Tabor")
"""No game sells these, so a purchase is just what was typed."""


class Gear(Machine):
    moves = {
        "buy": 6,
        "hand_over": 8,
        "spend": 4,
        "recount": 2,
        "depart": 2,
        "recover": 4,
        "change_a_group": 3,
        "step_up": 1,
        "undo_one_of_the_last_few": 6,
    }

    def start(self):
        game, self.lines = self.game, {}
        aldric, mirel = game.employer(), game.employer("Mirel")
        self.opening = Counter()
        for name, employer in (("Wenna", aldric), ("Pell", mirel), ("Tam", game.party)):
            hired = game.retainer(name, employer, kind="hireling", gear="4 x Quoit")
            self.opening[hired.id, "Quoit"] = 4
        guards = game.retainer("Guards", game.party, kind="mercenary", heads=8, gear="Gourd")
        self.opening[guards.id, "Gourd"] = 8

    def tally(self):
        """The opening line, and those of the acts that stand."""
        tally = Counter(self.opening)
        for act, _ in self.history[1:]:
            for key, by in self.lines[act.id].items():
                tally[key] += by
        return {key: count for key, count in tally.items() if count}

    def check(self):
        if (act := self.history[-1][0]) and act.id not in self.lines:
            self.lines[act.id] = self.pending()
        found = Counter()
        for item in Item.of(self.game.campaign):
            found[item.holder.id, item.name] += item.count
        assert dict(+found) == self.tally()
        the_audit_passes(self.game)

    def note(self, *changes):
        """What the next act should do, if it is accepted: a holder, a name and a difference."""

        def line():
            sums = Counter()
            for holder, name, by in changes:
                sums[(holder() if callable(holder) else holder).id, name] += by
            return sums

        self.pending = line

    def holders(self):
        campaign = self.game.campaign
        return [
            *Retainer.of(campaign).in_service(),
            *Employer.of(campaign).in_play(),
            self.game.town,
        ]

    def held(self, **whose):
        return list(Item.of(self.game.campaign).held().filter(**whose))

    def buy(self):
        holder, name, count = (
            self.rng.choice(self.holders()),
            self.rng.choice(THINGS),
            self.rng.randint(1, 5),
        )
        self.note((holder, name, count * getattr(holder, "heads", 1)))
        terms = self.rng.choice(["lent", "given"])
        assert self.submit(
            "equip", self.game.form("equip", holder), item=name, count=count, terms=terms
        )

    def hand_over(self):
        if not (everything := self.held()):
            return
        giver = self.rng.choice(everything).holder
        to = self.rng.choice([each for each in self.holders() if each != giver])
        theirs = [each for each in everything if each.holder == giver]
        chosen = self.rng.sample(theirs, self.rng.randint(1, len(theirs)))
        counts = {e: self.rng.choice([e.count, self.rng.randint(1, e.count + 1)]) for e in chosen}
        self.note(
            *(
                (who, e.name, sign * n)
                for e, n in counts.items()
                for who, sign in ((giver, -1), (to, 1))
            )
        )
        typed = {f"count_{each.id.hex}": count for each, count in counts.items()}
        form, terms = self.game.form("hand_over", giver), self.rng.choice(["lent", "given"])
        accepted = self.submit("hand_over", form, to=to, terms=terms, **typed)
        assert accepted == all(count <= each.count for each, count in counts.items())

    def spend(self):
        for item in self.rng.sample(self.held(), 1) if self.held() else ():
            route = self.rng.choice(["use_up", "drop_item", "sell_item"])
            count = {"use_up": 1, "drop_item": item.count}.get(route) or self.rng.randint(
                1, item.count
            )
            self.note((item.holder, item.name, -count))
            if route == "sell_item":
                assert self.submit(route, self.game.form(route, item), count=count, amount="3")
            else:
                assert self.press(route, item)

    def recount(self):
        for item in self.rng.sample(self.held(), 1) if self.held() else ():
            count = self.rng.randint(0, 9)
            self.note((item.holder, item.name, count - item.count))
            assert self.submit("edit_item", self.game.form("edit_item", item), count=count)

    def depart(self):
        """Nothing moves until the GM has ruled."""
        if serving := list(Retainer.of(self.game.campaign).in_service().filter(heads=1)):
            route = self.rng.choice(["dismiss", "mark_dead"])
            self.note()
            self.submit(route, self.game.form(route, self.rng.choice(serving)))

    def recover(self):
        asked = Ruling.of(self.game.campaign).open().filter(topic="belongings")
        for ruling in asked[:1]:
            typed, changes = {}, []
            for item in self.held(retainer=ruling.retainer):
                to = self.rng.choice([*self.holders(), "lost", "stays"])
                count = self.rng.randint(1, item.count)
                typed |= {f"to_{item.id.hex}": to, f"count_{item.id.hex}": count}
                changes += [] if to == "stays" else [(ruling.retainer, item.name, -item.count)]
                changes += [] if to in ("lost", "stays") else [(to, item.name, count)]
            self.note(*changes)
            assert self.submit("recover", self.game.form("recover", ruling), **typed)

    def change_a_group(self):
        """One steps out with their part, or one falls and their part is lost."""
        for group in Retainer.of(self.game.campaign).in_service().filter(heads__gt=2):
            asked = Ruling.of(self.game.campaign).open().filter(topic="belongings of the fallen")
            if asked.exists():
                heads = group.heads + 1
                parts = [(e.name, e.count // heads) for e in self.held(retainer=group)]
                self.note(*((group, name, -part) for name, part in parts))
                assert self.press("answer", asked.get(), choice=1)
            elif self.chance(0.5):
                self.note()
                self.submit("casualties", self.game.form("casualties", group), heads=1)
            else:
                parts = [(e.name, e.count // group.heads) for e in self.held(retainer=group)]
                self.pass_on(group, lambda: self.game.newest(Retainer), parts)
                self.submit(
                    "step_out", self.game.form("step_out", group), name="One", kind="hireling"
                )

    def step_up(self):
        for retainer in Retainer.of(self.game.campaign).in_service().filter(name="Pell"):
            mirel = retainer.engagement.employer
            parts = [(each.name, each.count) for each in self.held(retainer=retainer)]
            self.pass_on(retainer, lambda: self.game.newest(Employer), parts)
            typed = {f"lot_{retainer.id.hex}": "step up", "leave_gear": False}
            self.submit("succession", self.game.form("succession", mirel), **typed)

    def pass_on(self, giver, taker, parts):
        self.note(
            *((who, name, sign * n) for name, n in parts for who, sign in ((giver, -1), (taker, 1)))
        )
