"""Moving the game clock."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from campaigns.acts import Draft, action
from campaigns.models import Act, Campaign
from retainers.actions import ledger, paydays, payments, presence, wages
from retainers.models import Engagement
from rules import limits
from rules.refusal import Refusal
from rules.wages import ORDINARY
from rules.wording import join_names, pluralize

Paying = Literal["", "due", "all"]


class Accrual(NamedTuple):
    """What one engagement earned over some days. `due` is before `paid` came off it."""

    engagement: Engagement
    earned: int
    due: int
    paid: int


class PayrollResult(NamedTuple):
    """The accruals of one move of the clock. `late` names those whose pay became late or short."""

    reckonings: list[Accrual]
    late: list[str]

    @property
    def paid(self) -> dict[Any, int]:
        """By the engagement's id."""
        return {each.engagement.id: each.paid for each in self.reckonings if each.paid}


def earning_engagements(campaign: Campaign) -> list[Engagement]:
    return [
        each for each in Engagement.of(campaign).running().with_people() if not each.employer.away
    ]


@action(Act.Kind.TIME)
def advance(act: Draft, days: int, paying: Paying = "", hazard: int | None = None) -> PayrollResult:
    act.tell(f"{pluralize(days, 'day')} passed")
    engagements, since = earning_engagements(act.campaign), act.today
    move(act, days)
    if act.system.pay and hazard and hazard != ORDINARY:
        act.tell(
            f"{act.system.pay.scales[hazard]} work for those present: wages ×{hazard / 100:g}."
        )
        for engagement in presence.with_the_party(act.campaign, engagements):
            wages.rescale(act, engagement, since, act.today, hazard)
    return run_payroll(act, engagements, since, {each.id: paying for each in engagements})


def move(act: Draft, days: int) -> None:
    """Move the clock alone. `run_payroll` must follow."""
    if not 1 <= days <= limits.DAYS_IN_AN_ADVANCE:
        raise Refusal(f"Advance by 1 to {limits.DAYS_IN_AN_ADVANCE:,} days at a time.", "days")
    if act.today + days > limits.LAST_DAY:
        raise Refusal(f"The calendar ends on day {limits.LAST_DAY:,}.", "days")
    act.rely_on(act.campaign, "calendar_json")
    act.change(act.campaign, today=act.today + days)


def run_payroll(
    act: Draft, engagements: Sequence[Engagement], since: int, paying: Mapping[Any, Paying]
) -> PayrollResult:
    """Post what was earned after day `since`, pay, and raise what is late."""
    day, calendar = act.today, act.campaign.calendar
    memo = pluralize(day - since, "day") if day > since else "Counted again"
    reckonings, late = [], []
    for engagement in engagements:
        earned = 0
        if engagement.ended is None and not engagement.employer.away:
            outlook = paydays.forecast(calendar, engagement, since, day)
            earned = wages.settle(act, engagement, memo)
            act.change(engagement, due=outlook.due, due_since=outlook.due_since)
            paydays.reduce_due(act, engagement)
        amount = _payment(act, engagement, paying.get(engagement.id, ""))
        reckonings.append(Accrual(engagement, earned, engagement.due, amount))
        if amount:
            payments.hand_over(act, engagement, amount)
        overdue = engagement.due_since is not None and engagement.due_since < day
        if (overdue or amount) and paydays.raise_late_pay(act, engagement):
            late.append(engagement.retainer.name)
    if (total := sum(each.earned for each in reckonings)) > 0:
        act.tell(f"{act.system.coinage.show(total)} earned in wages and upkeep.")
    if paid := [(each.engagement, each.paid) for each in reckonings if each.paid]:
        act.tell(f"{payments.paid_line(act, paid)}.")
    if late:
        act.tell(f"Pay is late or short for {join_names(late)}.")
    return PayrollResult(reckonings, late)


def _payment(act: Draft, engagement: Engagement, paying: Paying) -> int:
    """Time passes whatever a purse holds, so an advance pays as far as the purse goes."""
    due = engagement.due if paying or engagement.autopay else 0
    amount = max(engagement.owed, 0) if paying == "all" else due
    return ledger.affordable(act, engagement.employer, amount)
