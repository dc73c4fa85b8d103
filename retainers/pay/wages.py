"""Keeping an engagement's debt in step with its timeline and the clock."""

from collections.abc import Sequence
from typing import Any

from campaigns.acts import Draft
from retainers.models import Engagement
from retainers.pay import ledger, paydays
from rules.calendar import Calendar
from rules.terms import Terms
from rules.wages import Stretch, amended, cost, during


def rates(terms: Terms, calendar: Calendar) -> dict[str, Any]:
    """The part of a stretch that the terms decide."""
    return {"wage": terms.wage, "period": calendar.days_in(terms.per) or 0, "upkeep": terms.upkeep}


def amend(act: Draft, engagement: Engagement, day: int, **changes: Any) -> None:
    """Change what service costs from `day` on, and post the difference if that is in the past."""
    retime(act, engagement, amended(engagement.stretches, day, **changes))


def follow_calendar(act: Draft, engagements: Sequence[Engagement]) -> None:
    """After a change to the days that a weekly or monthly wage covers."""
    for each in engagements:
        amend(act, each, act.today, period=act.campaign.calendar.days_in(each.per) or 0)


def rescale(act: Draft, engagement: Engagement, first: int, until: int, percent: int) -> None:
    """Pay a stretch of days at another rate. The caller must then settle."""
    act.pin(act.campaign, "today")
    act.change(
        engagement,
        timeline=[
            list(each) for each in during(engagement.stretches, first, until, percent=percent)
        ],
    )


def retime(act: Draft, engagement: Engagement, timeline: Sequence[Stretch]) -> None:
    # Once the clock has moved on, wages have been counted from this timeline.
    act.pin(act.campaign, "today")
    act.change(engagement, timeline=[list(stretch) for stretch in timeline])
    settle(
        act,
        engagement,
        f"Counted to day {act.today if engagement.ended is None else engagement.ended}",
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
