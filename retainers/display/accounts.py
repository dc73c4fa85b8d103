"""Each employer's finances: what they owe, what a day costs them, and their purse."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any, NamedTuple
from uuid import UUID

from campaigns.models import Campaign
from retainers.actions.ledger import show_purse
from retainers.models import Employer, Engagement
from rules.wages import daily_cost, in_force
from rules.wording import pluralize


class EmployerAccount(NamedTuple):
    """One employer's finances, formatted for display."""

    employer: Any
    owed_amount: int
    owed: str
    daily_cost: str
    payday: str
    purse: str
    lasts: str


def of(campaign: Campaign, only: Collection[UUID] | None = None) -> list[EmployerAccount]:
    """Built from public fields alone, so players' pages use it too.

    One who has died or retired has an account until their purse is empty and their debts are paid.
    """
    calendar, show = campaign.calendar, campaign.system.coinage.show
    books = defaultdict(list)
    on_the_books = Engagement.of(campaign).on_the_books()
    for row in on_the_books.public("employer_id", "ended", "owed", "due", "payday", "timeline"):
        books[row.employer_id].append(row)
    accounts = []
    for employer in Employer.of(campaign).party_last().public():
        if only is not None and employer.id not in only:
            continue
        running = [row for row in books[employer.id] if row.ended is None]
        owed = sum(max(row.owed, 0) for row in books[employer.id])
        if (
            employer.fate
            and not books[employer.id]
            and not (campaign.tracks_purses and employer.purse)
        ):
            continue
        daily = daily_cost([in_force(row.timeline, campaign.today) for row in running])
        cycles = {row.payday for row in running if row.payday} if daily else set()
        wait = min((calendar.next_payday(c, campaign.today) or 0 for c in cycles), default=None)
        payday = "" if wait is None else f"in {pluralize(wait - campaign.today, 'day')}"
        shows_purse = campaign.tracks_purses or employer.is_party
        lasts = ""
        if campaign.tracks_purses and daily and not employer.pays_evenly:
            spare = employer.purse - owed - sum(min(row.owed, 0) for row in running)
            lasts = pluralize(spare // daily, "day") if spare >= 0 else "short already"
        account = EmployerAccount(
            employer=employer,
            owed_amount=owed,
            owed=show(owed),
            daily_cost=("" if daily.denominator == 1 else "about ") + show(round(daily)),
            payday="now" if any(row.due for row in running) else payday,
            purse=show_purse(campaign.system.coinage, employer.purse) if shows_purse else "",
            lasts=lasts,
        )
        accounts.append(account)
    return accounts


def holders(campaign: Campaign) -> list[Employer]:
    """The employers who have an account."""
    listed = {account.employer.id for account in of(campaign)}
    return [each for each in Employer.of(campaign).party_last() if each.id in listed]
