"""Keeping what is owed in step with the dated facts and the clock."""

from collections import Counter
from collections.abc import Iterable
from typing import Any
from uuid import UUID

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
    before = Counter(history.paid_leave_lost(engagement.retainer.facts))
    for first, until in Counter(history.paid_leave_lost(facts)) - before:
        explain(
            act,
            f"From day {first} until day {until} {engagement.retainer} is on both paid and unpaid "
            "leave, and earns nothing. To pay those days, correct the unpaid leave on their sheet.",
        )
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
            carry_credit(act, spell)


def follow_calendar(act: Draft, engagements: Iterable[Engagement]) -> None:
    """After a change to the days that a weekly or monthly wage covers."""
    for each in engagements:
        recount(act, each)


def spells(act: Draft, engagement: Engagement) -> list[Engagement]:
    """All of this retainer's engagements, the earliest first."""
    retainer = engagement.retainer
    stored = Engagement.of(act.campaign).filter(retainer=retainer.id)
    new = (each for each in act.added(Engagement) if each.retainer_id == retainer.id)
    found = set(map(act.own, [engagement, *new, *stored.select_related("employer", "leader")]))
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
        earned = (
            f"{engagement.retainer} earned {show(abs(difference))} "
            f"{'more' if difference > 0 else 'less'} from {engagement.employer.mid_sentence}."
        )
        balances = f"Owed: {show(owed)} before, {show(engagement.owed)} after."
        explain(act, f"{earned} {balances}", to_players=earned)
    paydays.reduce_due(act, engagement)
    carry_credit(act, engagement)


def carry_credit(act: Draft, spell: Engagement) -> None:
    """What was paid ahead for a spell that is over goes to the latest with the same employer."""
    credit = spell.credit
    if not credit or spell.id == spell.retainer.engagement_id:
        return
    latest = [each for each in spells(act, spell) if each.employer_id == spell.employer_id][-1]
    if latest != spell:
        ledger.move_payment(act, credit, spell, latest)
        paydays.reduce_due(act, latest, credit)
        towards = f"counts towards {spell.retainer}’s service from day {latest.began}."
        explain(
            act,
            f"The {act.system.coinage.show(credit)} that was paid ahead {towards}",
            to_players=f"What was paid ahead {towards}",
        )


def bring_credits(act: Draft, old: Engagement, new: Engagement) -> None:
    """For a spell that has just begun after `old`: the credit of any earlier one."""
    if old.credit or new.retainer_id in act.keep(_paid_ahead):
        for spell in spells(act, new):
            carry_credit(act, spell)


def _paid_ahead(act: Draft) -> set[UUID]:
    """The retainers who are, in one query for a whole retinue's transfer."""
    return set(Engagement.of(act.campaign).paid_ahead().values_list("retainer", flat=True))


def settle(act: Draft, engagement: Engagement, memo: str) -> int:
    """Post whatever has been earned and not yet posted, in two rows at most. Returns the sum."""
    earned = cost(engagement.stretches, act.today if engagement.ended is None else engagement.ended)
    wages, upkeep = earned.wages - engagement.wages_posted, earned.upkeep - engagement.upkeep_posted
    for kind, amount in (("wage", wages), ("upkeep", upkeep)):
        ledger.post(act, kind if amount > 0 else "unearned", abs(amount), engagement, memo=memo)
    limited = act.system.coinage.within_limit
    act.change(engagement, wages_posted=limited(earned.wages), upkeep_posted=limited(earned.upkeep))
    return wages + upkeep


def explain(act: Draft, line: str, to_players: str | None = None) -> None:
    """Tell the journal what happens to past pay. A form's preview shows the same lines."""
    act.tell(line, to_players)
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
        on_leave = history.open_span(facts, LEAVES)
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
