"""The same GM, putting right what was entered: dates, and the terms that a sheet lists."""

import re

from retainers.models import Engagement
from tests.machine.naive import LEAVES, Span
from tests.machine.service import Service

LISTED_AS = {
    "wage": "Wage of|No wage",
    "upkeep": "Upkeep of|No upkeep",
    "rate": r"(?!Hazard).*\(×",
    "paid leave": "Paid leave",
    "unpaid leave": "Unpaid leave",
    "prepaid": "Wage prepaid",
    "away": "Away",
}


class Corrections(Service):
    def correct_dates(self):
        retainer, person = self.someone(lambda person: True)
        if not retainer:
            return
        number = self.rng.randrange(len(person.spells))
        spell, typed = person.spells[number], {}
        if spell.ended is None or self.chance(0.6):
            typed["began"] = self.day_since(person.spells[number - 1].began if number else 0)
        if spell.ended is not None and (not typed or self.chance(0.3)):
            typed["ended"] = self.day_since(typed.get("began", spell.began))

        def change(person):
            if "ended" in typed:
                person.move_last_day(number, typed["ended"])
            if "began" in typed:
                person.move_first_day(number, typed["began"])

        row = Engagement.of(self.game.campaign).filter(retainer=retainer)[number]
        self.enter_about(
            retainer, "spell_dates", self.game.form("spell_dates", row), change, **typed
        )

    def correcting(self, page, label):
        """The form behind a line of a sheet, which must list all that was entered."""
        for link in page.soup.select("a[aria-label^='Correct: ']"):
            if re.match(f"Correct: {label}", link["aria-label"]):
                return self.game.open(link["href"]).form
        raise AssertionError(f"Nothing like {label} in {page.soup.select('#dated-terms p')}")

    def correct_step(self):
        retainer, person = self.someone(lambda person: True)
        if not retainer:
            return
        term = self.rng.choice([term for term, steps in person.steps.items() if steps])
        was = self.rng.choice(sorted(person.steps[term]))
        label = rf"({LISTED_AS[term]}).*, from day {was}\b"
        form = self.correcting(self.game.page("retainer", retainer), label)
        value = (self.any_terms() | {"rate": self.any_rate()})[term]
        movable = "day" in form.values
        day = self.day_since(person.spells[0].began) if movable and self.chance(0.5) else was
        strike = movable and self.chance(0.3)

        def change(person):
            del person.steps[term][was]
            person.enter(day, {} if strike else {term: value})

        shown, *per = self.as_typed({term: value}).values()
        typed = {"value": shown, "day": day, "strike": strike} | ({"per": per[0]} if per else {})
        self.enter_about(retainer, "correct_term", form, change, **typed)

    def correct_span(self):
        holders = {retainer: person.spans for retainer, person in self.books.people.items()}
        holders |= self.books.absences
        spans = [(holder, span) for holder, spans in holders.items() for span in spans]
        if not spans:
            return self.take_leave()
        holder, was = self.rng.choice(spans)
        away, kind, percent = was.kind == "away", was.kind, was.percent
        what = LISTED_AS.get(kind) or rf"Hazard pay.*\(×{percent / 100:g}\)"
        until = "" if was.last is None else f" until day {was.last}"
        page = self.game.page("absences" if away else "retainer", holder)
        form = self.correcting(page, f"{what}.*, from day {was.first}{until}$")
        first = self.day_since(max(was.first - 5, 0))
        last, strike = self.end_after(first), self.chance(0.3)
        if kind in LEAVES:
            kind = self.rng.choice(LEAVES)
        elif kind == "hazard":
            percent = self.any_rate()

        def change(books):
            spans = books.absences_of(holder) if away else books.people[holder].spans
            spans.remove(was)
            spans += [] if strike else [Span(kind, first, last, percent)]

        typed = {"day": first, "until": last or "", "term": kind, "value": percent}
        self.enter(
            "correct_absence" if away else "correct_term", form, change, strike=strike, **typed
        )

    def correct_heads(self):
        retainer, person = self.someone(lambda person: person.head_changes or person.heads > 1)
        if not (retainer and person.head_changes):
            return self.count_heads()
        was, by = self.rng.choice(person.head_changes)
        label = f"{'Gained' if by > 0 else 'Lost'} {abs(by)}, on day {was}$"
        form = self.correcting(self.game.page("retainer", retainer), label)
        day, heads = self.day_since(person.spells[0].began), self.rng.randint(1, 3)

        def change(person):
            person.head_changes.remove((was, by))
            person.head_changes.append((day, heads if by > 0 else -heads))

        self.enter_about(retainer, "correct_term", form, change, day=day, heads=heads)
