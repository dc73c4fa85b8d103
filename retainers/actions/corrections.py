"""Correcting a date or a dated term. The difference in pay is posted."""

from itertools import pairwise

from campaigns.acts import Draft, action
from campaigns.models import Act
from retainers.actions import belongings, employers, rulings, wages
from retainers.actions.dated_terms import describe
from retainers.models import Employer, Engagement
from rules import history
from rules.history import LEAVES, SPANS, STEPS, Fact, History
from rules.refusal import Refusal

TRANSFERRED = "was transferred"


@action(Act.Kind.SERVICE)
def redate(act: Draft, engagement: Engagement, began: int, ended: int | None = None) -> None:
    """Correct the first and last day of a spell. A transfer's day is that of two spells."""
    retainer, spells = engagement.retainer, wages.spells(act, engagement)
    if engagement.ended is None or ended is None:
        ended = engagement.ended
    starts, ends = {engagement: began}, {engagement: ended}
    for earlier, later in pairwise(spells):
        if earlier.ending == TRANSFERRED and earlier.ended == later.began:
            if later == engagement:
                ends[earlier] = began
            elif earlier == engagement and ended is not None:
                starts[later] = ended
    facts = retainer.facts
    for spell, day in starts.items():
        # Terms that an earlier spell began with too stay with that one.
        if not any(each.began == spell.began for each in spells[: spells.index(spell)]):
            facts = history.redated(facts, spell.began, day)
        act.change(spell, began=day)
    for spell, last in ends.items():
        act.change(spell, ended=last)
    _check_order(spells)
    until = "" if ended is None else f" to day {ended}"
    act.tell(f"{retainer}’s service now runs from day {began}{until}")
    wages.record(act, engagement, facts)
    for spell in spells:
        wages.recount(act, spell)


def _check_order(spells: list[Engagement]) -> None:
    for spell in spells:
        if spell.ended is not None and spell.ended < spell.began:
            raise Refusal(
                f"Service with {spell.employer.mid_sentence} can’t end on day {spell.ended}, "
                f"before it began on day {spell.began}."
            )
    for earlier, later in pairwise(spells):
        if earlier.ended is not None and earlier.ended > later.began:
            raise Refusal(
                f"{earlier.retainer} can’t serve {earlier.employer.mid_sentence} until day "
                f"{earlier.ended} and {later.employer.mid_sentence} from day {later.began}."
            )


@action(Act.Kind.SERVICE)
def correct_term(act: Draft, engagement: Engagement, wrong: Fact, right: Fact | None) -> None:
    """Replace one of a retainer's dated facts or, with no `right`, strike it out."""
    retainer, before = engagement.retainer, engagement.terms
    if right and right.day != wrong.day:
        began = wages.spells(act, engagement)[0].began
        if right.day < began:
            raise Refusal(f"Choose a day from {began}, when service began, to today.", "day")
    wages.record(act, engagement, _corrected(act, retainer.name, retainer.facts, wrong, right))
    rulings.review_terms(act, engagement, before)
    if retainer.in_service and (more := _casualties(right) - _casualties(wrong)):
        belongings.count_the_fallen(act, engagement, more)


def _casualties(fact: Fact | None) -> int:
    return max(-fact.value, 0) if fact and fact.term == "heads" else 0


@action(Act.Kind.SERVICE)
def correct_absence(act: Draft, employer: Employer, wrong: Fact, right: Fact | None) -> None:
    absences = _corrected(act, employer.name, employer.facts, wrong, right)
    employers.record_absences(act, employer, absences)


def _corrected(act: Draft, name: str, facts: History, wrong: Fact, right: Fact | None) -> History:
    rest = history.without(facts, wrong)
    act.tell(f"A dated term of {name}’s was {'corrected' if right else 'struck out'}")
    wages.explain(act, f"It was: {describe(act.system, facts, wrong)}.")
    if not right:
        return rest
    if right.term in STEPS and any((e.term, e.day) == (right.term, right.day) for e in rest):
        raise Refusal(f"Another {right.term} begins on that day. Correct that one.", "day")
    if right.until is not None and right.until <= right.day:
        raise Refusal(f"It must end after day {right.day}, when it began.", "until")
    alike = LEAVES if right.term in LEAVES else (right.term,)
    if right.term in SPANS and right.until is None and (other := history.open_span(rest, alike)):
        raise Refusal(f"The one from day {other.day} is still going on. End one.", "until")
    facts = history.add(rest, right)
    wages.explain(act, f"It is now: {describe(act.system, facts, right)}.")
    return facts
