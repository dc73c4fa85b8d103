"""A retainer's leave and an employer's time away, which begin and end by the same rule."""

from collections.abc import Sequence

from rules import history
from rules.history import Fact, History, Term
from rules.refusal import Refusal


def with_absence(
    facts: History, kinds: Sequence[Term], begins: Term | None, day: int, until: int | None
) -> History:
    """The facts once an absence `begins` on a day, or the one that is going on ends there.

    One that is entered with its end leaves every other alone.
    """
    if begins and until is not None:
        if until <= day:
            raise Refusal(f"It must end after day {day}, when it began.", "until")
        return history.add(facts, Fact(begins, day, until=until))
    if (current := history.open_span(facts, kinds)) and day < current.day:
        since = f"They have been gone since day {current.day}."
        if begins:
            raise Refusal(f"{since} Say when they came back from this earlier one.", "until")
        raise Refusal(f"{since} Choose that day or a later one.", "day")
    facts = history.with_span_ended(facts, kinds, day)
    return history.add(facts, Fact(begins, day)) if begins else facts
