"""Keeping what is owed in step with the dated facts and the clock."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from campaigns.acts import Draft
from retainers.actions import ledger, paydays
from retainers.models import Engagement, Retainer
from rules import history, limits
from rules.calendar import Calendar
from rules.history import LEAVES, Fact, History
from rules.refusal import Refusal
from rules.wages import ORDINARY, Stretch, cost, timeline


def record(act: Draft, engagement: Engagement, facts: History) -> None:
    """Make these the retainer's dated facts, and post the difference to each spell of service."""
    for spell in _rewrite(act, engagement, facts):
        recount(act, spell)


def rescale(
    act: Draft,
    engagement: Engagement,
    first: int,
    until: int,
    percent: int,
    instead_of: Fact | None = None,
) -> None:
    """Pay some days at a hazard's rate. For one who is on the clock, the caller must settle."""
    facts = engagement.retainer.facts
    if instead_of:
        facts = history.without(facts, instead_of)
    if percent != ORDINARY:
        facts = history.add(facts, Fact("hazard", first, percent, until))
    for spell in _rewrite(act, engagement, facts):
        _redraw(act, spell)
        if spell.ended is not None or spell.employer.away:
            settle(act, spell, "Hazard pay")


def follow_calendar(act: Draft, engagements: Iterable[Engagement]) -> None:
    """After a change to the days that a weekly or monthly wage covers."""
    for each in engagements:
        recount(act, each)


def spells(act: Draft, engagement: Engagement) -> list[Engagement]:
    """All of this retainer's engagements, the earliest first."""
    retainer = engagement.retainer
    stored = Engagement.of(act.campaign).filter(retainer=retainer.id)
    found = set(map(act.own, [engagement, *stored.select_related("employer", "leader")]))
    for each in found:
        each.retainer = retainer
    return sorted(found, key=lambda each: each.rank)


def spells_since(act: Draft, engagement: Engagement, day: int) -> list[Engagement]:
    """As `spells`, without asking the database where only the latest can reach back to `day`."""
    is_latest = engagement.id == engagement.retainer.engagement_id
    return [engagement] if is_latest and day >= engagement.began else spells(act, engagement)


def recount(act: Draft, engagement: Engagement) -> None:
    """Bring one spell into line with the facts, and say what that posts."""
    owed, last = engagement.owed, act.today if engagement.ended is None else engagement.ended
    _redraw(act, engagement)
    if difference := settle(act, engagement, f"Counted to day {last}"):
        show = act.system.coinage.show
        explain(
            act,
            f"{engagement.retainer} earned {show(abs(difference))} "
            f"{'more' if difference > 0 else 'less'} from {engagement.employer.mid_sentence}. "
            f"Owed: {show(owed)} before, {show(engagement.owed)} after.",
        )
    paydays.reduce_due(act, engagement)


def settle(act: Draft, engagement: Engagement, memo: str) -> int:
    """Post whatever has been earned and not yet posted, in two rows at most. Returns the sum."""
    earned = cost(engagement.stretches, act.today if engagement.ended is None else engagement.ended)
    wages, upkeep = earned.wages - engagement.wages_posted, earned.upkeep - engagement.upkeep_posted
    for kind, amount in (("wage", wages), ("upkeep", upkeep)):
        ledger.post(act, kind if amount > 0 else "unearned", abs(amount), engagement, memo=memo)
    limited = act.system.coinage.within_limit
    act.change(engagement, wages_posted=limited(earned.wages), upkeep_posted=limited(earned.upkeep))
    return wages + upkeep


def explain(act: Draft, line: str) -> None:
    """Tell the journal what happens to past pay. A form's preview shows the same lines."""
    act.tell(line)
    explanations(act).append(line)


def explanations(act: Draft) -> list[str]:
    return act.keep(_no_lines)


def _no_lines(act: Draft) -> list[str]:
    return []


def rates(engagement: Engagement, absences: History, calendar: Calendar) -> list[Stretch]:
    """What the facts make of a spell. The engagement keeps this as its `timeline`."""
    retainer = engagement.retainer
    facts = [*retainer.facts, *absences]
    return timeline(facts, calendar, retainer.heads, engagement.began, engagement.ended)


def _rewrite(act: Draft, engagement: Engagement, facts: History) -> list[Engagement]:
    """Store the facts, and what follows from them for the retainer. Returns the spells reached."""
    retainer = engagement.retainer
    old, new = Counter(retainer.facts), Counter(facts)
    heads = retainer.heads + history.heads_gained(facts) - history.heads_gained(retainer.facts)
    _check_heads(facts, heads)
    act.change(retainer, history=[list(fact) for fact in facts], heads=heads)
    if retainer.in_service:
        on_leave = history.unended(facts, LEAVES)
        act.change(
            retainer, status=Retainer.Status.ON_LEAVE if on_leave else Retainer.Status.SERVING
        )
    earliest = min((fact.day for fact in (old - new) + (new - old)), default=engagement.began)
    return spells_since(act, engagement, earliest)


def _check_heads(facts: History, heads: int) -> None:
    days = {-1, *(fact.day for fact in facts if fact.term == "heads")}
    counts = [heads - history.heads_gained(facts, after=day) for day in days]
    if min(counts) < 0 or heads < 1:
        raise Refusal("There were not that many of them then.", "heads")
    if max(counts) > limits.HEADS:
        raise Refusal(f"The limit is {limits.HEADS:,} heads in a group.", "heads")


def _redraw(act: Draft, engagement: Engagement) -> None:
    campaign, retainer, employer = act.campaign, engagement.retainer, act.own(engagement.employer)
    # An undo would bring back a timeline that was drawn from these as they were.
    act.pin(campaign, "today")
    act.pin(campaign, "calendar_json")
    act.pin(retainer, "history")
    act.pin(employer, "history")
    stretches = rates(engagement, employer.facts, campaign.calendar)
    act.change(
        engagement,
        timeline=[list(stretch) for stretch in stretches],
        **terms_on(retainer.facts, day_shown(act, engagement)),
    )


def day_shown(act: Draft, engagement: Engagement) -> int:
    """The day whose terms a spell shows, and its forms open with: today, or else its last."""
    return act.today if engagement.ended is None else max(engagement.ended - 1, engagement.began)


def terms_on(facts: History, day: int) -> dict[str, Any]:
    """The dated terms in force on a day, under the names of an engagement's fields."""
    wage, upkeep, rate = (history.in_force(facts, term, day) for term in history.STEPS)
    return {
        "wage": wage.value if wage else 0,
        "per": wage.per if wage else "day",
        "upkeep": upkeep.value if upkeep else 0,
        "pay_percent": rate.value if rate else ORDINARY,
    }
