"""A second model of wages. It adds up what was entered a day at a time, and knows no product code.

Day N costs from N to N+1, and a span stops short of its last day.
"""

from dataclasses import dataclass, field
from fractions import Fraction
from math import floor

LEAVES = ("paid leave", "unpaid leave")


@dataclass
class Span:
    kind: str
    first: int
    last: int | None = None
    percent: int = 100

    def covers(self, day):
        return self.first <= day and (self.last is None or day < self.last)


@dataclass
class Spell:
    employer: object
    began: int
    ended: int | None = None
    transferred: bool = False


def going_on(spans, kinds):
    return next((each for each in spans if each.kind in kinds and each.last is None), None)


def end_span(spans, kinds, day):
    if span := going_on(spans, kinds):
        span.last = day
        if day <= span.first:
            spans.remove(span)


@dataclass
class Person:
    """`steps` holds each term's values by their first day. A wage is an amount and a period."""

    heads: int
    spells: list[Spell]
    steps: dict = field(default_factory=lambda: {"wage": {}, "upkeep": {}, "rate": {}})
    spans: list[Span] = field(default_factory=list)
    head_changes: list[tuple[int, int]] = field(default_factory=list)

    @property
    def serves(self):
        return self.spells[-1].ended is None

    def heads_on(self, day):
        return self.heads + sum(by for when, by in self.head_changes if when <= day)

    def term_on(self, term, day):
        """Nobody serves without a wage and upkeep, so the first ones reach back to any day."""
        steps = self.steps[term]
        if begun := [first for first in steps if first <= day]:
            return steps[max(begun)]
        return 100 if term == "rate" else steps[min(steps)]

    def differing_on(self, day, terms):
        return {term: value for term, value in terms.items() if value != self.term_on(term, day)}

    def enter(self, day, terms):
        for term, value in terms.items():
            self.steps[term][day] = value

    def transfer(self, employer, day, changed):
        self.spells[-1].ended, self.spells[-1].transferred = day, True
        self.spells.append(Spell(employer, day))
        self.enter(day, changed)

    def rehire(self, employer, day, terms, changed):
        last = self.spells[-1]
        if (employer, day) == (last.employer, last.ended):
            last.ended = None
        else:
            end_span(self.spans, LEAVES, last.ended)
            self.spells.append(Spell(employer, day))
            self.enter(day, terms | {"rate": 100})
        self.enter(day, changed)

    def one_who_steps_out(self, day, terms):
        one = Person(1, [Spell(self.spells[-1].employer, day)])
        one.enter(day, terms)
        one.enter(day, one.differing_on(day, {"rate": self.term_on("rate", day)}))
        one.spans = [Span(s.kind, day, s.last, s.percent) for s in self.spans if s.covers(day)]
        return one

    def move_first_day(self, number, day):
        """A term that began with the spell moves too, but never overtakes the next of its kind."""
        was, self.spells[number].began = self.spells[number].began, day
        if number and self.spells[number - 1].transferred:
            self.spells[number - 1].ended = day
        if number and self.spells[number - 1].began == was:
            return
        for term, steps in self.steps.items():
            if term != "rate" and day < min(steps) < was:
                steps[day] = steps.pop(min(steps))
            if was in steps and not any(was < first <= day for first in steps):
                steps[day] = steps.pop(was)
        for span in self.spans:
            if (span.kind, span.first) == ("prepaid", was):
                span.first, span.last = day, span.last + day - was

    def move_last_day(self, number, day):
        if self.spells[number].transferred:
            self.move_first_day(number + 1, day)
        self.spells[number].ended = day


@dataclass
class Trip:
    """A settled expedition."""

    hazard: Span
    went: list
    deaths: dict


@dataclass
class Books:
    """`lengths` holds the days in each period of pay, by the day from which they held."""

    lengths: dict
    today: int = 0
    people: dict = field(default_factory=dict)
    absences: dict = field(default_factory=dict)
    trips: dict = field(default_factory=dict)

    def absences_of(self, employer):
        return self.absences.setdefault(employer, [])

    def advance(self, days, percent):
        for person in self.people.values():
            away = going_on(self.absences_of(person.spells[-1].employer), ["away"])
            if percent != 100 and person.serves and not (away or going_on(person.spans, LEAVES)):
                person.spans.append(Span("hazard", self.today, self.today + days, percent))
        self.today += days

    def settle(self, expedition, trip):
        """Settling again amends it."""
        if old := self.trips.get(expedition):
            for each in old.went:
                if old.hazard in self.people[each].spans:
                    self.people[each].spans.remove(old.hazard)
        hazard = trip.hazard
        for each in trip.went:
            if hazard.percent != 100 and hazard.first < hazard.last:
                self.people[each].spans.append(Span(**vars(hazard)))
        self.trips[expedition], self.today = trip, max(self.today, hazard.last)

    def earnings(self, person, spell):
        """The wages and the upkeep of a spell."""
        last = self.today if spell.ended is None else spell.ended
        days = [self._day(person, spell.employer, day) for day in range(spell.began, last)]
        return floor(sum(wage for wage, _ in days)), sum(upkeep for _, upkeep in days)

    def _day(self, person, employer, day):
        spans = [each for each in person.spans + self.absences_of(employer) if each.covers(day)]
        kinds = {each.kind for each in spans}
        if kinds & {"away", "unpaid leave"}:
            return 0, 0
        rates = {person.term_on("rate", day), *(each.percent for each in spans)}
        percent = max(rates - {100}, default=100)
        if "prepaid" in kinds:
            percent = max(percent - 100, 0)
        amount, per = person.term_on("wage", day)
        length = self.lengths[max(first for first in self.lengths if first <= day)].get(per)
        wage = Fraction(amount * percent, length * 100) if length else 0
        upkeep = 0 if "paid leave" in kinds else person.term_on("upkeep", day)
        return wage * person.heads_on(day), upkeep * person.heads_on(day)
