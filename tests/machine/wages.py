"""The whole run that is held against the naive model: service, time, expeditions, rules and pay."""

from retainers.models import Engagement, Expedition
from tests.game import cells
from tests.machine.corrections import Corrections
from tests.machine.naive import Span, Trip


class Wages(Corrections):
    moves = {
        **dict.fromkeys(("change_terms", "take_leave", "correct_dates", "advance"), 4),
        **dict.fromkeys(("transfer", "rehire", "amend", "undo_one_of_the_last_few"), 3),
        **dict.fromkeys(("count_heads", "correct_step", "correct_span", "settle", "go_away"), 2),
        **dict.fromkeys(("change_calendar", "change_rules", "pay", "split"), 1),
        **dict.fromkeys(("hire", "depart", "step_out", "correct_heads"), 1),
    }

    def any_hazard(self, form):
        return self.any_rate() if "hazard" in form.values else 100

    def advance(self):
        form, days = self.game.form("advance"), self.rng.choice([1, 3, 8, 35])
        hazard, paying = self.any_hazard(form), self.rng.choice(["", "", "due", "all"])
        typed = {"days": days, "hazard": hazard, "paying": paying}
        self.enter("advance", form, lambda books: books.advance(days, hazard), **typed)

    def settle(self):
        form = self.game.form("settle_afterwards")
        began, days = self.day_since(max(self.books.today - 15, 0)), self.rng.randint(0, 9)
        went = [each for each in self.listed(form) if self.chance(0.7)]
        deaths = {
            each: self.rng.randint(began, began + days)
            for each in went
            if self.books.people[each].serves and self.chance(0.15)
        }
        trip = Trip(Span("hazard", began, began + days, self.any_hazard(form)), went, {})
        if self.report("settle_afterwards", form, trip, deaths):
            self.note(self.game.newest(Expedition), trip, deaths)

    def amend(self):
        if not self.books.trips:
            return self.settle()
        expedition, old = self.rng.choice([*self.books.trips.items()])
        form, hazard = self.game.form("settle", expedition), Span(**vars(old.hazard))
        if self.chance(0.5):
            hazard.first = max(hazard.first + self.rng.randint(-3, 3), 0)
            hazard.last = hazard.first + self.rng.randint(0, 9)
        if self.chance(0.6):
            hazard.percent = self.any_hazard(form)
        went = [each for each in self.listed(form) if (each in old.went) != self.chance(0.2)]
        deaths = {
            each: self.rng.choice([None, self.rng.randint(hazard.first, hazard.last)])
            for each, (number, day) in old.deaths.items()
            if each in went and self.is_still_dead(each, number, day) and self.chance(0.5)
        }
        kept = {each: death for each, death in old.deaths.items() if each in went}
        trip = Trip(hazard, went, kept)
        if self.report("settle", form, trip, deaths):
            self.note(expedition, trip, deaths)

    def is_still_dead(self, retainer, number, day):
        ends = [spell.ended for spell in self.books.people[retainer].spells[number:]]
        return ends == [day] and self.game.now(retainer).status == "dead"

    def listed(self, form):
        return [each for each in self.books.people if f"share_{each.id.hex}" in form.values]

    def report(self, route, form, trip, deaths):
        hazard = trip.hazard
        typed = {"began": hazard.first, "days": hazard.last - hazard.first, "pay": self.chance(0.5)}
        for each, day in deaths.items():
            typed |= cells("died", "" if day is None else day, each)
        typed |= {"coins": self.rng.choice(["", "90", "2500"]), "hazard": hazard.percent}
        return self.submit(route, form, went=[*self.employers[:2], *trip.went], **typed)

    def note(self, expedition, trip, deaths):
        """`deaths` are those typed this time, and a day that was emptied brings them back."""
        last = {each: len(self.books.people[each].spells) - 1 for each in deaths}
        known = trip.deaths | {each: (last[each], day) for each, day in deaths.items()}
        trip.deaths = {each: death for each, death in known.items() if death[1] is not None}

        def change(books):
            books.settle(expedition, trip)
            for each, day in deaths.items():
                books.people[each].move_last_day(-1, day)

        self.told(change)

    def change_calendar(self):
        today, week, month = self.books.today, self.rng.randint(5, 10), self.rng.randint(20, 31)

        def change(books):
            books.lengths[today] = {"day": 1, "week": week, "month": month}

        self.enter("calendar", self.game.form("calendar"), change, week=week, pay_month=month)

    def change_rules(self):
        """No sum may move: another figure for a hazard, or one class fewer."""
        system = self.game.campaign.system
        if system.pay and system.pay.for_hazards:
            form = self.game.form("edit_rules", section="hazard_pay")
            typed = {f"percent_{self.rng.randint(1, 3)}": self.rng.choice([50, 125, 175, 250])}
        elif system.companies:
            return self.change_calendar()
        else:
            form, typed = self.game.form("edit_rules", section="classes"), {"label_1": ""}
        self.enter("edit_rules", form, lambda books: None, **typed)

    def pay(self):
        if spells := list(Engagement.of(self.game.campaign)):
            form = self.game.form("pay", self.rng.choice(spells))
            self.enter("pay", form, lambda books: None, amount=self.rng.choice(["1", "40"]))

    def split(self):
        hoard = self.show(self.rng.randint(1, 100_000))
        self.enter("shares", self.game.form("shares"), lambda books: None, hoard=hoard)
