"""What service costs over time.

A spell of service has a timeline of rates, which follows from the dated facts in `rules.history`.
What it has earned is always worked out from the start. So no fraction of a coin is lost, however
time is cut up, and a past date needs only the difference to be posted.
"""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from math import lcm
from typing import Any, Literal, NamedTuple

from rules.calendar import Calendar
from rules.history import STEPS, History, heads_gained

ORDINARY = 100
"""The percentage of a wage that is paid unless something raises it."""
Duty = Literal["serving", "paid leave", "unpaid leave"]


class Stretch(NamedTuple):
    """The rates from `day` until the next stretch. A `period` of 0 earns nothing by the day."""

    day: int
    wage: int
    period: int
    upkeep: int
    heads: int = 1
    duty: Duty = "serving"
    employer_away: bool = False
    percent: int = ORDINARY
    prepaid: bool = False
    """Whether a patron has paid the ordinary wage, so that only what is above it is owed."""

    @property
    def earns(self) -> bool:
        return not self.employer_away and self.duty != "unpaid leave"


class Cost(NamedTuple):
    """The wages and upkeep for some days of service."""

    wages: int
    upkeep: int


def cost(timeline: Sequence[Stretch], until: int) -> Cost:
    """The whole coins earned before day `until`."""
    # One running fraction in plain integers: an advance calls this for every engagement.
    numerator, denominator, upkeep = 0, 1, 0
    for stretch in reversed(timeline):
        if stretch.day >= until:
            continue
        head_days = (until - stretch.day) * stretch.heads
        until = stretch.day
        if not stretch.earns:
            continue
        if stretch.duty == "serving":
            upkeep += stretch.upkeep * head_days
        if stretch.period:
            parts = stretch.period * 100
            if denominator % parts:
                numerator, denominator = numerator * parts, denominator * parts
            percent = max(stretch.percent - ORDINARY, 0) if stretch.prepaid else stretch.percent
            numerator += stretch.wage * percent * head_days * (denominator // parts)
    return Cost(numerator // denominator, upkeep)


def in_force(timeline: Sequence[Sequence[Any]], day: int) -> Stretch:
    return Stretch(*[timeline[0], *(stretch for stretch in timeline if stretch[0] <= day)][-1])


def daily_cost(stretches: Sequence[Stretch]) -> Fraction:
    """What one day costs at all of these rates together."""
    days = 100 * lcm(*(stretch.period or 1 for stretch in stretches))
    return Fraction(sum(sum(cost([each], each.day + days)) for each in stretches), days)


def timeline(
    facts: History, calendar: Calendar, heads: int, began: int, ended: int | None = None
) -> list[Stretch]:
    """The rates through one spell of service. `heads` is the count after all of the facts."""
    starting, ending = defaultdict(list), defaultdict(list)
    for fact in facts:
        starting[max(fact.day, began)].append(fact)
        if fact.until is not None:
            ending[max(fact.until, began)].append(fact)
    days = {began, *starting, *ending, *(max(each.until, began) for each in calendar.earlier)}
    heads -= heads_gained(facts)
    holding: History = []
    stretches: list[Stretch] = []
    for day in sorted(days):
        if stretches and ended is not None and day >= ended:
            break
        heads += heads_gained(starting[day])
        holding += (fact for fact in starting[day] if fact.term != "heads")
        for fact in ending[day]:
            holding.remove(fact)
        stretch = _stretch(day, holding, heads, calendar)
        if not stretches or stretches[-1][1:] != stretch[1:]:
            stretches.append(stretch)
    return stretches


def _stretch(day: int, holding: History, heads: int, calendar: Calendar) -> Stretch:
    latest = {fact.term: fact for fact in holding}
    wage, upkeep, rate = (latest.get(term) for term in STEPS)
    hazards = (fact.value for fact in holding if fact.term == "hazard")
    duty: Duty = "serving"
    if "unpaid leave" in latest:
        duty = "unpaid leave"
    elif "paid leave" in latest:
        duty = "paid leave"
    return Stretch(
        day,
        wage=wage.value if wage else 0,
        period=wage.period or calendar.days_in(wage.per, day) or 0 if wage else 0,
        upkeep=upkeep.value if upkeep else 0,
        heads=heads,
        duty=duty,
        employer_away="away" in latest,
        percent=highest_rate(rate.value if rate else ORDINARY, *hazards),
        prepaid="prepaid" in latest,
    )


def highest_rate(*percents: int) -> int:
    """Rates don't multiply. Where several apply besides the ordinary one, the highest is paid."""
    return max((percent for percent in percents if percent != ORDINARY), default=ORDINARY)
