"""A GM who enters the facts of service late and out of order, and tells the naive model too."""

from retainers.models import Engagement, Retainer
from rules.capabilities.pay import scales_of
from tests.machine.machine import Machine
from tests.machine.naive import LEAVES, Books, Person, Span, Spell, end_span

AMOUNTS = [0, 7, 100, 333, 1_000]
PERIODS = ["day", "day", "week", "month", "adventure"]
SEASON = 90


class Service(Machine):
    """`entered` pairs each change to the model with its act, so that an undo can take it out."""

    def start(self):
        game, self.entered, self.named = self.game, [], 0
        self.employers = [game.employer(cha=3), game.employer("Mirel", level=3), game.party]
        game.send("settings", tracks_purses=self.chance(0.4))
        game.advance(20)
        calendar = game.campaign.calendar
        self.lengths = {"day": 1, "week": calendar.week, "month": calendar.pay_month}
        self.books = self.replayed()

    def replayed(self):
        books, in_effect = Books({0: self.lengths}, today=20), {act for act, _ in self.history}
        for act, change in self.entered:
            if act in in_effect:
                change(books)
        return books

    def enter(self, route, form, change, **typed):
        if self.submit(route, form, **typed):
            self.told(change)

    def told(self, change):
        self.entered.append((self.history[-1][0], change))
        self.compare()

    def enter_about(self, retainer, route, form, change, **typed):
        self.enter(route, form, lambda books: change(books.people[retainer]), **typed)

    def undo_one_of_the_last_few(self):
        super().undo_one_of_the_last_few()
        self.compare()

    def compare(self):
        self.books = books = self.replayed()
        assert self.game.today == books.today
        posted = {retainer: [] for retainer in books.people}
        for each in Engagement.of(self.game.campaign).select_related("retainer", "employer"):
            sums = each.wages_posted, each.upkeep_posted
            posted[each.retainer].append((each.employer, each.began, each.ended, sums))
        for retainer, person in books.people.items():
            spells = [
                (spell.employer, spell.began, spell.ended, books.earnings(person, spell))
                for spell in person.spells
            ]
            stored = self.game.now(retainer)
            assert posted[retainer] == spells, f"{person}\n{stored.facts}"
            assert stored.heads == person.heads_on(books.today)

    def someone(self, wanted=lambda person: person.serves):
        """A retainer and their model. If there is no such person, one is hired for next time."""
        if found := [each for each in self.books.people.items() if wanted(each[1])]:
            return self.rng.choice(found)
        self.hire()
        return None, None

    def day_since(self, first):
        """Often the first or the last that it can be, since facts that share a day are hardest."""
        today = self.books.today
        return self.rng.choice([first, today, *[self.rng.randint(min(first, today), today)] * 4])

    def end_after(self, first):
        return self.day_since(first + 1) if self.chance(0.6) else None

    def new_name(self):
        self.named += 1
        return f"Name {self.named}"

    def any_terms(self):
        wage = self.rng.choice(AMOUNTS), self.rng.choice(PERIODS)
        return {"wage": wage, "upkeep": self.rng.choice([0, 3, 50])}

    def as_typed(self, terms):
        typed = {}
        if "wage" in terms:
            typed |= {"wage": self.show(terms["wage"][0]), "per": terms["wage"][1]}
        if "upkeep" in terms:
            typed["upkeep"] = self.show(terms["upkeep"])
        if "rate" in terms:
            typed["pay_percent"] = terms["rate"]
        return typed

    def any_rate(self):
        return self.rng.choice([*scales_of(self.game.now(self.game.campaign).system.pay)])

    def retyped(self, form):
        """The terms that a form is sent with, and those of them that it did not open with."""
        values, parse = form.values, self.game.campaign.system.coinage.parse
        opened = {"wage": (parse(values["wage"]), values["per"]), "upkeep": parse(values["upkeep"])}
        other = self.any_terms()
        if "pay_percent" in values:
            opened["rate"], other["rate"] = int(values["pay_percent"]), self.any_rate()
        changed = {t: v for t, v in other.items() if v != opened[t] and self.chance(0.4)}
        return opened | changed, changed

    def add_person(self, route, form, make, **typed):
        name = self.new_name()
        if self.submit(route, form, name=name, **typed):
            retainer = Retainer.of(self.game.campaign).get(name=name)
            self.told(lambda books: books.people.update({retainer: make(books)}))

    def hire(self):
        form, terms, day = self.game.form("enlist"), self.any_terms(), self.day_since(0)
        employer, heads = self.rng.choice(self.employers), self.rng.choice([1, 1, 6])
        prepaid = "reward" in form.values and self.chance(0.5)

        def make(books):
            person = Person(heads, [Spell(employer, day)])
            person.enter(day, terms)
            person.spans = [Span("prepaid", day, day + SEASON)] if prepaid else []
            return person

        typed = {"kind": "mercenary" if heads > 1 else "retainer", "heads": heads, "day": day}
        typed |= {"reward": "season"} if prepaid else {}
        if "class" in form.values:
            typed |= {
                "class": self.rng.choice(["fighter", "cleric"]),
                "level": self.rng.randint(1, 2),
            }
        self.add_person("enlist", form, make, employer=employer, **typed, **self.as_typed(terms))

    def change_terms(self):
        retainer, person = self.someone(lambda person: True)
        if retainer:
            form, day = self.game.form("terms", retainer), self.day_since(person.spells[0].began)
            terms, changed = self.retyped(form)
            changed = changed or person.differing_on(day, terms)
            typed = self.as_typed(terms) | {"day": day}
            self.enter_about(retainer, "terms", form, lambda p: p.enter(day, changed), **typed)

    def take_leave(self):
        retainer, person = self.someone(lambda person: True)
        if not retainer:
            return
        duty, day = self.rng.choice([*LEAVES, "serving"]), self.day_since(person.spells[0].began)
        until = None if duty == "serving" else self.end_after(day)

        def change(person):
            if until is None:
                end_span(person.spans, LEAVES, day)
            if duty != "serving":
                person.spans.append(Span(duty, day, until))

        form = self.game.form("leave", retainer)
        self.enter_about(retainer, "leave", form, change, duty=duty, day=day, until=until or "")

    def go_away(self):
        employer, day = self.rng.choice(self.employers[:2]), self.day_since(0)
        form, until = self.game.form("away", employer), self.end_after(day)
        leaving = "until" in form.values

        def change(books):
            if leaving:
                books.absences_of(employer).append(Span("away", day, until))
            else:
                end_span(books.absences_of(employer), ["away"], day)

        self.enter("away", form, change, day=day, until=until or "")

    def transfer(self):
        retainer, person = self.someone()
        if retainer:
            form, day = (
                self.game.form("transfer", retainer),
                self.day_since(person.spells[-1].began),
            )
            (_, changed), to = self.retyped(form), self.rng.choice(self.employers)
            typed = self.as_typed(changed) | {"employer": to, "day": day}
            self.enter_about(
                retainer, "transfer", form, lambda p: p.transfer(to, day, changed), **typed
            )

    def depart(self):
        retainer, person = self.someone()
        if retainer:
            route, day = (
                self.rng.choice(["dismiss", "mark_dead"]),
                self.day_since(person.spells[-1].began),
            )
            form = self.game.form(route, retainer)
            self.enter_about(retainer, route, form, lambda p: p.move_last_day(-1, day), day=day)

    def rehire(self):
        if all(person.serves for person in self.books.people.values()):
            return self.depart()
        retainer, person = self.someone(lambda person: not person.serves)
        form, last = self.game.form("rehire", retainer), person.spells[-1]
        (terms, changed), day = self.retyped(form), self.day_since(last.ended)
        to = self.rng.choice([last.employer, *self.employers])
        typed = self.as_typed(changed) | {"employer": to, "day": day}
        self.enter_about(
            retainer, "rehire", form, lambda p: p.rehire(to, day, terms, changed), **typed
        )

    def a_group(self):
        return self.someone(lambda person: person.serves and person.heads_on(self.books.today) > 1)

    def count_heads(self):
        retainer, person = self.a_group()
        if not retainer:
            return
        by, day = self.rng.choice([-3, -2, -1, 2]), self.day_since(person.spells[0].began)
        wiped_out = -by == person.heads_on(day) == person.heads_on(self.books.today)

        def change(person):
            if wiped_out:
                person.move_last_day(-1, day)
            else:
                person.head_changes.append((day, by))

        route = "reinforce" if by > 0 else "casualties"
        form = self.game.form(route, retainer)
        self.enter_about(retainer, route, form, change, heads=abs(by), day=day)

    def step_out(self):
        retainer, person = self.a_group()
        if not retainer:
            return
        today, terms = self.books.today, self.any_terms()
        if self.chance(0.6):
            terms["wage"] = person.term_on("wage", today)

        def make(books):
            books.people[retainer].head_changes.append((today, -1))
            return books.people[retainer].one_who_steps_out(today, terms)

        form = self.game.form("step_out", retainer)
        self.add_person("step_out", form, make, **self.as_typed(terms))
