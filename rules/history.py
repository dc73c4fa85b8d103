"""The dated facts that pay follows.

A retainer has one history, whoever employs them, and an employer has one of their absences.
A history is a sorted list, so the same facts make the same history in whatever order they come.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import Any, Literal, NamedTuple

Term = Literal[
    "wage", "upkeep", "rate", "heads", "paid leave", "unpaid leave", "prepaid", "hazard", "away"
]
STEPS: tuple[Term, ...] = ("wage", "upkeep", "rate")
"""Each holds from its day until the next of its kind."""
LEAVES: tuple[Term, ...] = ("paid leave", "unpaid leave")
SPANS: tuple[Term, ...] = (*LEAVES, "prepaid", "hazard", "away")
"""Each holds from its day up to its `until`, or for as long as it has none."""


class Fact(NamedTuple):
    """One dated change to a term of service.

    `value` is a sum, a percentage of the wage, or for "heads" the number gained or lost.
    """

    term: Term
    day: int
    value: int = 0
    until: int | None = None
    per: str = ""
    """For a wage: day, week, month, adventure or task."""
    period: int = 0
    """For a wage that covered another number of days than the calendar says."""


History = list[Fact]


def read(stored: Iterable[Sequence[Any]]) -> History:
    return [Fact(*each) for each in stored]


def add(history: History, *facts: Fact) -> History:
    """A step takes the place of one of its kind on the same day. A span of no days is dropped."""
    replaced = {(fact.term, fact.day) for fact in facts if fact.term in STEPS}
    kept = (each for each in history if (each.term, each.day) not in replaced)
    new = (fact for fact in facts if fact.until is None or fact.until > fact.day)
    return sorted(
        [*kept, *new], key=lambda each: (each.day, each.term, each.value, each.until or 0)
    )


def without(history: History, fact: Fact) -> History:
    """The history less one fact, if it is there."""
    rest = list(history)
    if fact in rest:
        rest.remove(fact)
    return rest


def in_force(history: History, term: Term, day: int) -> Fact | None:
    """The step of this kind that holds on a day."""
    return next((each for each in reversed(history) if each.term == term and each.day <= day), None)


def successor(history: History, fact: Fact) -> Fact | None:
    """The step that takes over from this one."""
    return next((each for each in history if each.term == fact.term and each.day > fact.day), None)


def open_span(history: History, terms: Sequence[Term]) -> Fact | None:
    """The span of one of these kinds that is still going on."""
    return next((each for each in history if each.term in terms and each.until is None), None)


def with_span_ended(history: History, terms: Sequence[Term], day: int) -> History:
    """The history with any such span brought to an end."""
    span = open_span(history, terms)
    return add(without(history, span), span._replace(until=day)) if span else history


def paid_leave_lost(history: History) -> Iterator[tuple[int, int]]:
    """Where paid and unpaid leave overlap, which is unpaid: the first day, and the day after."""
    paid, unpaid = ([each for each in history if each.term == term] for term in LEAVES)
    for pair in product(paid, unpaid):
        first = max(each.day for each in pair)
        until = min((each.until for each in pair if each.until is not None), default=first)
        if first < until:
            yield first, until


def heads_gained(history: History, after: int = -1) -> int:
    return sum(each.value for each in history if each.term == "heads" and each.day > after)


def facts_carried_over(history: History, day: int) -> History:
    """What goes with one who leaves a group on a day: all that is in force, the count aside."""
    steps = filter(None, (in_force(history, term, day) for term in STEPS))
    spans = (e for e in history if e.term in SPANS and (e.until is None or e.until > day))
    return add([], *(each._replace(day=day) for each in (*steps, *spans)))


def redated(history: History, old: int, new: int) -> History:
    """The history once a spell of service begins on another day. Its opening terms go with it."""
    for fact in list(history):
        if fact.term == "prepaid" and fact.day == old and fact.until:
            moved = fact._replace(day=new, until=fact.until + new - old)
        elif fact.term in STEPS and _moves_with_the_start(history, fact, old, new):
            moved = fact._replace(day=new)
        else:
            continue
        history = add(without(history, fact), moved)
    return history


def _moves_with_the_start(history: History, step: Fact, old: int, new: int) -> bool:
    if new > old:
        following = successor(history, step)
        return step.day == old and not (following and following.day <= new)
    is_first = step.term != "rate" and not in_force(history, step.term, step.day - 1)
    return step.day == old or (is_first and new < step.day < old)
