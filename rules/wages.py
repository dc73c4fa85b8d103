"""What service costs over time.

An engagement keeps a timeline of the rates that applied, and what it has earned is
always worked out from the start. So no fraction of a coin is lost, however time is cut
up, and a past date needs only the difference to be posted.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import lcm
from typing import Any, Literal, NamedTuple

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
            percent = stretch.percent - ORDINARY * stretch.prepaid
            numerator += stretch.wage * percent * head_days * (denominator // parts)
    return Cost(numerator // denominator, upkeep)


def in_force(timeline: Sequence[Sequence[Any]], day: int) -> Stretch:
    return Stretch(*[timeline[0], *(stretch for stretch in timeline if stretch[0] <= day)][-1])


def daily_cost(stretches: Sequence[Stretch]) -> Fraction:
    """What one day costs at all of these rates together."""
    days = 100 * lcm(*(stretch.period or 1 for stretch in stretches))
    return Fraction(sum(sum(cost([each], each.day + days)) for each in stretches), days)


def amended(timeline: Sequence[Stretch], day: int, **changes: Any) -> list[Stretch]:
    """The timeline with `changes` in force from `day` on."""
    return _altered(timeline, day, lambda stretch: stretch._replace(**changes))


def during(timeline: Sequence[Stretch], first: int, until: int, **changes: Any) -> list[Stretch]:
    """The timeline with `changes` in force on the days from `first` up to `until`."""

    def alter(stretch: Stretch) -> Stretch:
        return stretch._replace(**changes) if stretch.day < until else stretch

    return _altered(_cut(timeline, until), first, alter)


def recounted(timeline: Sequence[Stretch], day: int, by: int) -> list[Stretch]:
    """The timeline with `by` more heads, or fewer, from `day` on."""
    return _altered(timeline, day, lambda stretch: stretch._replace(heads=stretch.heads + by))


def _altered(
    timeline: Sequence[Stretch], day: int, alter: Callable[[Stretch], Stretch]
) -> list[Stretch]:
    kept: list[Stretch] = []
    for stretch in _cut(timeline, day):
        new = alter(stretch) if stretch.day >= day else stretch
        if not kept or kept[-1][1:] != new[1:]:
            kept.append(new)
    return kept


def _cut(timeline: Sequence[Stretch], day: int) -> list[Stretch]:
    """The same timeline, with a stretch starting on `day` if it has begun by then."""
    before = [stretch for stretch in timeline if stretch.day < day]
    onward = list(timeline[len(before) :])
    if before and not (onward and onward[0].day == day):
        onward.insert(0, before[-1]._replace(day=day))
    return before + onward


def begun(timeline: Sequence[Stretch], day: int) -> list[Stretch]:
    """The timeline with its start moved to `day`, earlier or later."""
    later = [stretch for stretch in timeline[1:] if stretch.day > day]
    return [in_force(timeline, day)._replace(day=day), *later]
