"""What has fallen due, and what is late."""

from bisect import bisect_left
from typing import NamedTuple

from campaigns.acts import Draft
from retainers.actions import rulings
from retainers.models import Engagement
from rules.calendar import Calendar
from rules.wages import cost


class PayForecast(NamedTuple):
    """What an engagement will have earned and be owed on a future day, if nothing is paid."""

    earned: int
    owed: int
    due: int
    due_since: int | None


def forecast(calendar: Calendar, engagement: Engagement, after: int, day: int) -> PayForecast:
    stretches = engagement.stretches
    unposted = engagement.owed - engagement.wages_posted - engagement.upkeep_posted

    def owed_on(when: int) -> int:
        return unposted + sum(cost(stretches, when))

    owed, due, since = owed_on(day), engagement.due, engagement.due_since
    paydays = calendar.paydays(engagement.payday, after, day)
    if paydays and (due := max(owed_on(paydays[-1]), 0)) and since is None:
        unpaid = owed_on(paydays[0]) > 0
        since = paydays[0 if unpaid else bisect_left(paydays, 1, key=owed_on)]
    return PayForecast(owed - engagement.owed, owed, due, since)


def fall_due(act: Draft, engagement: Engagement, amount: int) -> None:
    """A sum just earned is due at once, unless there is a payday for it to wait for."""
    due = max(min(engagement.due + amount, engagement.owed), 0)
    if due and not engagement.payday and engagement.ended is None:
        since = act.today if engagement.due_since is None else engagement.due_since
        act.pin(act.campaign, "today")
        act.change(engagement, due=due, due_since=since)


def reduce_due(act: Draft, engagement: Engagement, by: int = 0) -> None:
    """After a payment of `by`, or any fall in the debt."""
    if not engagement.due and engagement.due_since is None:
        return
    if due := max(min(engagement.due - by, engagement.owed), 0):
        act.change(engagement, due=due)
    else:
        defer_pay(act, engagement)


def defer_pay(act: Draft, engagement: Engagement) -> None:
    """Nothing counts as due until the next payday."""
    if engagement.due:
        # An undo would make it due again, though it may have been paid since.
        act.pin(engagement, "owed")
    if engagement.late:
        rulings.close(act, engagement.retainer, "late_pay")
    act.change(engagement, due=0, due_since=None, late=False)


def raise_late_pay(act: Draft, engagement: Engagement) -> bool:
    """Raise late or short pay with the GM, once. Returns whether it is news."""
    if not engagement.due or engagement.late:
        return False
    act.change(engagement, late=True)
    if engagement.retainer.makes_checks:
        rulings.raise_event(act, engagement, "late_pay")
    return True
