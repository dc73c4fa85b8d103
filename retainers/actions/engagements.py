"""Beginning an engagement, and changing its terms."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass

from campaigns.acts import Draft, action
from campaigns.models import Act
from retainers.actions import rulings, scores, wages
from retainers.actions.dated_terms import describe
from retainers.actions.preconditions import require_running
from retainers.models import Employer, Engagement, Retainer
from rules import history
from rules.history import Fact, History
from rules.refusal import Refusal
from rules.terms import Terms
from rules.wages import ORDINARY


@dataclass(frozen=True)
class Position:
    """Whom a retainer serves, and on what terms. `leader` is the one whose CHA and slot count."""

    employer: Employer
    leader: Employer
    terms: Terms


def engage(
    act: Draft,
    retainer: Retainer,
    post: Position,
    day: int | None = None,
    starting: Mapping[str, int] | None = None,
    facts: History | None = None,
) -> Engagement:
    """Begin a spell of service. The caller tells the journal.

    The retainer's dated facts, or else `facts`, go on, but for what the post's terms change.
    """
    engagement = Engagement(
        retainer=retainer,
        employer=post.employer,
        leader=post.leader,
        began=act.today if day is None else day,
        basis=act.system.scores.starting_scores(post.leader.sheet),
        timeline=[],
        **asdict(post.terms),
    )
    act.add(engagement)
    facts = retainer.facts if facts is None else facts
    changed = _changed(facts, steps_of(post.terms, engagement.began), act.today)
    _take_up(act, engagement, history.add(facts, *changed))
    scores.open_scores(act, engagement, starting)
    return engagement


def reopen(act: Draft, engagement: Engagement, post: Position) -> None:
    """Go on with a spell of service as if it had not ended."""
    assert engagement.ended is not None
    day, facts = engagement.ended, engagement.retainer.facts
    changed = _changed(facts, steps_of(post.terms, day), wages.day_shown(act, engagement))
    act.change(engagement, ended=None, ending="", ending_note="", epitaph="", leader=post.leader)
    act.change(engagement, **asdict(post.terms))
    _take_up(act, engagement, history.add(facts, *changed))
    scores.open_scores(act, engagement)


def _take_up(act: Draft, engagement: Engagement, facts: History) -> None:
    retainer = engagement.retainer
    act.rely_on(retainer, "revealed")
    for employer in (engagement.employer, engagement.leader):
        act.rely_on(employer, "away")
        act.rely_on(employer, "fate")
    act.change(
        retainer,
        engagement=engagement,
        status=Retainer.Status.SERVING,
        revealed=True,
        absence="",
        stance="",
        takes_share=retainer.takes_share or engagement.share > 0,
    )
    wages.record(act, engagement, facts)


@action(Act.Kind.SERVICE)
def change_terms(
    act: Draft,
    engagement: Engagement,
    terms: Terms,
    day: int | None = None,
    pay_percent: int | None = None,
    generous: bool | None = None,
) -> None:
    """Only the terms that are changed count from `day`. The others keep their own dates.

    A day with no change means that today's terms have held since then.
    """
    retainer, facts, before = engagement.retainer, engagement.retainer.facts, engagement.terms
    day = day_of_service(act, engagement, day)
    steps = [*steps_of(terms, day), Fact("rate", day, pay_percent or engagement.pay_percent)]
    changed = _changed(facts, steps, wages.day_shown(act, engagement))
    if not changed and terms == engagement.terms and generous in (None, engagement.generous):
        changed = _changed(facts, steps, day)
    if terms.share > engagement.share:
        act.change(retainer, takes_share=True)
    act.change(engagement, **asdict(terms))
    if generous is not None:
        act.change(engagement, generous=generous)
    facts = history.add(facts, *changed)
    if day == act.today:
        act.tell(f"{retainer} now serves for {terms.describe(act.system.coinage)}")
    else:
        act.tell(f"{retainer}’s terms were changed{as_of_text(act, day)}")
    for fact in changed:
        wages.explain(act, f"{describe(act.system, facts, fact)}.")
    wages.record(act, engagement, facts)
    rulings.review_terms(act, engagement, before)


def scale_pay(act: Draft, engagement: Engagement, percent: int, day: int) -> None:
    rate = Fact("rate", day, percent)
    wages.record(act, engagement, history.add(engagement.retainer.facts, rate))


def steps_of(terms: Terms, day: int) -> list[Fact]:
    return [Fact("wage", day, terms.wage, per=terms.per), Fact("upkeep", day, terms.upkeep)]


def _changed(facts: History, steps: list[Fact], day: int) -> list[Fact]:
    """Those of the steps that differ from what is in force on a day."""

    def differs(step: Fact) -> bool:
        if held := history.in_force(facts, step.term, day):
            return (held.value, held.per) != (step.value, step.per)
        return (step.term, step.value) != ("rate", ORDINARY)

    return [step for step in steps if differs(step)]


def checked_day(act: Draft, engagement: Engagement, day: int | None) -> int:
    """A day within the engagement. None is today."""
    return _no_earlier(act, engagement.began, day)


def day_of_service(act: Draft, engagement: Engagement, day: int | None) -> int:
    """A day since the retainer was first hired, by anyone, and before they left for good."""
    if day is None or (engagement.ended is not None and day >= engagement.ended):
        require_running(engagement)
        return act.today
    return _no_earlier(act, wages.spells_since(act, engagement, day)[0].began, day)


def _no_earlier(act: Draft, began: int, day: int | None) -> int:
    if day is not None and not began <= day <= act.today:
        raise Refusal(f"Choose a day from {began}, when service began, to today.", "day")
    return act.today if day is None else day


def as_of_text(act: Draft, day: int | None) -> str:
    return "" if day in (None, act.today) else f", as of day {day}"
